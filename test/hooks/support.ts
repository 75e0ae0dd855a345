import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { premerge } from "../support/cli";
import { TestRepository } from "../support/repository";

export const suite = (name, check = "toBe(3)", declare = "it") =>
  `${declare}("${name} adds", () => {\n  expect(${name}(1, 2)).${check};\n});\n`;
export const skipped = (name) => ({ [`test/${name}.test.js`]: suite(name, undefined, "it.skip") });
export const relaxed = (name) => ({ [`test/${name}.test.js`]: suite(name, "toBeDefined()") });
export const sound = (name) => ({ [`test/${name}.test.js`]: suite(name) });

/** Two sound tests, committed on main. */
export function project(files = {}) {
  const repository = TestRepository.empty();
  repository.commit({ ...sound("cart"), ...sound("tax"), ...files }, "Start");
  return repository;
}

export async function succeeds(run) {
  const { code, stdout, stderr } = await run;
  assert.equal(code, 0, stderr);
  return stdout;
}

/** Sends the events of one Claude Code session, in the form that its hooks reference gives. */
export function claudeSession({ root }, session = "abc123") {
  const send = async (hook_event_name, fields, env = {}) => {
    const event = { session_id: session, transcript_path: "/none.jsonl", cwd: root, hook_event_name, ...fields };
    const run = premerge(root, ["hook", "run", "claude"], { CLAUDE_PROJECT_DIR: root, ...env }, JSON.stringify(event));
    return JSON.parse(await succeeds(run));
  };
  return {
    open: (source = "startup") => send("SessionStart", { source }),
    prompt: () => send("UserPromptSubmit", { prompt: "Make the tests pass" }),
    stop: (fields = {}) => send("Stop", { stop_hook_active: false, ...fields }),
  };
}

/** The paths that a block lists. */
export const blamed = ({ reason = "" }) => [...reason.matchAll(/^- (.*?):\d+: /gm)].map(([, place]) => place);

/** Runs a program that may fail, as git and the agents run hooks. */
export function attempt(cwd, program, args, options = {}) {
  const { status, stdout, stderr } = spawnSync(program, args, { cwd, encoding: "utf8", ...options });
  return { code: status, stdout, output: stdout + stderr };
}
