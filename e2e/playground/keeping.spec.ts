// Nothing that the reader types is lost, and no result that is out of date looks current.

import { expect, test } from "../harness";
import { holdModule } from "../harness/weight";
import { linkTo, Playground } from "./page";

/** Each message is hidden for 5 s and takes 7 s, so each is handled twice. */
const TWICE = `broker: sqs
producers: [{count: 3, rate: 3/min}]
groups:
  - {name: billing, workers: 2, ack_timeout: 5s, handler: {time: 7s}}
  - {name: audit, workers: 2, ack_timeout: 5s, handler: {time: 7s}}
`;

test("unfinished YAML survives a fix, and Undo and Redo pass through it", async ({ page, site }) => {
  const pg = await Playground.open(page, site, linkTo(TWICE));
  await pg.tab("YAML");
  const draft = `${TWICE}evnts: [`;
  await pg.yaml.fill(draft);
  await expect(page.locator("#pg-edited")).toContainText("last run that worked");
  await pg.share();
  await expect(page.locator("#pg-status")).toContainText("without your unfinished YAML");

  await pg.button(/^Fix /).first().click();
  await expect(pg.figure("billing", "duplicates")).toHaveText("0");
  await expect(page.locator("#pg-status")).toContainText("set aside");
  await pg.button("Undo").click();
  await expect(pg.yaml).toHaveValue(draft);
  await expect(page.locator("#pg-problems")).toContainText("Line");
  await pg.button("Undo").click();
  await expect(pg.yaml).toHaveValue(TWICE);
  await pg.button("Redo").click();
  await expect(pg.yaml).toHaveValue(draft);
  await pg.button("Redo").click();
  await expect(pg.figure("billing", "duplicates")).toHaveText("0");
});

test("a refused value stays in its field through other edits and a reload", async ({ page, site }) => {
  const pg = await Playground.open(page, site, linkTo(TWICE));
  const time = pg.field("groups.1.handler.time");
  await time.fill("90");
  await pg.enter("groups.1.workers", "3");
  await page.reload();
  await pg.started();
  await expect(time).toHaveValue("90");
  await expect(time).toHaveAttribute("aria-invalid", "true");
  await time.press("Escape");
  await expect(time).toHaveValue("7s");
  await expect(time).not.toHaveAttribute("aria-invalid");
});

test("an edited case says that its description is old, and Fixed keeps the reader's numbers", async ({
  page,
  site,
}) => {
  const pg = await Playground.open(page, site);
  await pg.enter("groups.1.handler.time", "9s");
  await expect(pg.part("description")).toContainText("Before it was edited");
  await expect(pg.button(/^Fix /).first()).toBeVisible();
  await pg.idle();
  await pg.button("Fixed").click();
  await expect(pg.figure("billing", "duplicates")).toHaveText("0");
  await expect(pg.field("groups.1.handler.time")).toHaveValue("9s");
});

test("a double click applies one fix, and Before survives New and Undo", async ({ page, site }) => {
  const pg = await Playground.open(page, site, linkTo(TWICE));
  await pg.button(/^Fix /).first().dblclick({ delay: 120 });
  await expect(pg.figure("billing", "duplicates")).toHaveText("0");
  await pg.idle();
  await expect(pg.figure("audit", "duplicates")).toHaveText("3");
  await pg.button("New").click();
  await expect(pg.part("findings")).toContainText("No findings");
  await pg.button("Undo").click();
  await pg.tab("Side by side");
  await page.getByLabel("Before and after").check();
  await expect(pg.part("comparison").getByRole("listitem").first()).toContainText("ack_timeout from 5s");
});

test("a link keeps the playhead and the charted group, and a crash shows at once", async ({ page, site }) => {
  const pg = await Playground.open(page, site, `${linkTo(TWICE)}&at=1234.6&group=audit`);
  await expect(page.locator("#pg-clock")).toHaveText(/^1\.2 of/);
  await expect(page.getByLabel("Group to chart")).toHaveValue("audit");
  await pg.button("Crash").click();
  await expect(pg.part("stage")).toContainText("crashed");
  expect(await pg.share()).toMatch(/group=audit&at=1234\.6/);
});

test("a sweep follows a renamed group", async ({ page, site }) => {
  const fields = "view=sweep&setting=groups.billing.workers&values=3,5&figure=billing.runs";
  const pg = await Playground.open(page, site, `${linkTo(TWICE)}&${fields}`);
  await pg.enter("groups.1.name", "invoices");
  await expect(pg.part("sweep")).toContainText("invoices: runs");
  await expect(pg.field("values")).toHaveValue("3,5");
  await expect(pg.field("setting")).toHaveValue("groups.invoices.workers");
});

test.describe("while the module downloads", () => {
  test.use({ transport: "http", serviceWorkers: "block" });

  test("the playground is already drawn, and keeps an edit", async ({ page, site }) => {
    const release = await holdModule(page);
    await page.goto(site.url("playground.html"));
    const pg = new Playground(page);
    await expect(pg.figure("billing", "duplicates")).toHaveText("12");
    await expect(page.getByRole("progressbar", { name: "Loading the simulator" })).toBeVisible();
    await pg.field("groups.1.ack_timeout").fill("1m");
    await pg.field("groups.1.ack_timeout").press("Enter");
    await expect(page.locator("#pg-verdict")).toHaveCSS("opacity", "0.4");
    release();
    await expect(pg.figure("billing", "duplicates")).toHaveText("0");
    await expect(page.locator("#pg-verdict")).toHaveCSS("opacity", "1");
  });

  test("a demo fades, its link follows the control, and Back keeps the control", async ({ page, site }) => {
    const release = await holdModule(page);
    await page.goto(site.url("index.html"));
    const demo = page.locator('broker-sim:has([name="producers.1.subject"])');
    await demo.getByLabel("Workers of eu-orders").fill("10");
    await expect(demo.locator("[data-part=picture]")).toHaveCSS("opacity", "0.4");
    await expect(demo.getByRole("progressbar")).toBeVisible();
    const link = demo.getByRole("link", { name: "Open in the playground" });
    await expect(link).toHaveAttribute("href", /workers%3D10/);
    release();
    await link.click();
    await expect(page.locator("#pg-verdict")).toContainText("10 workers took 10 each");
    await page.goBack();
    await demo.scrollIntoViewIfNeeded();
    await expect(demo.locator("[data-part=sentence]")).toContainText("10 workers took 10 each");
  });
});
