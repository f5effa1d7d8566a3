import type { Page } from "@playwright/test";
import { expect, expectAccessible, onEachTransport } from "./harness";
import { test } from "./project";
import { QUERIES } from "./search-queries";

const results = (page: Page) => page.locator(".search-results a");

async function ask(page: Page, query: string): Promise<void> {
  const box = page.getByRole("searchbox");
  await box.fill("");
  await expect(results(page)).toHaveCount(0);
  await box.fill(query);
}

onEachTransport(() => {
  test("search loads on first use and opens a result by keyboard", async ({ page, site }) => {
    const loaded: string[] = [];
    page.on("request", (request) => loaded.push(request.url()));
    await page.goto(site.url("guides/glossary.html"));
    expect(loaded.filter((url) => url.includes("/search"))).toEqual([]);

    await page.keyboard.type("/retry storms");
    await expect(page.getByRole("searchbox")).toHaveValue("retry storms");
    await expect(results(page).first()).toContainText("Retry storms");
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("Enter");
    await expect(page).toHaveURL(site.url("guides/retries.html#retry-storms"));

    await page.waitForLoadState();
    await page.keyboard.press("Control+k");
    await expect(page.getByRole("dialog")).toBeVisible();
    await page.keyboard.press("Escape");
    await expect(page.getByRole("dialog")).toBeHidden();
  });
});

test("one broker's word leads to the others'", async ({ page, site }) => {
  await page.goto(site.url("guides/index.html"));
  await page.getByRole("button", { name: "Search" }).click();
  await ask(page, "visibility timeout");
  await expect(results(page).filter({ hasText: /AckWait|ack_wait/ })).not.toHaveCount(0);
  await expectAccessible(page);
  await page.locator(".search-names li", { hasText: "JetStream" }).getByRole("link").click();
  await expect(page.locator(":target")).toContainText(/AckWait|ack_wait/);
});

test("names, ranking, typos and passages", async ({ page, project }) => {
  project.save("content/body.md", `# Notes\n\n${"Filler. ".repeat(80)}A zeppelin, and a <b>zeppelin</b> \`<img>\`.\n`);
  project.save("content/heading.md", "# More notes\n\n## Zeppelin care\n\nNothing.\n");
  project.save("content/title.md", "# Zeppelin\n\nNothing.\n");
  project.save("content/names.md", "# Names\n\n`max.poll.interval.ms` msg_timeout x-message-ttl AckWait 重试 Café\n");
  await page.goto(`file://${project.build()}/index.html`);
  await page.keyboard.press("/");

  const whole = ["max.poll.interval.ms", "msg_timeout", "x-message-ttl", "AckWait", "重试", "CAFÉ"];
  for (const query of [...whole, "poll", "timeout", "ttl", "wait", "ack wait", "poll.interval", "max.poll"]) {
    await ask(page, query);
    await expect(results(page), query).toHaveText([/^Names/]);
  }
  for (const query of ["zeppelin", "zepplein", "zepelin", "zeppelins", "zepp"]) {
    await ask(page, query);
    await expect(results(page), query).toHaveText([/^Zeppelin\s+Nothing/, /^Zeppelin care/, /^Notes/]);
  }
  await expect(results(page).last()).toContainText("A zeppelin, and a zeppelin <img>.");
  await expect(results(page).last().locator("mark")).toHaveCount(2);

  await ask(page, "(*[ qqqq");
  await expect(page.getByRole("status")).toContainText("Nothing found");
});

test("the first result of an ordinary query is the page that explains it", async ({ page, site }) => {
  await page.goto(site.url("guides/index.html"));
  await page.keyboard.press("/");
  await expect(page.getByRole("status")).toContainText("Try a setting");
  const firsts = await page.evaluate(
    (queries) =>
      Promise.all(
        queries.map(async (query) => {
          const list = (await globalThis.searchSite?.(query))?.nodes.at(-1);
          return [query, list?.querySelector("a")?.pathname.split("/").slice(-2).join("/")];
        }),
      ),
    QUERIES.map(([query]) => query),
  );
  expect(Object.fromEntries(firsts)).toEqual(Object.fromEntries(QUERIES));
});

test("a project's own glossary teaches search its words, and table cells stay apart", async ({ page, project }) => {
  project.save("content/glossary.md", "# Glossary\n\n### Purchase order\n\nSee [Buying](buy.md#forms). Also: PO.\n");
  project.save("content/buy.md", "# Buying\n\n## Forms\n\n| Form | Owner |\n|-|-|\n| Blue | Finance |\n");
  project.save("content/other.md", "# PO boxes\n");
  await page.goto(`file://${project.build()}/index.html`);
  await page.keyboard.type("/po");
  await expect(results(page).first()).toHaveText(/^Forms Buying Form · Owner\. Blue · Finance\.$/);
});

test.describe("while search loads", () => {
  test.use({ transport: "http", serviceWorkers: "block" });

  test("keys edit the query, before the load and after an arrow key", async ({ page, site }) => {
    let release = () => {};
    const released = new Promise<void>((resolve) => {
      release = resolve;
    });
    await page.route("**/assets/search-*.js", (route) => released.then(() => route.continue()));
    await page.goto(site.url("guides/index.html"));
    await page.keyboard.type("/retryx");
    await page.keyboard.press("Backspace");
    await expect(page.getByRole("status")).toContainText("Loading");
    release();
    await expect(results(page).first()).toBeVisible();
    await page.keyboard.press("ArrowDown");
    await page.keyboard.type(" storms");
    await expect(page.getByRole("searchbox")).toHaveValue("retry storms");
  });

  test("a failure is reported, and typing tries again", async ({ page, site, expectedErrors }) => {
    expectedErrors.push(/Failed to load resource/);
    await page.route("**/assets/search-*.js", (route) => route.abort(), { times: 1 });
    await page.goto(site.url("guides/index.html"));
    await page.keyboard.press("/");
    await expect(page.getByRole("status")).toContainText("Search did not load");
    await page.keyboard.type("dlq");
    await expect(results(page).first()).toContainText("Dead letters");
  });
});
