// Added to each page by `brokerlab serve`: reloads after a good build, and shows
// the problems of a bad one over the last good site.

import { element } from "./element";

/** Go's server.status. */
interface Status {
  edition: string;
  problems: string[] | null;
}

const { edition } = (document.currentScript as HTMLScriptElement).dataset;
const SCROLL = `brokerlab.scroll ${location.pathname}`;
let events: EventSource | undefined;

function showProblems(problems: string[]): void {
  document.getElementById("bl-problems")?.remove();
  if (problems.length === 0) return;
  const close = element("button", { type: "button" }, "Hide");
  const title = problems.length === 1 ? "1 problem" : `${problems.length} problems`;
  const items = problems.map((problem) => {
    const [, place = "", text = problem] = /^(.+?:\d+:\d+:) (.*)$/s.exec(problem) ?? [];
    return element("li", {}, element("b", {}, place), ` ${text}`);
  });
  const overlay = element(
    "section",
    { id: "bl-problems", role: "alert" },
    element("header", {}, element("strong", {}, `The build failed: ${title}`), close),
    element("ul", {}, ...items),
  );
  close.addEventListener("click", () => overlay.remove());
  document.body.append(overlay);
}

function onStatus(message: MessageEvent<string>): void {
  const status: Status = JSON.parse(message.data);
  if (status.edition === edition) {
    showProblems(status.problems ?? []);
    return;
  }
  // Left to itself, a browser follows the text that was in view, or goes back to the URL's anchor.
  sessionStorage.setItem(SCROLL, String(scrollY));
  history.scrollRestoration = "manual";
  location.reload();
}

// A browser allows six connections to a host, so a hidden tab gives its own up.
function listen(): void {
  events?.close();
  if (document.hidden) return;
  events = new EventSource("/.brokerlab/events");
  events.onmessage = onStatus;
}

const saved = sessionStorage.getItem(SCROLL);
if (saved !== null) {
  sessionStorage.removeItem(SCROLL);
  const restore = () => scrollTo({ top: Number(saved), behavior: "instant" });
  restore();
  addEventListener("load", restore);
  addEventListener("pagehide", () => {
    if (sessionStorage.getItem(SCROLL) === null) history.scrollRestoration = "auto";
  });
}
document.addEventListener("visibilitychange", listen);
listen();
