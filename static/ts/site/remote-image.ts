import { element } from "./element";

/** The security policy blocks images from other sites. Once one has failed, a link to it takes its place. */
export function remoteImage(image: HTMLElement): void {
  if (!(image instanceof HTMLImageElement)) return;
  const replace = () => {
    const link = element("a", { href: image.src }, `${image.alt || "Image"} (on ${new URL(image.src).host})`);
    image.replaceWith(image.closest("a") ? image.alt || "Image" : link);
  };
  if (image.complete && image.naturalWidth === 0) replace();
  else image.addEventListener("error", replace);
}
