import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { test } from "@playwright/test";
import { serve, siteDir } from "../../e2e/harness";
import { chromiumLaunchOptions } from "../../e2e/harness/browsers";
import { ROUNDS, sideBySide } from "./sides";

interface Report {
  categories: Record<string, { title: string; score: number; auditRefs: { id: string; weight: number }[] }>;
  audits: Record<string, { score: number | null; displayValue?: string; numericValue?: number }>;
}

async function lighthouse(url: string, ...more: string[]): Promise<Report> {
  const { executablePath, args } = chromiumLaunchOptions();
  // Chromium refuses to start as root with its sandbox on.
  const flags = ["--headless", ...args, ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])];
  const { stdout } = await promisify(execFile)(
    join(import.meta.dirname, "node_modules/.bin/lighthouse"),
    [url, ...more, "--quiet", "--output=json", "--no-enable-error-reporting", `--chrome-flags=${flags.join(" ")}`],
    { env: { ...process.env, CHROME_PATH: executablePath }, maxBuffer: 1 << 27 },
  );
  return JSON.parse(stdout);
}

for (const path of ["index.html", "guides/retries.html"]) {
  test(`Lighthouse's blocking time on ${path}, as a phone`, () =>
    sideBySide(ROUNDS, async (host) => {
      const { audits } = await lighthouse(host.url + path, "--only-categories=performance");
      return { ms: audits["total-blocking-time"]?.numericValue ?? Number.NaN };
    }));

  test(`Lighthouse's scores on ${path}, as a phone`, async () => {
    const host = await serve(siteDir(), { gzip: true });
    const { categories, audits } = await lighthouse(host.url + path).finally(() => host.close());
    for (const { title, score, auditRefs } of Object.values(categories)) {
      const short = auditRefs.filter(({ id, weight }) => weight > 0 && (audits[id]?.score ?? 1) < 0.95);
      const causes = short.map(({ id }) => ` ${id} ${audits[id]?.displayValue ?? ""}`.trimEnd());
      console.log(`${title}: ${Math.round(score * 100)}${causes.join(";")}`);
    }
  });
}
