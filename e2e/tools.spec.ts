import type { Page } from "@playwright/test";
import { expect, onEachTransport, test } from "./harness";

const verdict = (page: Page) => page.locator(".tool-verdict");
const field = (page: Page, label: string) => page.locator("broker-tool").getByLabel(label, { exact: true });
const row = (page: Page, name: string) =>
  page.getByRole("row").filter({ has: page.getByRole("rowheader", { name, exact: true }) });

onEachTransport(() => {
  test("capacity keeps its state in the URL", async ({ page, site }) => {
    await page.goto(site.url("tools/capacity.html"));
    await expect(verdict(page)).toContainText(/90% busy.* 9 in the system.* 1\sms/);
    await field(page, "Messages arrive at").fill("9,900/s");
    await expect(verdict(page)).toContainText(/99% busy.* 99 in the system.* 10\sms/);

    await page.reload();
    await expect(verdict(page)).toContainText("99 in the system");
    await expect(field(page, "Messages arrive at")).toHaveValue("9,900/s");
    await page.getByRole("button", { name: "Reset" }).click();
    await expect(verdict(page)).toContainText("90% busy");
    await expect(page).toHaveURL(site.url("tools/capacity.html"));
  });
});

test("cost follows an edited price", async ({ page, site }) => {
  await page.goto(site.url("tools/cost.html"));
  await page.getByText("Edit the prices").click();
  await field(page, "SQS, $").fill("0.80");
  await expect(verdict(page)).toContainText(/\$71\.20 .* \$6\.40/);
  await field(page, "SQS, $").fill("0.4");
  await expect(verdict(page)).toContainText(/\$35\.60 .* \$3\.20/);
});

test("the partition count marks a bad value, and recovers", async ({ page, site }) => {
  await page.goto(site.url("tools/partition-count.html#tool=partition-count&throughput=200"));
  await expect(verdict(page)).toContainText("20 partitions, or 24 to 30");
  const throughput = field(page, "Peak throughput, MB/s");
  await throughput.fill("lots");
  await expect(throughput).toHaveAttribute("aria-invalid", "true");
  await expect(throughput).toHaveAccessibleDescription(/write a number/i);
  await throughput.fill("100");
  await expect(verdict(page)).toContainText("10 partitions, or 12 to 15");
  await expect(page.locator("broker-tool").getByRole("alert")).toBeHidden();
});

test("keys land where Kafka's own tests put them, and stay text", async ({ page, site }) => {
  const keys = encodeURIComponent("a-little-bit-long-string\na-little-bit-longer-string\n<img src=x>");
  await page.goto(site.url(`tools/key-to-partition.html#tool=key-to-partition&keys=${keys}`));
  await expect(row(page, "a-little-bit-long-string").getByRole("cell")).toHaveText(["2", "8", "moves"]);
  await expect(row(page, "a-little-bit-longer-string").getByRole("cell")).toHaveText(["5", "11", "moves"]);
  await expect(row(page, "<img src=x>")).toBeVisible();
});

test("the filter tester speaks each broker's language", async ({ page, site }) => {
  await page.goto(site.url("tools/filter-tester.html"));
  await field(page, "Broker").selectOption("nats");
  await expect(field(page, "Filter")).toHaveValue("orders.>");
  await expect(verdict(page)).toContainText("It matches. On NATS");
  await field(page, "Filter").fill("orders.#");
  await expect(verdict(page)).toContainText("No match");
  await expect(row(page, "RabbitMQ")).toContainText("matches");
});

test("the retry schedule is held against the broker's limits", async ({ page, site }) => {
  await page.goto(site.url("tools/retry-schedule.html"));
  await field(page, "Tries in all").fill("4");
  await expect(verdict(page)).toContainText(/70\ss in all\. On SQS that fits/);
  await field(page, "Longest wait").fill("unlimited");
  await field(page, "First wait").fill("4h");
  await expect(verdict(page)).toContainText("does not fit");
});

test("the translator names the other broker's setting", async ({ page, site }) => {
  await page.goto(site.url("tools/translator.html"));
  await field(page, "I must use").selectOption("jetstream");
  await expect(row(page, "ack timeout")).toContainText(/max\.poll\.interval\.ms.*AckWait/);
});

test("the chooser rules a broker out, by keyboard", async ({ page, site }) => {
  await page.goto(site.url("tools/chooser.html"));
  await page.getByRole("radiogroup", { name: "Replays old messages" }).getByRole("radio", { checked: true }).focus();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  await expect(page.getByRole("table", { name: "Ruled out" })).toContainText(/SQS\s*no\s*Replays old messages/);
  await expect(page).toHaveURL(/replay=must/);
});

test.describe("without JavaScript", () => {
  test.use({ javaScriptEnabled: false });
  test("a tool shows its first answer", async ({ page, site }) => {
    await page.goto(site.url("tools/cost.html"));
    await expect(verdict(page)).toContainText(/\$35\.60 .* \$3\.20/);
  });
});

test("a field in error leaves no answer in view", async ({ page, site }) => {
  await page.goto(site.url("tools/capacity.html"));
  await field(page, "Messages arrive at").fill("200");
  await field(page, "Handler time").fill("0,25 s");
  await expect(field(page, "Handler time")).toHaveAccessibleDescription(/decimal comma/);
  await expect(verdict(page)).toBeHidden();
  await field(page, "Handler time").fill("250 ms");
  await expect(verdict(page)).toContainText("at least 51 workers");
  await expect(verdict(page)).toBeVisible();
});

test("a tool's values outlast a heading's link and a reload", async ({ page, site }) => {
  await page.goto(site.url("tools/partition-count.html"));
  await field(page, "Peak throughput, MB/s").fill("0.2 GB/s");
  await expect(verdict(page)).toContainText("20 partitions");
  await page.locator("main h2 a").first().click();
  await expect(page).not.toHaveURL(/throughput/);
  await page.reload();
  await expect(field(page, "Peak throughput, MB/s")).toHaveValue("0.2 GB/s");
  await expect(verdict(page)).toContainText("20 partitions");
});

test("numbers read as people type them, and an ambiguous one is named", async ({ page, site }) => {
  await page.goto(site.url("tools/cost.html"));
  const messages = field(page, "Messages a day");
  // Two million a day are 180 million requests, of which one million are free.
  for (const typed of ["2M", "2 million", "2 000 000"]) {
    await messages.fill("9.000");
    await expect(messages).toHaveAccessibleDescription(/9,?000/);
    await expect(verdict(page)).toBeHidden();
    await messages.fill(typed);
    await expect(verdict(page).filter({ visible: true })).toContainText("$71.60 on SQS");
  }
  await field(page, "Service").selectOption("kafka");
  await expect(verdict(page)).toContainText("on hosted Kafka");
});

test("a spreadsheet's column of 2,000 keys can be pasted", async ({ page, site }) => {
  await page.goto(site.url("tools/key-to-partition.html"));
  const keys = Array.from({ length: 2000 }, () => `${crypto.randomUUID()}\t17`);
  // A paste is one input event, where fill() would make one for each line.
  await page.locator("broker-tool textarea").evaluate(
    (area: HTMLTextAreaElement, text) => {
      area.value = text;
      area.dispatchEvent(new Event("input", { bubbles: true }));
    },
    [...keys, keys[0]].join("\n"),
  );
  await expect(verdict(page)).toContainText("2,000 keys");
});

test("the chooser opens with no must, and warns of a documented cap", async ({ page, site }) => {
  await page.goto(site.url("tools/chooser.html"));
  await expect(page.getByRole("radio", { name: "Must", checked: true })).toHaveCount(0);
  await field(page, "Messages at the peak").fill("9k");
  await expect(verdict(page)).toContainText(/limit on throughput of.*SQS FIFO/);
});
