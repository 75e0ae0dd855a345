import { fork } from "node:child_process";
import { once } from "node:events";
import { arch, availableParallelism, cpus, loadavg, totalmem, type } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { formatTable, isMet } from "../bench/table";
import { ROOT, selectFiles } from "../lib/paths";

const FOLDER = join(ROOT, "scripts/bench");

export default async function bench(args) {
  const { positionals } = parseArgs({ args, allowPositionals: true });
  const machine = describeMachine();
  const rows = [];
  for (const { name, file } of selectFiles(FOLDER, ".bench.ts", positionals)) {
    console.error(`Measuring ${name}`);
    rows.push(...((await measure(file)) ?? [{ name: `${name} crashed`, value: NaN, unit: "" }]));
  }
  console.log(`\n${formatTable(rows)}\n\n${machine}`);
  return rows.every(isMet) ? 0 : 1;
}

async function measure(file) {
  const worker = fork(join(FOLDER, "worker.ts"), [file], { execArgv: ["--require", "tsx/cjs", "--expose-gc"] });
  let rows;
  worker.once("message", (message) => (rows = message));
  await once(worker, "close");
  return rows;
}

function describeMachine() {
  const hardware = `${cpus()[0]?.model.trim()}, ${availableParallelism()} cores, ${Math.round(totalmem() / 2 ** 30)} GiB`;
  return `${hardware}; ${type()} ${arch()}; Node ${process.versions.node}; load ${loadavg()[0].toFixed(1)} at the start`;
}
