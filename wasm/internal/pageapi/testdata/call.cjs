// node call.cjs DIR: makes the calls of DIR/calls.json in DIR/sim.wasm, and prints each reply on a line.
const { readFileSync } = require("node:fs");
const { join } = require("node:path");

const dir = process.argv[2];
require(join(dir, "wasm_exec.js"));
const go = new Go();
go.run(new WebAssembly.Instance(new WebAssembly.Module(readFileSync(join(dir, "sim.wasm"))), go.importObject));
for (const { op, request } of JSON.parse(readFileSync(join(dir, "calls.json"), "utf8"))) {
  console.log(brokerlabCall(op, request));
}
