// Runs on a fresh clone, so it imports nothing from node_modules until that is installed.
import { spawnSync } from "node:child_process";
import { existsSync, lstatSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** Installs what is missing, builds, and hands the arguments to the default export of a script in `scripts/commands`. */
export async function runCommand(name) {
  process.chdir(ROOT);
  if (!installDependencies() || !run("npm run --silent build")) {
    if (name.startsWith("test")) console.log("\n0 passed, 1 failed");
    process.exit(2);
  }
  const { register } = await import("tsx/cjs/api");
  register();
  const require = createRequire(import.meta.url);
  const { describeFailure } = require("./failure.ts");
  try {
    process.exitCode = await require(`../commands/${name}.ts`).default(process.argv.slice(2));
  } catch (error) {
    console.error(describeFailure(error));
    process.exitCode = 2;
  }
  // A stand-in server that was left listening must not keep the command alive.
  process.stdout.write("", () => process.exit());
}

function installDependencies() {
  if (matchesLockfile()) return true;
  if (lstatSync("node_modules", { throwIfNoEntry: false })?.isSymbolicLink()) {
    console.warn("node_modules differs from package-lock.json, but it links to another checkout. Run npm ci there.");
    return true;
  }
  console.log("Installing the npm packages");
  return run("npm ci --include=dev --no-audit --no-fund --loglevel=error");
}

function matchesLockfile() {
  const record = join("node_modules", ".package-lock.json");
  if (!existsSync(record)) return false;
  const [wanted, installed] = ["package-lock.json", record].map((file) => JSON.parse(readFileSync(file)).packages);
  return Object.entries(wanted).every(
    ([path, { version, optional }]) =>
      path === "" || (installed[path] ? installed[path].version === version : optional),
  );
}

function run(command) {
  const succeeded = spawnSync(command, { shell: true, stdio: "inherit" }).status === 0;
  if (!succeeded) console.error(`Stopped because \`${command}\` failed.`);
  return succeeded;
}
