import { spawn } from "node:child_process";
import { once } from "node:events";
import { binary, expect } from "./harness";
import { test as base } from "./project";

const longPage = (ending: string) => `# Long\n\n## Start\n\n${"A paragraph.\n\n".repeat(200)}${ending}\n`;

const test = base.extend<{ served: string }>({
  served: async ({ project, page }, use) => {
    project.save("content/guides/long.md", longPage("First ending."));
    const server = spawn(binary(), ["serve", project.dir, "--addr", "127.0.0.1:0"], { stdio: "pipe" });
    const ended = once(server, "exit");
    const [greeting] = await Promise.race([once(server.stdout, "data"), ended]);
    await use(/http:\S+/.exec(String(greeting))?.[0] ?? "");
    await page.close(); // or it would log the lost connection
    server.kill("SIGINT");
    expect((await ended)[0]).toBe(0);
  },
});

test.use({ transport: "http" });

test("a save reloads the page where the reader was", async ({ page, project, served }) => {
  await page.goto(`${served}guides/long.html#start`);
  await page.evaluate(() => scrollTo(0, 3000));
  for (const ending of ["Second ending.", "Third ending."]) {
    project.save("content/guides/long.md", longPage(ending));
    await expect(page.getByText(ending)).toBeAttached();
    await page.waitForLoadState();
    await expect.poll(() => page.evaluate(() => scrollY)).toBe(3000);
  }
});

test("a problem shows over the last good site until it is fixed", async ({ page, project, served }) => {
  await page.goto(`${served}guides/long.html`);
  project.save("content/guides/long.md", "# Long\n\nBroken: {{fact <b>.x}}\n");
  const overlay = page.getByRole("alert");
  await expect(overlay).toContainText('content/guides/long.md:3:9: unknown broker "<b>"');
  await page.reload();
  await expect(overlay).toBeVisible();
  await expect(page.getByText("First ending.")).toBeAttached();

  project.save("content/guides/long.md", "# Long\n\nFixed.\n");
  await expect(page.getByText("Fixed.")).toBeVisible();
  await expect(overlay).toHaveCount(0);
});
