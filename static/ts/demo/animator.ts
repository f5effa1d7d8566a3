// Plays a demo's animation. Go has decided what is shown and when: either dots
// that travel along the wires, or moments at which the picture is drawn again.

import type { Animation } from "../core/operations";
import { isChoosing } from "./nodes";
import { sendDots } from "./wires";

/** The end of a run stays on screen this long before it plays again. */
const REST_MS = 2500;
const MOMENT_MS = 240;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export class Animator {
  readonly #stage: HTMLElement;
  readonly #button: HTMLElement;
  readonly #scrub: HTMLInputElement;
  readonly #showMoment: () => void;
  #animation: Animation = { hop_ms: 0 };
  #nextHop = 0;
  #timer: number | undefined;
  #inView = false;
  #paused = false;

  /** `showMoment` is called whenever `atMS` has changed. */
  constructor(stage: HTMLElement, button: HTMLElement, scrub: HTMLInputElement, showMoment: () => void) {
    this.#stage = stage;
    this.#button = button;
    this.#scrub = scrub;
    this.#showMoment = showMoment;
    this.setPaused(reducedMotion.matches);
    button.addEventListener("click", () => this.setPaused(!this.#paused));
    // A key or a click that leaves the playhead where it is fires no input event, and must stop it all the same.
    for (const taken of ["focus", "pointerdown"]) scrub.addEventListener(taken, () => this.setPaused(true));
    scrub.addEventListener("input", () => {
      this.setPaused(true);
      showMoment();
    });
    reducedMotion.addEventListener("change", () => this.setPaused(reducedMotion.matches));
    document.addEventListener("visibilitychange", () => this.#resume(0));
  }

  /** The simulated time on show, if the animation is made of moments. */
  get atMS(): number | undefined {
    return this.#animation.times_ms?.[this.#scrub.valueAsNumber];
  }

  /** Starts on the moment that the new picture shows, which is the end of the run unless `fromMS` says otherwise. */
  load(animation: Animation, fromMS?: number): void {
    const times = animation.times_ms ?? [];
    const first = this.#animation.times_ms === undefined;
    this.#animation = animation;
    this.#nextHop = 0;
    this.#scrub.parentElement?.toggleAttribute("hidden", times.length === 0);
    this.#scrub.max = String(times.length - 1);
    this.#scrub.valueAsNumber = times.findLastIndex((ms) => ms <= (fromMS ?? Number.POSITIVE_INFINITY));
    this.#resume(times.length === 0 || first ? 0 : fromMS === undefined ? REST_MS : 3 * MOMENT_MS);
  }

  /** Pauses on the last moment that is not after a time. */
  seek(atMS: number): void {
    this.setPaused(true);
    this.#scrub.valueAsNumber = this.#animation.times_ms?.findLastIndex((ms) => ms <= atMS) ?? 0;
    this.#showMoment();
  }

  setInView(inView: boolean): void {
    this.#inView = inView;
    this.#resume(0);
  }

  setPaused(paused: boolean): void {
    this.#paused = paused;
    this.#button.textContent = paused ? "Play" : "Pause";
    this.#resume(0);
  }

  /** Clears the stage, and plays on after a delay if anyone is watching. */
  #resume(delay: number): void {
    clearTimeout(this.#timer);
    for (const dot of this.#stage.querySelectorAll(".flow-dot")) dot.remove();
    if (this.#inView && !this.#paused && !document.hidden) this.#schedule(delay);
  }

  #schedule(delay: number): void {
    this.#timer = window.setTimeout(() => (this.#animation.times_ms ? this.#nextMoment() : this.#sendHop()), delay);
  }

  #nextMoment(): void {
    if (isChoosing(this.#stage)) {
      this.#schedule(MOMENT_MS);
      return;
    }
    const last = Number(this.#scrub.max);
    this.#scrub.valueAsNumber = (this.#scrub.valueAsNumber + 1) % (last + 1);
    this.#showMoment();
    this.#schedule(this.#scrub.valueAsNumber === last ? 2 * REST_MS : MOMENT_MS);
  }

  #sendHop(): void {
    const { hops = [], hop_ms } = this.#animation;
    const hop = hops[this.#nextHop];
    if (!hop) return;
    sendDots(this.#stage, [hop], hop_ms);
    const following = hops[this.#nextHop + 1];
    this.#nextHop = following ? this.#nextHop + 1 : 0;
    this.#schedule(following ? following.at_ms - hop.at_ms : REST_MS);
  }
}
