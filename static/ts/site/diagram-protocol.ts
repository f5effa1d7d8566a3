// What a page and the frame that runs Mermaid say to each other.

export interface DiagramRequest {
  /** The id to give the SVG, which its style rules refer to. */
  id: string;
  source: string;
  dark: boolean;
}

/** The SVG has no inline styles: its rules are in `css`, and each style attribute is renamed `data-style`. */
export type DiagramReply = { id: string; svg: string; css: string } | { id: string; error: string };
