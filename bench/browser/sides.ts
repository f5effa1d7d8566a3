// The two sites that the benchmarks compare: this one, and the release. RELEASED may name a folder that holds
// the release's built site. Otherwise bench/released builds its command, and that builds the site.

import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { repository, serve, siteDir } from "../../e2e/harness";
import type { Host } from "../../e2e/harness/server";

export const ROUNDS = Number(process.env.ROUNDS || 7);

function releasedSite(): string {
  if (process.env.RELEASED) return resolve(repository, process.env.RELEASED);
  const source = execFileSync(join(repository, "bench/released"), { encoding: "utf8" }).trim();
  const site = join(source, "site");
  if (!existsSync(join(site, "index.html"))) execFileSync(join(source, "brokerlab"), ["build", source, "--out", site]);
  return site;
}

/**
 * Measures the two sites in turn, over HTTP with gzip, and prints each one's lowest value of every figure.
 * Whatever else the machine does can only add to a time, so the lowest is the steadiest.
 */
export async function sideBySide(rounds: number, measure: (host: Host) => Promise<Record<string, number>>) {
  const hosts = [await serve(siteDir(), { gzip: true }), await serve(releasedSite(), { gzip: true })];
  const best = new Map<string, number[]>();
  try {
    for (let round = 0; round < rounds; round++) {
      for (const [side, host] of hosts.entries()) {
        for (const [name, value] of Object.entries(await measure(host))) {
          const pair = best.get(name) ?? [];
          pair[side] = Math.min(pair[side] ?? value, value);
          best.set(name, pair);
        }
      }
    }
  } finally {
    await Promise.all(hosts.map((host) => host.close()));
  }
  for (const [name, [now = 0, released = 0]] of best) {
    const ratio = released > 0 ? (now / released).toFixed(2) : "none";
    console.log(`${name}, best of ${rounds}: ${now.toFixed(1)}, released ${released.toFixed(1)}; ratio ${ratio}`);
  }
}
