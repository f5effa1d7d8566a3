// The Cloudflare Worker, under workerd on loopback. Unlike Wrangler, workerd
// alone has no telemetry and checks for no updates.

import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { copyFileSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { expect, test } from "@playwright/test";
import { brokerlab, repository, siteDir } from "./harness";

const scenario = readFileSync(join(repository, "content/scenarios/home-retry.yaml"), "utf8");

let scratch: string;
let workerd: ChildProcess | undefined;
let origin: string;

test.beforeAll(async () => {
  test.setTimeout(600_000);
  scratch = mkdtempSync(join(tmpdir(), "brokerlab-worker-"));
  execFileSync("go", ["run", "./deploy/dist", "-out", scratch, "-site", siteDir(), "worker"], { cwd: repository });
  const cwd = join(scratch, "worker");
  copyFileSync(join(repository, "e2e/worker/workerd.capnp"), join(cwd, "workerd.capnp"));
  workerd = spawn(join(repository, "node_modules/.bin/workerd"), ["serve", "workerd.capnp", "--control-fd=3"], {
    cwd,
    stdio: ["ignore", "inherit", "inherit", "pipe"],
  });
  for await (const line of createInterface(workerd.stdio[3] as Readable)) {
    origin = `http://127.0.0.1:${JSON.parse(line).port}`;
    return;
  }
  throw new Error("workerd ended before it listened");
});

test.afterAll(() => {
  workerd?.kill();
  rmSync(scratch, { recursive: true, force: true });
});

const post = (body: string | Uint8Array<ArrayBuffer>, query = "") =>
  fetch(`${origin}/api/run${query}`, { method: "POST", body });

test("it serves the site, and its 404 page at any depth", async () => {
  for (const [path, status, file] of [
    ["/", 200, "index.html"],
    ["/guides/", 200, "guides/index.html"],
    ["/guides/retries.html", 200, "guides/retries.html"],
    ["/no/such/page", 404, "404.html"],
  ] as const) {
    const response = await fetch(origin + path);
    expect(response.status, path).toBe(status);
    expect(await response.text(), path).toBe(readFileSync(join(siteDir(), file), "utf8"));
  }
});

test("it answers as the command does", async () => {
  for (const [query, flags] of [
    ["", []],
    ["?broker=nsq&seed=7&set=groups.billing.workers=9", ["--broker=nsq", "--seed=7", "--set=groups.billing.workers=9"]],
  ] as const) {
    const source = scenario.replace(/^expect:[\s\S]*/m, "");
    const response = await post(source, query);
    expect(response.headers.get("Content-Type")).toBe("application/json");
    expect(await response.json()).toEqual(JSON.parse(brokerlab(["run", "-", "--json", ...flags], source)));
  }
});

test("a run stops at the limit on events, and the next is unharmed", async () => {
  for (const groups of [1, 1000]) {
    const names = Array.from({ length: groups }, (_, i) => `{name: g${i}, handler: {time: 1s}}`);
    const result = await (await post(`broker: sns\nproducers: [{count: 100000000}]\ngroups: [${names}]`)).json();
    expect(result.drained).toBe(false);
    expect(result.published * groups).toBeLessThanOrEqual(201_000);
  }
  expect((await (await post(scenario)).json()).groups[0].dead_lettered).toBe(1);
});

test("it refuses what it cannot run, and says why", async () => {
  for (const [request, status, says] of [
    [() => post("broker: sqs\ngrups: []"), 400, '"line":2'],
    [() => post(scenario, "?sead=1"), 400, "sead"],
    [() => post(new Uint8Array([0xff, 0xfe, 0x61])), 400, "UTF-8"],
    [() => post("{broker: sqs, producers: [{keys: {count: 10000000, skew: 1}}], groups: [{name: g}]}"), 400, "40 MiB"],
    [() => post("{broker: kafka, producers: [{count: 1}], groups: [{name: g, workers: 100000}]}"), 400, "40 MiB"],
    [() => fetch(`${origin}/api/run`), 405, "POST"],
    [() => post(scenario.padEnd(64 * 1024)), 200, "billing"],
    [() => post(scenario.padEnd(64 * 1024 + 1)), 413, "64 KiB"],
  ] as const) {
    const response = await request();
    expect([response.status, await response.text()]).toEqual([status, expect.stringContaining(says)]);
  }
});
