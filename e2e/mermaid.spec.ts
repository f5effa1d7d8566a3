import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, repository, serve } from "./harness";
import { test } from "./project";

const BUNDLE = "node_modules/mermaid/dist/mermaid.min.js";
const PAGE =
  "# Flow\n\n```mermaid\ngraph LR\n  A[Orders] --> B[Billing]\n  style B fill:#00ff00\n```\n\n```mermaid\ngraph ?? (\n```\n";

test.use({ transport: "http", serviceWorkers: "block" });

// The harness fails the test on any console error, which a breach of the security policy is.
test("Mermaid draws a fence from disk and from a host, within the security policy", async ({ page, project }) => {
  project.save("content/guides/flow.md", PAGE);
  project.save(BUNDLE, readFileSync(join(repository, BUNDLE), "utf8"));
  const out = project.build();
  const host = await serve(out);
  for (const root of [`file://${out}/`, host.url]) {
    await page.goto(`${root}guides/flow.html`);
    const drawn = page.locator(".mermaid-diagram").first();
    const faulty = page.locator(".mermaid-diagram").last();
    await expect(drawn.locator("svg")).toContainText("Billing");
    await expect(drawn.locator(".node", { hasText: "Billing" }).locator("rect").first()).toHaveCSS(
      "fill",
      "rgb(0, 255, 0)",
    );
    await expect(drawn.locator("pre")).toBeHidden();
    await expect(faulty.getByRole("alert")).toContainText("Mermaid could not draw this diagram");
    await expect(faulty.locator("pre")).toBeVisible();
  }
  await host.close();
});
