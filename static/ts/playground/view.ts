// A view is one of the tabs beside a run.

import type { Links } from "../core/operations";
import { find } from "./dom";

export interface View {
  /** Called when the view wants to be drawn again. */
  onChange: () => void;
  draw(source: string): Promise<void>;
  /** Writes its settings into a link. */
  save?(fields: URLSearchParams): void | Promise<void>;
  restore?(fields: URLSearchParams): void | Promise<void>;
}

/** The build wrote these into the page. Go needs them back to link to the guides. */
export const links: Links = JSON.parse(find("#pg-links").textContent ?? "{}");
