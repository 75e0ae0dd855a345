import { execFile } from "node:child_process";
import { resolve } from "node:path";

export const CLI_PATH = resolve(__dirname, "../../dist/cli.js");

/** Runs the built command line in a folder. It is asynchronous so that stand-in servers can answer meanwhile. */
export function premerge(directory, args, env = {}, input = "") {
  return new Promise((done) => {
    const options = { env: { ...process.env, ...env }, maxBuffer: 2 ** 28 };
    const child = execFile(process.execPath, [CLI_PATH, "-C", directory, ...args], options, (_error, stdout, stderr) =>
      done({ code: child.exitCode, stdout, stderr }),
    );
    child.stdin.end(input);
  });
}
