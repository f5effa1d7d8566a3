import { expect, expectFitsPhone, serve } from "./harness";
import { test } from "./project";

const DARK_PAPER = "rgb(23, 24, 26)";

test("the chosen theme is in place before the next page has a body", async ({ page, site }) => {
  await page.goto(site.url("guides/index.html"));
  await page.getByRole("button", { name: "Switch to the dark theme" }).click();
  await page.addInitScript(() => {
    new MutationObserver(() => {
      if (document.body) document.body.dataset.first ??= document.documentElement.dataset.theme ?? "none";
    }).observe(document, { childList: true, subtree: true });
  });
  await page.goto(site.url("guides/glossary.html"));
  await expect(page.locator("body")).toHaveAttribute("data-first", "dark");
  await expect(page.locator("body")).toHaveCSS("background-color", DARK_PAPER);

  await page.emulateMedia({ media: "print" });
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(255, 255, 255)");
  await expect(page.locator(".masthead")).toBeHidden();
  await expect(page.locator(".sidebar")).toBeHidden();
});

test.describe("over http", () => {
  test.use({ transport: "http", permissions: ["clipboard-read", "clipboard-write"], serviceWorkers: "block" });

  test("tabs remember the language, and the button copies what shows", async ({ page, site }) => {
    await page.goto(site.url("systems/kafka.html"));
    await page.getByRole("tab", { name: "Go" }).first().press("ArrowRight");
    await page.goto(site.url("systems/sqs.html"));
    const panel = page.getByRole("tabpanel", { name: "Python" }).first();
    await panel.getByRole("button", { name: "Copy" }).first().click();
    const code = await panel.locator("pre").first().textContent();
    await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(code);
    await expect(page.getByRole("tabpanel", { name: "Go" })).toHaveCount(0);
  });

  test("the 404 page has its styles and links at any depth", async ({ page, project }) => {
    project.save("content/index.md", "# Welcome\n");
    const host = await serve(`${project.dir}/site`);
    const out = project.build("--base-url", host.url);
    await page.route("**/no/such/page", (route) => route.fulfill({ path: `${out}/404.html` }));
    await page.goto(`${host.url}no/such/page`);
    await expect(page.locator(".masthead")).toHaveCSS("position", "sticky");
    await page.getByRole("link", { name: "Go to the home page" }).click();
    await expect(page.locator("h1")).toHaveText("Welcome");
    await host.close();
  });
});

test("a wide table scrolls inside itself on a phone, and keeps its first column", async ({ page, site }) => {
  await page.goto(site.url("index.html"));
  await expectFitsPhone(page);
  const table = page.locator(".compare .table-scroll").first();
  const first = table.getByRole("rowheader").first();
  const left = (await first.boundingBox())?.x;
  await table.evaluate((scroller) => scroller.scrollTo(300, 0));
  expect(await table.evaluate((scroller) => scroller.scrollLeft)).toBe(300);
  expect((await first.boundingBox())?.x).toBe(left);
});

test.describe("without JavaScript", () => {
  test.use({ javaScriptEnabled: false });

  test("both tables open on five brokers, and the reader picks others", async ({ page, site }) => {
    await page.goto(site.url("index.html"));
    await expect(page.locator(".compare")).toHaveCount(2);
    for (const table of await page.locator(".compare").all()) {
      const columns = table.locator("thead th:visible");
      await expect(columns).toHaveText([/Kafka/, /NSQ/, /JetStream/, /RabbitMQ/, /AWS/]);
      await table.getByLabel("NSQ").uncheck();
      await table.getByLabel("Pulsar").check();
      await expect(columns).toHaveText([/Kafka/, /JetStream/, /RabbitMQ/, /Pulsar/, /AWS/]);
      await expect(table.locator("tbody tr").first().locator("td:visible")).toHaveCount(5);
    }
  });

  test("a phone has its menu, and every language's code shows", async ({ page, site }) => {
    await page.setViewportSize({ width: 390, height: 800 });
    await page.goto(site.url("systems/index.html"));
    await page.getByRole("button", { name: "Menu" }).click();
    await page.locator(".sidebar").getByRole("link", { name: "Kafka", exact: true }).click();
    for (const language of ["Go", "Python", "Java"]) {
      await expect(page.locator(`[data-tab=${language}]`).first()).toBeVisible();
    }
  });
});

test("a choice of broker does not undo the choice of language", async ({ page, site }) => {
  await page.goto(site.url("guides/retries.html"));
  await page.getByRole("tab", { name: "Python" }).first().click();
  await page.goto(site.url("guides/routing.html"));
  const broker = page.getByRole("tab").nth(1);
  await broker.click();
  await page.goto(site.url("guides/dead-letters.html"));
  await expect(page.getByRole("tab", { selected: true })).toHaveText(["Python", "Python", "Python"]);
  await page.goto(site.url("guides/routing.html"));
  await expect(broker).toHaveAttribute("aria-selected", "true");
});

test("the home page opens on a demo with three endings", async ({ page, site }) => {
  await page.setViewportSize({ width: 1280, height: 900 });
  await page.goto(site.url("index.html"));
  const demo = page.locator("broker-sim").first();
  await expect(demo).toBeInViewport({ ratio: 1 });
  const endings = await demo.locator(".side-sentence").allTextContents();
  expect(new Set(endings).size).toBe(3);
  await page.setViewportSize({ width: 390, height: 800 });
  await expect(demo.locator(".side").first()).toBeInViewport();

  const card = page.locator(".card").first();
  await expect(card.getByText("Avoid")).toBeHidden();
  await card.getByText("When to use it").click();
  await expect(card.getByText("Avoid")).toBeVisible();
});

test("an image that the policy blocks becomes a link to it", async ({ page, project, expectedErrors }) => {
  expectedErrors.push(/Content Security Policy/);
  const otherSite = await serve(project.dir);
  project.save("content/index.md", `# Home\n\n![The design](${otherSite.url}design.png)\n`);
  await page.goto(`file://${project.build()}/index.html`);
  await expect(page.getByRole("link", { name: "The design" })).toHaveAttribute("href", /design\.png$/);
  await otherSite.close();
});

test("on a phone, the evidence reads in words and a source's arrow takes a finger", async ({ page, site }) => {
  await page.goto(site.url("evidence/kafka.html"));
  const play = page.locator("details[id^=play-]").first();
  await play.locator("summary").click();
  await expectFitsPhone(page);
  await expect(play.getByRole("rowheader", { name: "Messages acknowledged" }).first()).toBeVisible();
  expect(await page.locator(".plays .figures th").allTextContents()).not.toContainEqual(
    expect.stringMatching(/\w[._]\w/u),
  );

  await page.goto(site.url("compare/kafka-vs-sqs.html"));
  const arrow = await page.locator("a.source").first().boundingBox();
  expect(Math.min(arrow?.width ?? 0, arrow?.height ?? 0)).toBeGreaterThanOrEqual(24);
});
