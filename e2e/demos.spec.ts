import type { Locator, Page } from "@playwright/test";
import { expect, onEachTransport, type Site, test } from "./harness";

const FAN_OUT = 'broker-sim:has([name="producers.1.subject"])';
const RETRY = 'broker-sim:has([name="groups.billing.max_deliveries"])';

async function open(page: Page, site: Site, selector: string): Promise<Locator> {
  await page.goto(site.url("index.html"));
  const demo = page.locator(selector);
  await demo.scrollIntoViewIfNeeded();
  await expect(demo).toHaveAttribute("data-state", "live");
  return demo;
}

const part = (demo: Locator, name: string) => demo.locator(`[data-part=${name}]`);

onEachTransport(() => {
  test("the fan-out demo follows its controls", async ({ page, site }) => {
    const demo = await open(page, site, FAN_OUT);
    const sentence = part(demo, "sentence");
    await expect(sentence).toContainText("100 messages became 200 copies");
    await expect(sentence).toContainText("4 workers took 25 each");
    await expect(demo.getByLabel("Partitions")).toBeHidden();

    await demo.getByLabel("Exchange type").selectOption("fanout");
    await expect(sentence).toContainText("300 copies");
    await demo.getByLabel("Exchange type").selectOption("topic");
    await demo.getByLabel("Subject").fill("orders.us.new");
    await expect(sentence).toContainText("100 copies. eu-orders got none");
    await demo.getByLabel("Binding of eu-orders").fill("*.us.*");
    await expect(sentence).toContainText("200 copies");

    await demo.getByLabel("Broker").selectOption("kafka");
    await demo.getByLabel("Workers of eu-orders").fill("5");
    await expect(sentence).toContainText("2 sat idle");
    await expect(demo.getByLabel("Exchange type")).toBeHidden();
    await expect(part(demo, "evidence")).toContainText("Kafka model");
    await demo.getByLabel("Partitions").fill("5");
    await expect(sentence).toContainText("5 workers took 20 each");
  });

  test("the retry demo draws each attempt, by keyboard", async ({ page, site }) => {
    const demo = await open(page, site, RETRY);
    const poison = demo.locator(".time-row", { hasText: "poison" });
    await expect(poison).toContainText("dead-lettered, 3 runs");
    await demo.getByLabel("Delivery limit").press("ArrowRight");
    await expect(poison).toContainText("dead-lettered, 4 runs");
    await expect(poison.locator(".time-run")).toHaveCount(4);

    await expect(part(demo, "sentence")).toContainText("1 duplicate");
    await demo.getByLabel("Timeout").focus();
    await page.keyboard.press("ArrowRight");
    await page.keyboard.press("ArrowRight");
    await expect(demo.getByLabel("Timeout")).toHaveAttribute("aria-valuetext", "10s");
    await expect(part(demo, "sentence")).not.toContainText("duplicate");

    await demo.getByLabel("Broker").selectOption("rabbitmq");
    await expect(poison).toContainText("still held");
  });
});

test("nothing jumps when the module arrives", async ({ page, site }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.goto(site.url("index.html"));
  const demo = page.locator(FAN_OUT);
  await expect(demo).toHaveAttribute("data-state", "static");
  const look = async () => [await part(demo, "picture").innerHTML(), (await demo.boundingBox())?.height];
  const asBuilt = await look();
  await demo.scrollIntoViewIfNeeded();
  await expect(demo).toHaveAttribute("data-state", "live");
  expect(await look()).toEqual(asBuilt);
});

test("messages move only while someone wants to watch", async ({ page, site }) => {
  const demo = await open(page, site, FAN_OUT);
  const dots = demo.locator(".flow-dot");
  await expect(dots.first()).toBeAttached();
  await demo.getByRole("button", { name: "Pause" }).click();
  await expect(dots).toHaveCount(0);
  await demo.getByRole("button", { name: "Play" }).click();
  await expect(dots.first()).toBeAttached();
  await page.emulateMedia({ reducedMotion: "reduce" });
  await expect(demo.getByRole("button", { name: "Play" })).toBeVisible();
  await expect(dots).toHaveCount(0);
});

test("typed markup stays text", async ({ page, site }) => {
  const demo = await open(page, site, FAN_OUT);
  await demo.getByLabel("Subject").fill("<img src=x>");
  await expect(part(demo, "picture")).toContainText("<img src=x>");
  await expect(demo.locator("img")).toHaveCount(0);
});

test("a demo opens in the playground as the reader left it", async ({ page, site }) => {
  const demo = await open(page, site, FAN_OUT);
  await demo.getByLabel("Workers of eu-orders").fill("10");
  await expect(part(demo, "sentence")).toContainText("10 workers took 10 each");
  await demo.getByRole("link", { name: "Open in the playground" }).click();
  await expect(page.locator("main")).toContainText("10 workers took 10 each");
  await expect(page).toHaveURL(/playground\.html#/);
});

test.describe("without JavaScript", () => {
  test.use({ javaScriptEnabled: false });
  test("the demos still say what happened", async ({ page, site }) => {
    await page.goto(site.url("index.html"));
    await expect(part(page.locator(FAN_OUT), "sentence")).toContainText("200 copies");
    await expect(part(page.locator(RETRY), "picture")).toContainText("dead-lettered, 3 runs");
  });
});

test.describe("when the module does not load", () => {
  test.use({ transport: "http", serviceWorkers: "block" });
  test("the demo says so, keeps its picture and tries again", async ({ page, site, expectedErrors }) => {
    expectedErrors.push(/engine-/);
    await page.route("**/engine-*.js", (route) => route.abort());
    await page.goto(site.url("index.html"));
    const demo = page.locator(FAN_OUT);
    await demo.scrollIntoViewIfNeeded();
    await expect(demo.getByRole("alert")).toContainText("did not load");
    await expect(part(demo, "sentence")).toContainText("200 copies");

    await page.unrouteAll();
    await demo.getByLabel("Exchange type").selectOption("fanout");
    await expect(part(demo, "sentence")).toContainText("300 copies");
    await expect(demo.getByRole("alert")).toBeHidden();
  });
});
