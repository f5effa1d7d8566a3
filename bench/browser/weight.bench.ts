import { test } from "@playwright/test";
import { bytesUntilLive } from "../../e2e/harness/weight";
import { sideBySide } from "./sides";

test("weight of the home page until its first demo is live", ({ browser }) =>
  sideBySide(1, async (host) => {
    // The release's service worker would race its demo, and download the whole site.
    const page = await browser.newPage({ serviceWorkers: "block" });
    const bytes = await bytesUntilLive(page, host);
    await page.close();
    return { "kB, gzipped": bytes / 1000 };
  }));
