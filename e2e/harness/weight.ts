import { expect, type Page } from "@playwright/test";
import type { Host } from "./server";

/** All that a host sends for the home page, to the page or to its service worker, until its first demo is live. */
export async function bytesUntilLive(page: Page, host: Host): Promise<number> {
  const before = host.sentBytes();
  await page.goto(`${host.url}index.html`);
  const demo = page.locator("broker-sim").first();
  await demo.scrollIntoViewIfNeeded();
  await expect(demo).toHaveAttribute("data-state", "live");
  return host.sentBytes() - before;
}

/** Holds back the module until the returned function is called. */
export async function holdModule(page: Page): Promise<() => void> {
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route(/\/(engine|module-playground)-\w+\.js$/, (route) => released.then(() => route.continue()));
  return release;
}
