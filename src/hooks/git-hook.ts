import { PremergeError } from "../errors";

/** The key in a clone's own git configuration that says how to start Premerge. */
export const LAUNCHER_KEY = "premerge.command";

const SHEBANG = "#!/bin/sh\n";
const SHELL = /^#!.*[/ ](?:ba|da|k|z|a)?sh(?:\s|$)/;
// The shell gives 127 where Premerge is not installed, and says so. That must not stop every commit.
const REVIEW = "review --staged --quiet --fail-on medium || [ $? = 127 ] || exit 1";

/**
 * The personal line holds no path of this machine and does nothing in other clones, since `core.hooksPath` may name
 * a committed folder, or one that all repositories use.
 */
function lineFor(shared: boolean): string {
  return shared
    ? `premerge ${REVIEW}`
    : `if premerge=$(git config --local ${LAUNCHER_KEY}); then eval "$premerge" ${REVIEW}; fi`;
}

/** A pre-commit script that reviews first, since what is there may end with `exec` or `exit`. */
export function withGitHook(text: string, file: string, shared: boolean): string {
  const line = lineFor(shared);
  // The team's line replaces a personal one, and makes a new one needless.
  const script = (shared ? withoutGitHook(text, false) : text) || SHEBANG;
  if (script.includes(line) || script.includes(lineFor(true))) return script;
  const shebang = /^#![^\n]*\n?/.exec(script)?.[0] ?? "";
  if (shebang !== "" && !SHELL.test(shebang)) {
    const remedy = "Make it run: premerge review --staged --quiet --fail-on medium";
    throw new PremergeError("bad-settings", `${file} is not a shell script, so it was left alone.`, remedy);
  }
  return `${shebang.replace(/[^\n]$/, "$&\n")}${line}\n${script.slice(shebang.length)}`;
}

/** A pre-commit script without Premerge's line; empty if that was all that it did. */
export function withoutGitHook(text: string, shared: boolean): string {
  const rest = text
    .split(/(?<=\n)/)
    .filter((line) => line.trim() !== lineFor(shared))
    .join("");
  return rest === SHEBANG && rest !== text ? "" : rest;
}
