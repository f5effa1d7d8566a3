// Whole jobs that an engineer comes to the playground for.

import { brokerlab, expect, onEachTransport, test } from "../harness";
import { Playground } from "./page";

onEachTransport(() => {
  test("find why SQS handles messages twice, fix it and send the link", async ({ page, site, context }) => {
    await page.goto(site.url("index.html"));
    await page.getByRole("link", { name: "Handled twice", exact: true }).click();
    const pg = new Playground(page);
    await pg.started();
    await pg.button(/^SQS SQS hands a message out again/).click();

    // Twelve messages, each hidden for 5 s and handled in 7.
    await expect(pg.figure("billing", "duplicates")).toHaveText("12");
    await expect(pg.part("findings")).toContainText("VisibilityTimeout");
    await expect(pg.part("findings").getByRole("link")).toHaveAttribute("href", /^guides\/retries\.html#/);
    await expect(pg.part("life")).toContainText("times out on worker 1");
    await expect(pg.part("life")).toContainText("worker 2 succeeds again");

    await pg.button(/^Fix ack_timeout/).click();
    await expect(pg.figure("billing", "duplicates")).toHaveText("0");
    await expect(pg.part("findings")).toContainText("No findings");
    await pg.tab("Side by side");
    await page.getByLabel("Before and after").check();
    await expect(pg.part("comparison")).toContainText("groups.billing.ack_timeout from 5s to");

    const link = await pg.share();
    const colleague = await context.newPage();
    await colleague.goto(link);
    await expect(colleague.getByRole("row", { name: /^Duplicates/ })).toHaveText("Duplicates120 (differs)");
  });
});

test("compare Kafka and JetStream under a poison message", async ({ page, site }) => {
  const pg = await Playground.open(page, site);
  await pg.button("Stuck").click();
  await pg.button(/One bad record stops a Kafka partition/).click();
  await expect(pg.figure("billing", "held")).toHaveText("3");
  await pg.tab("Side by side");
  const picked = pg.part("brokers").locator(":checked:not([value=kafka])");
  await expect(picked).toHaveCount(2);
  await picked.first().click();
  await expect(picked).toHaveCount(1);
  await picked.first().click();
  await expect(pg.part("comparison")).toContainText("Pick two to four");
  await page.getByRole("checkbox", { name: "JetStream" }).check();

  // The third of five is poison. Kafka never gets past it, and JetStream holds back only that one.
  const row = (name: string) => pg.part("comparison").getByRole("row", { name: new RegExp(`^${name}`) });
  await expect(row("Metric").getByRole("columnheader")).toHaveText(["Metric", "Kafka", "JetStream"]);
  await expect(row("Acked").getByRole("cell")).toHaveText(["2", "4 (differs)"]);
  await expect(row("Still held").getByRole("cell")).toHaveText(["3", "1 (differs)"]);
  await expect(row("Copies").getByRole("cell")).toHaveText(["5", "5"]);
});

test("build three groups from blank, and get the same figures from the link and the command line", async ({
  page,
  site,
  context,
}) => {
  test.slow();
  const pg = await Playground.open(page, site);
  await pg.button("New").click();
  await expect(page.locator("#pg-title")).toHaveText("My system");
  await pg.field("broker").selectOption({ label: "RabbitMQ" });
  await page.locator("#pg-producers-1 > summary").click();
  await pg.enter("producers.1.subject", "orders.eu");
  await pg.button("Add producer").click();
  await pg.enter("producers.2.count", "40");
  await pg.enter("producers.2.subject", "orders.us");
  const groups = [
    ["billing", "orders.*", "140"],
    ["vat", "*.eu", "100"],
    ["customs", "#.us", "40"],
  ] as const;
  for (const [i, [name, filter]] of groups.entries()) {
    if (i > 0) await pg.button("Add group").click();
    await pg.enter(`groups.${i + 1}.name`, name);
    await pg.enter(`groups.${i + 1}.filter`, filter);
  }
  await pg.enter("groups.3.handler.time", "{exponential: 300ms}");
  for (const [name, , copies] of groups) await expect(pg.figure(name, "acked")).toHaveText(copies);

  const link = await pg.share();
  const colleague = new Playground(await context.newPage());
  await colleague.page.goto(link);
  await colleague.started();
  const printed = brokerlab(["run", "-", "--json"], await pg.download("Scenario, YAML"));
  expect(await colleague.download("Result, JSON")).toBe(printed);
  expect(await colleague.download("Metrics, CSV")).toMatch(/^group,elapsed_ms,.*\nbilling,.*\nvat,.*\ncustoms,.*\n$/);
});

const definitions = JSON.stringify(
  {
    rabbit_version: "4.2.0",
    users: [{ name: "operator", password_hash: "c2VjcmV0LWhhc2g", tags: ["administrator"] }],
    vhosts: [{ name: "shop" }, { name: "office" }],
    exchanges: [
      { name: "orders", vhost: "shop", type: "topic", durable: true },
      { name: "failed", vhost: "shop", type: "fanout", durable: true },
    ],
    queues: [
      {
        name: "billing",
        vhost: "shop",
        durable: true,
        arguments: { "x-queue-type": "quorum", "x-dead-letter-exchange": "failed" },
      },
      { name: "shipping", vhost: "shop", durable: true, arguments: {} },
      { name: "payroll", vhost: "office", durable: true, arguments: {} },
    ],
    bindings: ["billing", "shipping"].map((destination) => ({
      source: "orders",
      vhost: "shop",
      destination,
      destination_type: "queue",
      routing_key: "order.*",
    })),
  },
  null,
  2,
);

test("drop a topology, audit it and pick another virtual host", async ({ page, site }) => {
  const pg = await Playground.open(page, site);
  await pg.drop("definitions.json", definitions.slice(0, 400));
  await expect(page.locator("#pg-notice")).toContainText("definitions.json was not opened");

  await pg.drop("definitions.json", definitions);
  await expect(pg.figure("shipping", "lost")).toHaveText("0");
  await expect(page.locator("#pg-notice")).toBeHidden();
  await pg.button("Audit this file").click();
  const unbound = pg.part("audit").locator("[data-severity=serious]", { hasText: "failed" });
  await expect(unbound.first()).toContainText(/definitions\.json, line \d+/);

  // Nothing is bound to the dead-letter exchange, so the poison message is lost.
  await pg.button("Replay a poison message in billing").click();
  await expect(pg.figure("billing", "lost")).toHaveText("1");

  await page.getByLabel("Virtual host").selectOption("office");
  await expect(pg.figure("payroll", "lost")).toHaveText("0");
  const kept = await page.evaluate(() => JSON.stringify([{ ...localStorage }, { ...sessionStorage }]));
  expect(kept).toContain("payroll");
  expect(kept).not.toMatch(/c2VjcmV0|operator/);
});
