import { pathToFileURL } from "node:url";
import { expect, expectAccessible, expectFitsPhone } from "./harness";
import { test } from "./project";

/** The second of two workers dies for good at 1.5 s, halfway through the second of two messages. */
const CRASH = `broker: sqs
producers: [{count: 2, rate: 1/s}]
groups: [{name: billing, workers: 2, handler: {time: 1.2s}}]
events: [{at: 1.5s, crash: billing/2}]
`;

const PAGE = `# A crash

\`\`\`sim
scenario: crash
view: side-by-side
brokers: [sqs, {broker: rabbitmq, label: auto-ack, set: [groups.billing.ack=auto]}]
controls: [{path: events.1.at, label: Crash at, values: [1.5s, 10s]}]
\`\`\`
`;

test("one failure plays on two brokers, on one clock", async ({ page, project }) => {
  project.save("content/scenarios/crash.yaml", CRASH);
  project.save("content/crash.md", PAGE);
  await page.goto(`${pathToFileURL(project.build())}/crash.html`);
  const demo = page.locator("broker-sim");
  const sentences = demo.locator(".side-sentence");
  await expect(sentences).toContainText(["acked 2", "1 acked and 1 lost"]);
  await expect(demo).toHaveAttribute("data-state", "live");

  await demo.getByLabel("Time in the run").press("Home");
  await expect(demo.getByRole("button", { name: "Play" })).toBeVisible();
  await expect(demo.locator("[data-part=clock]")).toHaveText(/^0\sms of 32\.2\ss/);
  await expect(demo.locator(".side-counts")).toContainText([/^0 acked/, /^0 acked/]);
  await expectAccessible(page);
  await expectFitsPhone(page);

  await demo.getByLabel("Crash at").selectOption("10s");
  await expect(sentences).toContainText(["acked 2", "acked 2"]);
});
