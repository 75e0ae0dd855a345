// Every bug is written into the code at once, each behind a switch, so that nothing is built again between runs.
// A switch reads which bug is on from a file, and notes in another that it was reached. Unlike a variable of the
// environment, that also holds in any process which a test starts. A module that has outlived an earlier job
// also notes the site's negative. A kept runner numbers a file's tests from 1, and the note says which one is running.
import type { Site, Span } from "./model";

/** The absolute paths of those two files. */
export interface SwitchFiles {
  active: string;
  reached: string;
}

export const PYTHON_SWITCH = "premerge_switch";

export const withEdit = (text: string, { start, end }: Span, { edit, code }: Site) =>
  text.slice(start, edit.start) + code + text.slice(edit.end, end);

type Choose = (site: Site, mutated: string, original: string) => string;

/** A span's text with its switches. `sites` lie inside it, and an outer one comes before those that it holds. */
function switched(text: string, span: Span, sites: readonly Site[], choose: Choose): string {
  let [result, at] = ["", span.start];
  for (const [index, site] of sites.entries()) {
    const { start, end } = site.expression;
    if (start < at) continue;
    const inner = sites.slice(index + 1).filter(({ expression }) => expression.start < end);
    const original = switched(text, site.expression, inner, choose);
    result += text.slice(at, start) + choose(site, withEdit(text, site.expression, site), original);
    at = end;
  }
  return result + text.slice(at, span.end);
}

function withSwitches(text: string, sites: readonly Site[], choose: Choose): string {
  const ordered = sites.toSorted(({ expression: a }, { expression: b }) => a.start - b.start || b.end - a.end);
  return switched(text, { start: 0, end: text.length }, ordered, choose);
}

export const switchedPython = (text: string, sites: readonly Site[]) =>
  withSwitches(
    text,
    sites,
    ({ id }, mutated, original) => `((${mutated}) if __import__("${PYTHON_SWITCH}").on(${id}) else (${original}))`,
  );

export function switchedJavaScript(path: string, text: string, sites: readonly Site[], files: SwitchFiles): string {
  // Without semicolons, a statement that opens with a parenthesis would call the one before it.
  const code = withSwitches(
    text,
    sites,
    ({ id, startsStatement }, mutated, original) =>
      `${startsStatement ? "void 0, " : ""}(__premerge(${id}) ? (${mutated}) : (${original}))`,
  );
  // A switch hides from the type checker what a condition tells it.
  const unchecked = /\.[cm]?tsx?$/.test(path) ? code.replace(/^(?:#!.*\n)?/, "$&// @ts-nocheck\n") : code;
  return `${unchecked}
;function __premerge(id) {
  var state = __premerge.state, host = globalThis.process;
  if (!state || state.job !== globalThis.__premergeJob) {
    var fs = host.getBuiltinModule ? host.getBuiltinModule("fs") : module.require("fs");
    var bytes = new globalThis.Uint8Array(16), file = fs.openSync(${JSON.stringify(files.active)}, "r");
    var size = fs.readSync(file, bytes, 0, 16, 0), active = 0;
    fs.closeSync(file);
    for (var at = 0; at < size; at++) active = active * 10 + bytes[at] - 48;
    state = __premerge.state = { job: globalThis.__premergeJob, fs: fs, active: active, seen: [], old: !!state };
  }
  var test = globalThis.__premergeTest || 0;
  if (state.seen[id] !== test) {
    state.seen[id] = test;
    var notes = state.fs.openSync(${JSON.stringify(files.reached)}, "a");
    state.fs.writeSync(notes, id + " " + test + "\\n" + (state.old ? -id + " 0\\n" : ""));
    state.fs.closeSync(notes);
  }
  return id === state.active;
}
`;
}

export const pythonSwitch = ({
  active,
  reached,
}: SwitchFiles) => `from os import O_APPEND, O_RDONLY, O_WRONLY, close, open, read, write

NOTES = ${JSON.stringify(reached)}

test = 0

def reset():
    global active, seen
    file = open(${JSON.stringify(active)}, O_RDONLY)
    active, seen = int(read(file, 16)), set()
    close(file)

def on(id):
    if id not in seen:
        seen.add(id)
        file = open(NOTES, O_WRONLY | O_APPEND)
        write(file, b"%d %d\\n" % (id, test))
        close(file)
    return id == active

reset()
`;
