// <broker-sim>: a demo that was drawn at build time, and is drawn again by the
// same Go code (package demo) once it is in view and whenever a control moves.

import { call, EngineError, latest } from "../core/engine";
import type { Demo, Drawing } from "../core/operations";
import { Animator } from "./animator";

const SETTLE_MS = 200;

type Input = HTMLInputElement | HTMLSelectElement;

/** The module is far larger than the page, so its download waits until the page has loaded and been painted. */
const pageIsShown = new Promise<void>((resolve) => {
  const afterPaint = () => requestAnimationFrame(() => setTimeout(resolve, SETTLE_MS));
  if (document.readyState === "complete") afterPaint();
  else addEventListener("load", afterPaint);
});

export class BrokerSim extends HTMLElement {
  readonly #moved: Record<string, string> = {};
  readonly #drawn = new Map<string, string>();
  readonly #redraw = latest(() => this.#draw());
  readonly #watcher = new IntersectionObserver((entries) => this.#onView(entries.at(-1)?.isIntersecting ?? false));
  #animator: Animator | undefined;

  connectedCallback(): void {
    const pause = this.querySelector<HTMLButtonElement>(".sim-pause");
    if (pause) this.#animator = new Animator(this.#find("[data-part=picture]"), pause);
    const form = this.querySelector("form");
    form?.addEventListener("submit", (event) => event.preventDefault());
    form?.addEventListener("input", (event) => this.#onInput(event.target as Input));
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

  #onInput(input: Input): void {
    let value = input.value;
    if (input instanceof HTMLInputElement && input.dataset.values !== undefined) {
      value = input.dataset.values.split("|")[input.valueAsNumber - Number(input.min)] ?? "";
      input.ariaValueText = value || "default";
      input.nextElementSibling?.replaceChildren(input.ariaValueText);
    }
    this.#moved[input.name] = value;
    this.#redraw();
  }

  async #draw(): Promise<void> {
    const alert = this.#find(".sim-error");
    this.ariaBusy = "true";
    try {
      const demo: Demo = JSON.parse(this.#find("script").textContent ?? "");
      this.#show(await call("demo", { demo, moved: this.#moved }));
      this.dataset.state = "live";
      alert.hidden = true;
    } catch (error) {
      if (!(error instanceof EngineError)) throw error;
      alert.textContent = `${error.message}\nThe picture shows the last run that worked.`;
      alert.hidden = false;
    } finally {
      this.ariaBusy = null;
    }
  }

  #show(drawing: Drawing): void {
    this.dataset.broker = drawing.broker;
    const asBuilt = this.dataset.state === "static" && Object.keys(this.#moved).length === 0;
    for (const [name, html] of Object.entries(drawing.parts ?? {})) {
      const part = this.#find(`[data-part=${name}]`);
      // Leave alone what is unchanged, or a screen reader would announce it again and a link lose its focus.
      const unchanged = asBuilt ? name !== "picture" : this.#drawn.get(name) === html;
      if (!unchanged) part.innerHTML = html;
      this.#drawn.set(name, html);
    }
    this.querySelectorAll<HTMLElement>(".sim-control").forEach((control, i) => {
      control.hidden = drawing.controls?.[i]?.hidden ?? false;
      control.querySelector("code")?.replaceChildren(drawing.controls?.[i]?.hint ?? "");
    });
    const link = this.#find<HTMLAnchorElement>(".sim-open");
    link.setAttribute("href", link.getAttribute("href")?.split("&")[0] + drawing.changes);
    this.#animator?.load(drawing.animation);
  }
}
