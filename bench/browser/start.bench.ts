import { test } from "@playwright/test";
import { ROUNDS, sideBySide } from "./sides";

/** In the page: the time from the last byte of the module to the first demo's live result. */
function untilLive(demo: HTMLElement): Promise<number> {
  return new Promise((resolve) => {
    new MutationObserver(() => {
      const files = performance.getEntriesByType("resource") as PerformanceResourceTiming[];
      const module = files.find(({ name }) => name.includes("/engine-"));
      if (module && demo.dataset.state === "live") resolve(performance.now() - module.responseEnd);
    }).observe(demo, { attributeFilter: ["data-state"] });
    demo.scrollIntoView();
  });
}

// On loopback the whole module arrives at once, so nothing can be done while it downloads.
for (const [link, megabits] of Object.entries({ "20 Mbit/s": 20, loopback: 0 })) {
  test(`from the module's arrival to the first live result, over ${link}`, ({ browser }) =>
    sideBySide(ROUNDS, async (host) => {
      const page = await browser.newPage({ serviceWorkers: "block" });
      const network = await page.context().newCDPSession(page);
      await network.send("Network.enable");
      if (megabits > 0) {
        const conditions = {
          offline: false,
          latency: 20,
          downloadThroughput: megabits * 125_000,
          uploadThroughput: -1,
        };
        await network.send("Network.emulateNetworkConditions", conditions);
      }
      await page.goto(`${host.url}index.html`, { waitUntil: "domcontentloaded" });
      const ms = await page.locator("broker-sim").first().evaluate(untilLive);
      await page.close();
      return { ms };
    }));
}
