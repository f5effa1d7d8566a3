// The player keeps the time of the playhead, and asks Go for the picture at that time.

import { latest } from "../core/engine";
import { isChoosing } from "../demo/nodes";
import { sendDots } from "../demo/wires";
import { find, show } from "./dom";
import { job } from "./jobs";
import { showError } from "./notices";

/** How long any run takes to play at 1×. */
const PLAY_MS = 20_000;
const FRAME_MS = 80;
const HOP_MS = 450;
const REST_MS = 300;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export class Player {
  atMS = 0;
  /** Called when the playhead has come to rest. */
  onRest = () => {};
  readonly #stage = find("#pg-stage");
  readonly #scrub = find<HTMLInputElement>("#pg-scrub");
  readonly redraw = latest(() => this.#draw().catch(showError));
  /** Empty while there is no run to show. */
  #source = "";
  #spanMS = 0;
  #drawnMS = 0;
  /** Steps asked for and not yet taken; negative is backwards. */
  #steps = 0;
  #timer: number | undefined;
  #inView = true;
  /** Where the next run opens, given its length, if the reader or a link has said. */
  #opensAt: ((spanMS: number) => number) | undefined;
  #restTimer: number | undefined;

  constructor() {
    find("#pg-play").addEventListener("click", () => (this.#timer === undefined ? this.#play() : this.pause()));
    find("#pg-back").addEventListener("click", () => this.#step(-1));
    find("#pg-forward").addEventListener("click", () => this.#step(1));
    this.#scrub.addEventListener("input", () => {
      const share = this.#scrub.valueAsNumber / Number(this.#scrub.max);
      if (this.#source) this.seek(this.#spanMS * share);
      else this.#opensAt = (spanMS) => spanMS * share;
    });
    new IntersectionObserver((entries) => {
      this.#inView = entries.at(-1)?.isIntersecting ?? true;
    }).observe(find("#pg-run"));
  }

  /** Shows a run: from its start if it is `fresh`, and otherwise from where the last one stood. */
  load(source: string, spanMS: number, fresh: boolean): void {
    const atEnd = fresh ? reducedMotion.matches : this.atMS >= this.#spanMS;
    this.atMS = atEnd ? spanMS : Math.min(fresh ? 0 : this.atMS, spanMS);
    if (this.#opensAt) this.atMS = Math.min(this.#opensAt(spanMS), spanMS);
    this.#drawnMS = this.atMS;
    this.#source = source;
    this.#spanMS = spanMS;
    if (fresh && this.#opensAt) this.pause();
    else if (fresh && !atEnd) this.#play();
    this.#opensAt = undefined;
    this.redraw();
  }

  /** Makes the next run open at the present time, even if that is the end of this one. */
  stay(): void {
    const { atMS } = this;
    this.#opensAt = () => atMS;
  }

  save(fields: URLSearchParams): void {
    if (this.#timer === undefined && this.atMS < this.#spanMS) fields.set("at", String(this.atMS));
  }

  restore(fields: URLSearchParams): void {
    const atMS = Number.parseFloat(fields.get("at") ?? "");
    if (!(atMS >= 0)) return;
    if (this.#source) this.seek(atMS);
    else this.#opensAt = () => atMS;
  }

  /** Holds the picture as it is until the next load. */
  unload(): void {
    this.#source = "";
  }

  pause(): void {
    clearInterval(this.#timer);
    this.#timer = undefined;
    find("#pg-play").textContent = "Play";
    find("[data-part=caption]").ariaLive = "polite";
    // Browsers limit how often the address may change, and a dragged playhead pauses many times a second.
    clearTimeout(this.#restTimer);
    this.#restTimer = window.setTimeout(() => this.onRest(), REST_MS);
  }

  seek(atMS: number): void {
    this.pause();
    this.atMS = atMS;
    this.redraw();
  }

  #step(by: number): void {
    this.pause();
    this.#steps += by;
    this.redraw();
  }

  #play(): void {
    this.pause();
    find("#pg-play").textContent = "Pause";
    find("[data-part=caption]").ariaLive = "off";
    if (this.atMS >= this.#spanMS) this.atMS = this.#drawnMS = 0;
    this.#timer = window.setInterval(() => {
      if (!this.#source || !this.#inView || document.hidden || isChoosing(this.#stage)) return;
      const speed = Number(find<HTMLSelectElement>("#pg-speed").value);
      this.atMS = Math.min(this.atMS + (this.#spanMS * speed * FRAME_MS) / PLAY_MS, this.#spanMS);
      if (this.atMS === this.#spanMS) this.pause();
      this.redraw();
    }, FRAME_MS);
  }

  async #draw(): Promise<void> {
    const source = this.#source;
    if (!source) return;
    const step = Math.sign(this.#steps);
    this.#steps -= step;
    const moving = (this.#timer !== undefined || step > 0) && !reducedMotion.matches;
    const asked = this.atMS;
    const frame = await job("frame", { source, at_ms: asked, step, since_ms: moving ? this.#drawnMS : null });
    if (source !== this.#source) return;
    this.#drawnMS = frame.at_ms;
    if (this.atMS === asked) this.atMS = frame.at_ms;
    show(frame.parts);
    find("#pg broker-sim").dataset.state = "live";
    find("#pg-clock").textContent = this.#scrub.ariaValueText = frame.clock;
    this.markTime();
    sendDots(this.#stage, frame.hops ?? [], HOP_MS);
    if (this.#steps !== 0) this.redraw();
  }

  /** Moves the scrubber and the line on each chart. */
  markTime(): void {
    const share = this.atMS / this.#spanMS;
    this.#scrub.valueAsNumber = share * Number(this.#scrub.max);
    for (const line of document.querySelectorAll("#pg-run .chart-now")) {
      for (const end of ["x1", "x2"]) line.setAttribute(end, `${100 * share}%`);
    }
  }
}
