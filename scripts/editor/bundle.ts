import { build } from "esbuild";
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { engines } from "../../package.json";
import { ROOT } from "../lib/paths";

const DRIVER_MANIFEST = {
  name: "driver",
  publisher: "premerge-tests",
  version: "0.0.0",
  engines: { vscode: engines.vscode },
  main: "extension.js",
  extensionKind: ["workspace"],
  activationEvents: ["onStartupFinished"],
  capabilities: { untrustedWorkspaces: { supported: true } },
};

const DRIVER_MAIN = "exports.activate = () => void require(process.env.PREMERGE_DRIVER_TASK).run();\n";

// Helpers find their files through __dirname, which would otherwise be the bundle's folder.
const keepDirname = {
  name: "keep-dirname",
  setup(plugin) {
    plugin.onLoad({ filter: /\.ts$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replaceAll(/\b__dirname\b/g, () => JSON.stringify(dirname(path))),
      loader: "ts",
    }));
  },
};

/**
 * Writes the extension that runs a task in the extension host, and returns the task's bundle. `task` is the source of
 * a function. The folder must lie inside the project, where the bundle finds node_modules.
 */
export async function writeDriver(folder, task) {
  const outfile = join(folder, "task.js");
  const contents = `import { drive } from "./test/editor/support/driver"; export const run = () => drive(${task});`;
  await build({
    stdin: { contents, resolveDir: ROOT },
    outfile,
    bundle: true,
    platform: "node",
    packages: "external",
    supported: { "dynamic-import": false },
    sourcemap: true,
    logLevel: "silent",
    plugins: [keepDirname],
  });
  writeFileSync(join(folder, "package.json"), JSON.stringify(DRIVER_MANIFEST));
  writeFileSync(join(folder, "extension.js"), DRIVER_MAIN);
  return outfile;
}
