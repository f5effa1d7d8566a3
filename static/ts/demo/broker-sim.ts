// <broker-sim>: a demo that was drawn at build time, and is drawn again by the
// same Go code (package demo) once it is in view and whenever a control moves.

import { call, EngineError, latest } from "../core/engine";
import type { Demo, Drawing } from "../core/operations";
import { showParts } from "../core/patch";
import { loadingBar } from "../core/progress";
import { recallInTab, rememberInTab } from "../site/storage";
import { Animator } from "./animator";
import { type Input, linkChanges, readControl, setControl } from "./controls";

const SETTLE_MS = 200;

/** The module is far larger than the page, so its download waits until the page has loaded and been painted. */
const pageIsShown = new Promise<void>((resolve) => {
  const afterPaint = () => requestAnimationFrame(() => setTimeout(resolve, SETTLE_MS));
  if (document.readyState === "complete") afterPaint();
  else addEventListener("load", afterPaint);
});

export class BrokerSim extends HTMLElement {
  /** A new object replaces this on every change, so that a late reply can tell that it is out of date. */
  #moved: Record<string, string> = {};
  /** The controls of the run on show. */
  #shown = this.#moved;
  readonly #demo: Demo = JSON.parse(this.#find("script").textContent ?? "");
  readonly #storageKey = `demo.${location.pathname}#${this.id}.${this.#demo.name}`;
  readonly #redraw = latest(() => this.#draw());
  readonly #watcher = new IntersectionObserver((entries) => this.#onView(entries.at(-1)?.isIntersecting ?? false));
  #animator: Animator | undefined;

  connectedCallback(): void {
    const pause = this.querySelector<HTMLElement>(".sim-pause");
    const showMoment = latest(() => this.#drawMoment());
    const picture = this.#find("[data-part=picture]");
    if (pause) this.#animator = new Animator(picture, pause, this.#find(".sim-playhead input"), showMoment);
    const form = this.querySelector("form");
    form?.addEventListener("submit", (event) => event.preventDefault());
    form?.addEventListener("input", (event) => {
      this.#move(event.target as Input);
      this.#redraw();
    });
    const saved = recallInTab<Record<string, string>>(this.#storageKey) ?? {};
    for (const input of form?.querySelectorAll<Input>("[name]") ?? []) {
      const value = saved[input.name];
      if (value !== undefined && setControl(input, value)) this.#move(input);
    }
    void pageIsShown.then(() => this.isConnected && this.#watcher.observe(this));
  }

  disconnectedCallback(): void {
    this.#watcher.disconnect();
    this.#animator?.setInView(false);
  }

  #find<T extends HTMLElement>(selector: string): T {
    const element = this.querySelector<T>(selector);
    if (!element) throw new Error(`<broker-sim> has no ${selector}`);
    return element;
  }

  #onView(inView: boolean): void {
    this.#animator?.setInView(inView);
    if (inView && this.dataset.state === "static") this.#redraw();
  }

  #move(input: Input): void {
    const value = readControl(input);
    this.#moved = { ...this.#moved, [input.name]: value };
    rememberInTab(this.#storageKey, this.#moved);
    this.classList.add("sim-stale");
    const link = this.#find(".sim-open");
    link.setAttribute("href", link.getAttribute("href") + linkChanges(this.#demo, input, value));
  }

  async #draw(): Promise<void> {
    const alert = this.#find(".sim-error");
    const moved = this.#moved;
    const bar = loadingBar(this.dataset.state === "static" ? "Loading the simulator" : "Running");
    this.#find("[data-part=picture]").before(bar);
    this.ariaBusy = "true";
    try {
      this.#show(await call("demo", { demo: this.#demo, moved }), moved);
      alert.hidden = true;
    } catch (error) {
      if (!(error instanceof EngineError)) throw error;
      alert.textContent = `${error.message}\nThe picture shows the last run that worked.`;
      alert.hidden = false;
    } finally {
      bar.remove();
      this.ariaBusy = null;
    }
  }

  #show(drawing: Drawing, moved: Record<string, string>): void {
    // The page as built already shows the first run.
    const changed = moved !== this.#shown;
    if (changed) showParts(this, drawing.parts);
    this.#shown = moved;
    this.dataset.state = "live";
    if (drawing.broker) this.dataset.broker = drawing.broker;
    this.querySelectorAll<HTMLElement>(".sim-control").forEach((control, i) => {
      control.hidden = drawing.controls?.[i]?.hidden ?? false;
      control.querySelector("code")?.replaceChildren(drawing.controls?.[i]?.hint ?? "");
    });
    this.#animator?.load(drawing.animation);
    if (moved !== this.#moved) return;
    this.classList.remove("sim-stale");
    const link = this.#find(".sim-open");
    link.setAttribute("href", link.getAttribute("href")?.split("&")[0] + drawing.changes);
    // Trying fixes takes several runs, so it waits until a dragged control has come to rest.
    if (changed && !drawing.verified) setTimeout(() => this.#verify(moved), SETTLE_MS);
  }

  async #verify(moved: Record<string, string>): Promise<void> {
    if (moved !== this.#moved) return;
    const parts = await call("demo_verify", { demo: this.#demo, moved });
    if (moved === this.#shown) showParts(this, parts);
  }

  async #drawMoment(): Promise<void> {
    const moved = this.#shown;
    const atMS = this.#animator?.atMS;
    if (atMS === undefined) return;
    const parts = await call("demo_moment", { demo: this.#demo, moved, at_ms: atMS });
    if (moved !== this.#shown) return;
    showParts(this, parts);
    this.#find(".sim-playhead input").ariaValueText = this.#find("[data-part=clock]").textContent;
  }
}
