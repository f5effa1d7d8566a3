// <broker-sim>: a demo that was drawn at build time, and is drawn again by the
// same Go code (package demo) once it is in view and whenever a control moves.

import { call, EngineError, latest } from "../core/engine";
import type { Demo, DemoRequest, Drawing } from "../core/operations";
import { showParts } from "../core/patch";
import { loadingBar } from "../core/progress";
import { recallInTab, rememberInTab } from "../site/storage";
import { Animator } from "./animator";
import { type Input, linkChanges, readControl, setControl } from "./controls";
import { connectNodes } from "./nodes";

/** What the reader has done to a demo. */
type Reader = Omit<DemoRequest, "demo">;

const SETTLE_MS = 200;
const REST_MS = 120;

/** The module is far larger than the page, so its download waits until the page has loaded and been painted. */
const pageIsShown = new Promise<void>((resolve) => {
  const afterPaint = () => requestAnimationFrame(() => setTimeout(resolve, SETTLE_MS));
  if (document.readyState === "complete") afterPaint();
  else addEventListener("load", afterPaint);
});

export class BrokerSim extends HTMLElement {
  /** A new object replaces this on every change, so that a late reply can tell that it is out of date. */
  #reader: Reader = { moved: {} };
  /** What the reader had done when the run on show was asked for. */
  #shown = this.#reader;
  /** Where the next picture opens, if not at the end of its run. */
  #opensAtMS: number | undefined;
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
    this.#connectCluster(picture);
    const { moved, ...onCluster } = recallInTab<Reader>(this.#storageKey) ?? { moved: {} };
    if (onCluster.actions?.length || onCluster.message) this.#change(onCluster);
    for (const input of form?.querySelectorAll<Input>("[name]") ?? []) {
      const value = moved?.[input.name];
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

  /** A change made in the picture itself leaves the playhead where it is. */
  #connectCluster(picture: HTMLElement): void {
    const changeHere = (change: Partial<Reader>) => {
      this.#opensAtMS = this.#animator?.atMS;
      this.#change(change);
      this.#redraw();
    };
    connectNodes(
      picture,
      () => this.#animator?.atMS,
      (action) => changeHere({ actions: [...(this.#reader.actions ?? []), action] }),
    );
    picture.addEventListener("change", ({ target }) => {
      changeHere({ message: Math.min(Math.max(Math.trunc(Number((target as Input).value)), 0), 1e9) });
    });
    picture.addEventListener("click", ({ target }) => {
      const button = (target as Element).closest("button");
      if (button?.dataset.seek) this.#animator?.seek(Number(button.dataset.seek));
      if (!button?.matches(".sim-reset")) return;
      picture.querySelector("summary")?.focus();
      changeHere({ actions: [] });
    });
  }

  #change(change: Partial<Reader>): void {
    this.#reader = { ...this.#reader, ...change };
    rememberInTab(this.#storageKey, this.#reader);
    this.classList.add("sim-stale");
  }

  #move(input: Input): void {
    const value = readControl(input);
    this.#opensAtMS = undefined;
    this.#change({ moved: { ...this.#reader.moved, [input.name]: value } });
    const link = this.#find(".sim-open");
    link.setAttribute("href", link.getAttribute("href") + linkChanges(this.#demo, input, value));
  }

  async #draw(): Promise<void> {
    const alert = this.#find(".sim-error");
    const [reader, atMS] = [this.#reader, this.#opensAtMS];
    const request = { demo: this.#demo, ...reader };
    const bar = loadingBar(this.dataset.state === "static" ? "Loading the simulator" : "Running");
    this.#find("[data-part=picture]").before(bar);
    this.ariaBusy = "true";
    try {
      const drawing = await call("demo", request);
      const moment = atMS === undefined ? null : await call("demo_moment", { ...request, at_ms: atMS });
      this.#show(drawing, reader, atMS);
      showParts(this, moment);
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

  #show(drawing: Drawing, reader: Reader, atMS: number | undefined): void {
    // The page as built already shows the first run.
    const changed = reader !== this.#shown;
    if (changed) showParts(this, drawing.parts);
    this.classList.toggle("sim-unverified", changed && !drawing.verified);
    this.#shown = reader;
    this.dataset.state = "live";
    if (drawing.broker) this.dataset.broker = drawing.broker;
    this.querySelectorAll<HTMLElement>(".sim-control").forEach((control, i) => {
      control.hidden = drawing.controls?.[i]?.hidden ?? false;
      control.querySelector("code")?.replaceChildren(drawing.controls?.[i]?.hint ?? "");
    });
    this.#animator?.load(drawing.animation, atMS);
    if (reader !== this.#reader) return;
    this.classList.remove("sim-stale");
    const link = this.#find(".sim-open");
    link.setAttribute("href", link.getAttribute("href")?.split("&")[0] + drawing.changes);
    // Trying fixes takes several runs, so it waits until a dragged control has come to rest.
    if (changed && !drawing.verified) setTimeout(() => this.#verify(reader), REST_MS);
  }

  async #verify(reader: Reader): Promise<void> {
    if (reader !== this.#reader) return;
    const parts = await call("demo_verify", { demo: this.#demo, ...reader });
    if (reader !== this.#shown) return;
    showParts(this, parts);
    this.classList.remove("sim-unverified");
  }

  async #drawMoment(): Promise<void> {
    const reader = this.#shown;
    const atMS = this.#animator?.atMS;
    if (atMS === undefined) return;
    const parts = await call("demo_moment", { demo: this.#demo, ...reader, at_ms: atMS });
    if (reader !== this.#shown) return;
    showParts(this, parts);
    this.#find(".sim-playhead input").ariaValueText = this.#find("[data-part=clock]").textContent;
  }
}
