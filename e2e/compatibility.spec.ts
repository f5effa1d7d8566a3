// What people stored with the release at 5bed6f5 opens whole today. See compat/README.md.

import { cpSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import stored from "../compat/testdata/stored.json" with { type: "json" };
import { expect, repository } from "./harness";
import { Playground } from "./playground/page";
import { test } from "./project";

test("released share links open, with their changes", async ({ page, site }) => {
  for (const link of stored.links) {
    await page.goto("about:blank");
    const playground = await Playground.open(page, site, link.fragment);
    await expect(playground.figure(link.group, "deliveries")).toHaveText(link.deliveries);
  }
});

test("a tab's saved work opens, with its history", async ({ page, site }) => {
  await page.addInitScript((work) => sessionStorage.setItem("brokerlab.playground", work), stored.tab.work);
  const playground = await Playground.open(page, site, stored.tab.fragment);
  await expect(playground.figure("billing", "acked")).toHaveText("7");
  await playground.button("Undo").click();
  await expect(playground.figure("billing", "acked")).toHaveText("4");
});

test("the last visit's scenario opens", async ({ page, site }) => {
  await page.addInitScript((source) => localStorage.setItem("brokerlab.scenario", source), stored.lastVisit);
  const playground = await Playground.open(page, site);
  await expect(playground.figure("billing", "acked")).toHaveText("7");
});

test("a team's copies of the released templates run today's scripts", async ({ page, project }) => {
  cpSync(join(repository, "compat/testdata/team"), project.dir, { recursive: true });
  const dir = project.build();
  const site = { dir, url: (path: string) => `${pathToFileURL(dir)}/${path}` };
  const playground = await Playground.open(page, site, stored.tab.fragment);
  await playground.enter("groups.1.name", "orders");
  await expect(playground.figure("orders", "acked")).toHaveText("7");

  await page.goto(site.url("guides/syntax.html"));
  const demo = page.locator("broker-sim").first();
  await demo.scrollIntoViewIfNeeded();
  await expect(demo).toHaveAttribute("data-state", "live");
});
