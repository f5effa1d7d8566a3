import { expect, serve, siteDir, test } from "./harness";
import { bytesUntilLive, holdModule } from "./harness/weight";
import { Playground } from "./playground/page";

// The service worker stores the whole site, which these tests would count at some runs and not at others.
test.use({ transport: "http", serviceWorkers: "block" });

/** docs/performance.md says what keeps the page within this. */
const BUDGET_BYTES = 1_900_000;

test("the home page stays within its budget until its first demo is live", async ({ page }) => {
  const host = await serve(siteDir(), { gzip: true });
  const bytes = await bytesUntilLive(page, host).finally(() => host.close());
  expect(bytes).toBeLessThanOrEqual(BUDGET_BYTES);
});

test("the site is not stored while a demo waits for the module", async ({ page, site }) => {
  await page.clock.install();
  await page.addInitScript(() => {
    navigator.serviceWorker.register = async () => {
      document.documentElement.dataset.stored = "";
      throw new Error("blocked");
    };
  });
  const release = await holdModule(page);
  await page.goto(site.url("index.html"));
  await expect(page.getByRole("progressbar")).toBeAttached();
  await page.clock.runFor(10_000);
  await expect(page.locator("html")).not.toHaveAttribute("data-stored");
  release();
  await expect(page.locator("html")).toHaveAttribute("data-stored");
});

test("the importers load only when they are needed", async ({ page, site }) => {
  const modules: string[] = [];
  page.on("request", (request) =>
    modules.push(...(/(engine|module-\w+)(?=-\w+\.js$)/.exec(request.url())?.slice(1) ?? [])),
  );
  const pg = await Playground.open(page, site);
  await pg.drop("own.yaml", "broker: sqs\nproducers: [{count: 3}]\ngroups: [{name: own}]\n");
  await expect(pg.figure("own", "acked")).toHaveText("3");
  expect(modules).toEqual(["module-playground"]);
  await pg.tab("Audit");
  await expect(pg.part("audit")).toContainText("A poison message");
  expect(modules).toEqual(["module-playground", "module-importer"]);
});
