import { expect, test } from "../harness";
import { linkTo, Playground } from "./page";

const FOUR = `title: Four
broker: sqs
producers: [{count: 4, rate: 1/s}]
groups:
  - name: billing # ours
    handler: {time: 2s}
`;

test("undo and redo, which outlast a reload and a visit to a guide", async ({ page, site }) => {
  const pg = await Playground.open(page, site, linkTo(FOUR));
  await expect(pg.button("Undo")).toBeDisabled();
  await pg.enter("groups.1.workers", "3");
  await pg.button("Add group").click();
  await expect(pg.figure("group-2", "acked")).toHaveText("4");

  await page.reload();
  await expect(pg.figure("group-2", "acked")).toHaveText("4");
  await page.goto(site.url("guides/glossary.html"));
  await page.goBack();
  await pg.started();
  await pg.button("Undo").click();
  await expect(pg.figure("group-2", "acked")).toHaveCount(0);
  await page.keyboard.press("Control+z");
  await expect(pg.yaml).toHaveValue(FOUR);
  await pg.button("Redo").click();
  await expect(pg.field("groups.1.workers")).toHaveValue("3");
  await expect(pg.yaml).toHaveValue(/# ours/);
});

test("the next visit opens on the last work", async ({ page, site, context }) => {
  const pg = await Playground.open(page, site, linkTo(FOUR));
  await pg.enter("groups.1.name", "mine");
  const later = await Playground.open(await context.newPage(), site);
  await expect(later.figure("mine", "acked")).toHaveText("4");
});

test("half-typed YAML is shown at its line, and costs nothing", async ({ page, site }) => {
  const pg = await Playground.open(page, site, linkTo(FOUR));
  await pg.tab("YAML");
  const draft = `${FOUR}    workrs: 2\n`;
  await pg.yaml.fill(draft);
  await expect(page.locator("#pg-problems")).toContainText(/Line 7.*workrs.*workers/);
  await expect(page.locator("#pg-lines mark")).toHaveText("7");
  expect(await pg.download("Scenario, YAML")).toBe(FOUR);

  await page.reload();
  await expect(pg.yaml).toHaveValue(draft);
  await expect(pg.figure("billing", "acked")).toHaveText("4");
  await pg.button("Undo").click();
  await expect(pg.yaml).toHaveValue(FOUR);

  await pg.yaml.fill(FOUR.replace("count: 4", "count: 9"));
  await expect(pg.figure("billing", "acked")).toHaveText("9");
  await expect(page.locator("#pg-problems")).toBeEmpty();
});

test("a field refuses a bad value, and names the broker's own setting", async ({ page, site }) => {
  const pg = await Playground.open(page, site, linkTo(FOUR));
  const timeout = pg.field("groups.1.ack_timeout");
  await expect(timeout).toHaveAttribute("placeholder", "30s");
  await expect(timeout).toHaveAccessibleDescription("VisibilityTimeout");
  await timeout.fill("soon");
  await timeout.press("Enter");
  await expect(timeout).toHaveAccessibleDescription(/"soon"/);
  await expect(pg.yaml).toHaveValue(FOUR);
  await pg.enter("groups.1.ack_timeout", "1m");
  await expect(timeout).not.toHaveAttribute("aria-invalid");
  await expect(timeout).toBeFocused();
  await pg.field("broker").selectOption("kafka");
  await expect(timeout).toHaveAccessibleDescription("max.poll.interval.ms default 5m");
});

test("the switch goes between broken and fixed", async ({ page, site }) => {
  const pg = await Playground.open(page, site, "#symptom=handled-twice");
  await expect(pg.button("Handled twice")).toHaveAttribute("aria-expanded", "true");
  await pg.button("Fixed").click();
  await expect(pg.figure("billing", "duplicates")).toHaveText("0");
  await pg.button("Broken").click();
  await expect(pg.figure("billing", "duplicates")).toHaveText("12");
});

test("a scenario file opens, and one with a fault goes to the YAML view", async ({ page, site }) => {
  const pg = await Playground.open(page, site);
  const choose = (text: string) =>
    page.locator("#pg-file").setInputFiles({ name: "mine.yaml", mimeType: "text/yaml", buffer: Buffer.from(text) });
  await choose(`\ufeff${FOUR.replaceAll("\n", "\r\n")}`);
  await expect(pg.figure("billing", "acked")).toHaveText("4");
  await choose(FOUR.replace("2s", "2 parsecs"));
  await expect(page.locator("#pg-problems")).toContainText("Line 6");
});

test("play, step and crash a worker at the playhead, by keyboard", async ({ page, site }) => {
  const pg = await Playground.open(page, site, linkTo(FOUR));
  const clock = page.locator("#pg-clock");
  await expect(clock).not.toHaveText(/^0\.00/);
  await page.getByLabel("Playhead", { exact: true }).press("Home");
  await expect(pg.button("Play")).toBeVisible();
  await expect(clock).toHaveText("0.00 of 8.00 s");
  for (const _ of [1, 2, 3]) await pg.button("Step forward").press("Enter");
  await expect(clock).toHaveText("3.00 of 8.00 s");
  await expect(pg.part("stage").locator(".flow-workers [data-message]")).toHaveText("2");

  // Message 2 stays hidden until 30 s after it was received at 2 s, and then takes 2 s.
  await pg.button("Crash").press("Enter");
  await expect(pg.yaml).toHaveValue(/\{at: 3s, crash: billing\/1, for: 5s\}/);
  await expect(clock).toHaveText("3.0 of 34.0 s");
  await expect(pg.part("stage")).toContainText("crashed");
  await expect(pg.part("life")).toContainText("interrupted on worker 1");
  await pg.button("Add a worker").press("Enter");
  await expect(pg.part("stage").locator(".flow-workers > li")).toHaveCount(2);

  await page.getByRole("tab", { name: "Run" }).press("End");
  await expect(page.getByRole("tab", { name: "Audit" })).toBeFocused();
  await expect(pg.part("audit")).toContainText("A poison message");
});

test("a sweep charts one metric against one setting", async ({ page, site }) => {
  const pg = await Playground.open(page, site, linkTo(FOUR));
  await pg.tab("Sweep");
  await expect(pg.field("values")).toHaveValue("1, 2, 4, 8, 16");
  await pg.field("figure").selectOption("elapsed_ms");
  await pg.field("values").fill("1, 2");
  await pg.field("values").press("Enter");
  // One worker takes 4 × 2 s. Two keep up, and finish 2 s after the last message at 3 s.
  await expect(pg.part("sweep").locator("tbody td:nth-child(2)")).toHaveText(["8 s", "5 s"]);
  await pg.button("Use 2").click();
  await expect(pg.field("groups.1.workers")).toHaveValue("2");
});
