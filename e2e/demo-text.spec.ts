// A demo must agree with the page around it, wherever the reader puts its controls.

import type { Locator, Page } from "@playwright/test";
import { expect, type Site, test } from "./harness";

async function open(page: Page, site: Site, path: string, control: string): Promise<Locator> {
  await page.goto(site.url(path));
  const demo = page.locator(`broker-sim:has([name="${control}"])`).first();
  await demo.scrollIntoViewIfNeeded();
  await expect(demo).toHaveAttribute("data-state", "live");
  return demo;
}

const findings = (demo: Locator) => demo.locator("[data-part=findings]");

test("the dead-letter demo keeps to each broker's own limit", async ({ page, site }) => {
  const demo = await open(page, site, "guides/dead-letters.html", "groups.billing.dead_letter");
  const limit = demo.getByLabel("Delivery limit");
  await demo.getByLabel("Broker").selectOption("sqs");
  await limit.press("End");
  await limit.press("ArrowLeft");
  await expect(demo.locator(".time-row", { hasText: "poison" })).toContainText("dead-lettered, 10 runs");

  await demo.getByLabel("Dead letters").selectOption("false");
  await expect(findings(demo)).toContainText("only if your code gives up then");
  await expect(findings(demo)).not.toContainText("maxReceiveCount allows");

  await demo.getByLabel("Broker").selectOption("kafka-share");
  await limit.press("End");
  await expect(findings(demo)).toContainText("group.share.delivery.count.limit is at most 10");
});

test("a wait queue leaves nothing to redrive", async ({ page, site }) => {
  const demo = await open(page, site, "guides/retries.html", "groups.wait.ttl");
  await expect(findings(demo)).toContainText("There is nothing to redrive");
  await expect(findings(demo)).not.toContainText("Alert on that queue");
});

test("Redis Pub/Sub loses copies, and a binding is not labelled with its command", async ({ page, site }) => {
  const retry = await open(page, site, "index.html", "groups.billing.max_deliveries");
  await retry.getByLabel("Broker").selectOption("redis-pubsub");
  await expect(findings(retry)).toContainText("copies (each worker gets its own) were lost");

  const fanOut = await open(page, site, "index.html", "producers.1.subject");
  await fanOut.getByLabel("Broker").selectOption("redis-pubsub");
  await expect(fanOut.locator("[data-part=sentence]")).toContainText("600 copies");
  await expect(fanOut.locator(".sim-controls")).not.toContainText("PSUBSCRIBE");
});
