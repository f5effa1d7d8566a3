import { expect, test } from "@playwright/test";
import { ROUNDS, sideBySide } from "./sides";

const CONTROLS = { "fan-out": "groups.eu-orders.workers", retry: "groups.billing.max_deliveries" };

/**
 * In the page: the median time from an input event until the new picture is laid out, and until the end of the frame
 * that shows it. The slider goes round eight positions, which is more than the module keeps.
 */
async function move(slider: HTMLInputElement): Promise<number[]> {
  const picture = slider.closest("broker-sim")?.querySelector("[data-part=picture]") as HTMLElement;
  const endOfFrame = () => new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
  const laidOut = [];
  const painted = [];
  const first = slider.valueAsNumber - Number(slider.min);
  for (let move = 1; move <= 40; move++) {
    const before = picture.textContent;
    const changed = new Promise<void>((resolve) => {
      const observer = new MutationObserver(() => {
        if (picture.textContent === before) return;
        observer.disconnect();
        resolve();
      });
      observer.observe(picture, { subtree: true, childList: true, characterData: true });
    });
    await endOfFrame();
    const start = performance.now();
    slider.valueAsNumber = Number(slider.min) + ((first + move) % 8);
    slider.dispatchEvent(new Event("input", { bubbles: true }));
    await changed;
    picture.getBoundingClientRect();
    laidOut.push(performance.now() - start);
    await endOfFrame();
    painted.push(performance.now() - start);
  }
  return [laidOut, painted].map((times) => times.sort((a, b) => a - b)[times.length / 2] ?? 0);
}

test("from moving a control to the redrawn demo", ({ browser }) =>
  sideBySide(ROUNDS, async (host) => {
    const page = await browser.newPage({ serviceWorkers: "block" });
    await page.goto(`${host.url}index.html`);
    const figures: Record<string, number> = {};
    for (const [name, control] of Object.entries(CONTROLS)) {
      const demo = page.locator(`broker-sim:has([name="${control}"])`);
      await demo.scrollIntoViewIfNeeded();
      await expect(demo).toHaveAttribute("data-state", "live");
      const [laidOut = 0, painted = 0] = await demo.locator(`[name="${control}"]`).evaluate(move);
      figures[`${name} demo, ms until laid out`] = laidOut;
      figures[`${name} demo, ms until painted`] = painted;
    }
    await page.close();
    return figures;
  }));
