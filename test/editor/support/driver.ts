// The harness's end inside the extension host. It talks to scripts/editor/launcher.ts in lines of JSON.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { SourceMap } from "node:module";
import { connect } from "node:net";
import { dirname, resolve } from "node:path";
import { createInterface } from "node:readline";
import { format, stripVTControlCharacters } from "node:util";
import { attachToWindow } from "./page";

let launcher;
const send = (message) => launcher.write(`${JSON.stringify(message)}\n`);

/** Prints in the terminal that runs the tests, which `console.log` does not reach from the extension host. */
export function print(...values) {
  send({ print: format(...values) });
}

export async function drive(task) {
  launcher = connect(Number(process.env.PREMERGE_DRIVER_PORT), "127.0.0.1");
  try {
    const [debuggingAddress] = await once(createInterface({ input: launcher }), "line");
    await attachToWindow(debuggingAddress);
    send({ result: (await task()) ?? null });
  } catch (error) {
    send({ error: describeError(error) });
  }
}

/** The message, and the frames that lie in our own files, at their lines in the source. */
export function describeError(error) {
  const map = new SourceMap(JSON.parse(readFileSync(`${__filename}.map`, "utf8")));
  const frames = [...String(error?.stack).matchAll(/task\.js:(\d+):(\d+)/g)].flatMap(([, line, column]) => {
    const { originalSource, originalLine } = map.findEntry(line - 1, column - 1);
    return originalSource?.endsWith(".ts")
      ? [`  at ${resolve(dirname(__filename), originalSource)}:${originalLine + 1}`]
      : [];
  });
  return [stripVTControlCharacters(String(error)), ...frames].join("\n");
}
