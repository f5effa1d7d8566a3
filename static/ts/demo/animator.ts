// Plays a demo's animation, in which each hop is a dot that follows a wire. Go has decided what travels and when.

import type { Animation } from "../core/operations";
import { sendDots } from "./wires";

const REST_MS = 1500;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export class Animator {
  readonly #stage: HTMLElement;
  #animation: Animation | undefined;
  #next = 0;
  #timer: number | undefined;
  #inView = false;
  #paused = reducedMotion.matches;

  constructor(stage: HTMLElement, button: HTMLButtonElement) {
    this.#stage = stage;
    const setPaused = (paused: boolean) => {
      this.#paused = paused;
      button.textContent = paused ? "Play" : "Pause";
      this.#resume();
    };
    setPaused(this.#paused);
    button.addEventListener("click", () => setPaused(!this.#paused));
    reducedMotion.addEventListener("change", () => setPaused(reducedMotion.matches));
    document.addEventListener("visibilitychange", () => this.#resume());
  }

  load(animation: Animation): void {
    this.#animation = animation;
    this.#next = 0;
    this.#resume();
  }

  setInView(inView: boolean): void {
    this.#inView = inView;
    this.#resume();
  }

  /** Clears the stage, and plays on if anyone is watching. */
  #resume(): void {
    clearTimeout(this.#timer);
    for (const dot of this.#stage.querySelectorAll(".flow-dot")) dot.remove();
    if (this.#inView && !this.#paused && !document.hidden) this.#schedule(0);
  }

  #schedule(delay: number): void {
    this.#timer = window.setTimeout(() => this.#launch(), delay);
  }

  #launch(): void {
    const hop = this.#animation?.hops?.[this.#next];
    if (!this.#animation?.hops || !hop) return;
    sendDots(this.#stage, [hop], this.#animation.hop_ms);

    const following = this.#animation.hops[this.#next + 1];
    this.#next = following ? this.#next + 1 : 0;
    this.#schedule(following ? following.at_ms - hop.at_ms : this.#animation.hop_ms + REST_MS);
  }
}
