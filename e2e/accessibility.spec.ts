import { readdirSync } from "node:fs";
import { join, sep } from "node:path";
import { expect, expectAccessible, expectFitsPhone, test } from "./harness";

// One page of each kind, and every tool. The playground's views are in its own tests.
const PAGES = [
  "index.html",
  "evidence.html",
  "evidence/rabbitmq.html",
  "playground.html",
  "compare/kafka-vs-sqs.html",
  "guides/index.html",
  "guides/retries.html",
  "guides/capacity.html",
  "systems/kafka.html",
  "tools/translator.html",
  "tools/chooser.html",
  "tools/filter-tester.html",
  "tools/key-to-partition.html",
  "tools/capacity.html",
  "tools/partition-count.html",
  "tools/retry-schedule.html",
  "tools/cost.html",
];

for (const path of PAGES) {
  test(`${path} passes axe`, async ({ page, site }) => {
    test.slow();
    await page.goto(site.url(path));
    await expectAccessible(page);
    await expectFitsPhone(page);
  });
}

test.describe("at a host's root", () => {
  test.use({ transport: "http", serviceWorkers: "block" });
  test("404.html passes axe", async ({ page, site }) => {
    await page.route("**", (route) => route.fulfill({ path: join(site.dir, new URL(route.request().url()).pathname) }));
    await page.goto(new URL("/404.html", site.url("")).href);
    await expectAccessible(page);
    await expectFitsPhone(page);
  });
});

test("no page is wider than a phone", async ({ page, site }) => {
  test.slow();
  await page.setViewportSize({ width: 390, height: 800 });
  const files = readdirSync(site.dir, { recursive: true, encoding: "utf8" }).map((file) => file.replaceAll(sep, "/"));
  const tooWide = [];
  // The 404 page finds its styles from a host's root, so it has none from file://.
  for (const path of files.filter((file) => file.endsWith(".html") && file !== "404.html")) {
    await page.goto(site.url(path));
    if ((await page.evaluate(() => document.documentElement.scrollWidth)) > 390) tooWide.push(path);
  }
  expect(files).toContain("index.html");
  expect(tooWide).toEqual([]);
});

test("Tab walks through a demo's controls to its link, and shows where it is", async ({ page, site }) => {
  await page.goto(site.url("index.html"));
  const demo = page.locator('broker-sim:has([name="producers.1.subject"])');
  await demo.getByLabel("Broker").focus();
  await expect(demo).toHaveAttribute("data-state", "live");
  const stops = await demo.locator("input, select, button, a, summary").filter({ visible: true }).all();
  for (const stop of stops.slice(1)) {
    await page.keyboard.press("Tab");
    await expect(stop).toBeFocused();
    await expect(stop).toHaveCSS("outline-style", "solid");
  }
  await expect(demo.getByRole("link", { name: "Open in the playground" })).toBeFocused();
});
