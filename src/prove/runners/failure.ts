import { isTest } from "../../change/path-patterns";
import type { Failure, TestFile } from "./model";

export const IMPORT_FAILURE =
  /Cannot find (?:module|package)|does not provide an export|Failed to (?:load url|resolve import)|\b(?:Import|ModuleNotFound)Error\b|\berror TS\d{4}|^TypeCheckError\b/;

// In these languages a name that is missing shows only when it is used, or mocked.
const MISSING_NAME =
  /^(?:TypeError\b.*(?: is not a (?:function|constructor)|unexpected keyword argument|positional argument|required keyword-only)|(?:Reference|Name)Error\b|AttributeError: (?!'NoneType').* has no attribute)/;
const MISSING_MOCK =
  /does not have the attribute|does not exist in the provided object|is not defined on the object|non-existent (?:own )?property|^AttributeError: <.*> has no attribute/;

const MACHINE = /\b(?:ENOENT|EADDRINUSE|ECONNREFUSED|ENOTFOUND|ENOSPC|FileNotFoundError)\b|no such file or directory/i;

export const TIMED_OUT = "it timed out";
export const HOOK_FAILED = "a hook or fixture around it failed";

interface Thrown {
  output: string;
  isAssertion: boolean;
  /** The file of the innermost stack frame. */
  raisedIn?: string;
}

/** What a test's own failure says about the code. The first line of `output` names the error. */
export function testFailure({ output, isAssertion, raisedIn }: Thrown, file: TestFile): Failure {
  const headline = output.split("\n", 1)[0] ?? "";
  // A fixture that only the other side has would otherwise pass for a change in behaviour.
  if (MACHINE.test(headline)) return { kind: "other", why: "it lacked a file, a port or a host", output };
  if (isAssertion) return { kind: "assertion", output };
  const missing = MISSING_NAME.test(headline) && (raisedIn === undefined || isTestCode(raisedIn, file));
  const cannotLoad = missing || MISSING_MOCK.test(headline) || IMPORT_FAILURE.test(headline);
  return { kind: cannotLoad ? "load" : "error", output };
}

function isTestCode(frame: string, { relative, absolute }: TestFile): boolean {
  const path = frame.replaceAll("\\", "/");
  const start = absolute.replaceAll("\\", "/").slice(0, 1 - relative.length);
  const inProject = path.split(start).at(-1) ?? path;
  return inProject.endsWith(relative.slice(2)) || isTest(inProject);
}

const FRAME = /^[ \t]+at (?:[^(]*\()?(.+?):\d+:\d+\)?$/;

/** For an error's text with a V8 stack trace. */
export function javaScriptFailure(output: string, file: TestFile): Failure {
  const isAssertion = /^(?:\w*Assert(?:ion)?Error\b|(?:Error: )?(?:expect[.(]|expected |Snapshot )|assert[.(])/.test(
    output,
  );
  const [raisedIn] = output.split(/\r?\n/).flatMap((line) => FRAME.exec(line)?.[1] ?? []);
  return testFailure({ output, isAssertion, raisedIn }, file);
}
