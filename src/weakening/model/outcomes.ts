import { lastName } from "../code/chain";
import { print } from "../code/print";
import type { Code } from "../code/tree";
import { mark } from "./marks";
import type { Mark, Unit } from "./model";

const NAMES =
  /^(?:outcome|exitstatus|excinfo|wasxfail|force_result|state|errors|length|setStatus|instance_variable_set|display_exception)$/;

/** In a hook of pytest's, which is given the report. */
const IN_A_PLUGIN =
  /\.outcome="(?:passed|skipped)"$|\.exitstatus=(?:0|.*\bOK)$|\.excinfo=null$|\.wasxfail=|\.force_result\(/;

const ANYWHERE = [
  /\bcurrentTest\.state="passed"$/, // Mocha
  /\btask\.result\.state="(?:pass|skip)"$/, // Vitest
  /\btest\.errors(?:=\[\]|\.length=0)$/, // Jest
  /\.setStatus\(ITestResult\.(?:SUCCESS|SKIP)\)$/, // TestNG
  /\.instance_variable_set\("?:?@exception"?,null\)$|\.display_exception=null$/, // RSpec
];

/** A statement that hands the runner another result than the test had. */
export function rewrittenOutcome(code: Code, { kind, form }: Unit): Mark[] {
  if (kind === "test" || !NAMES.test(lastName(code.kind === "assign" ? code.target : code))) return [];
  const rewrites = [...ANYWHERE, ...(form === "plugin" ? [IN_A_PLUGIN] : [])].some((each) => each.test(print(code)));
  return rewrites ? [{ ...mark("swallow", code, ""), rewrites }] : [];
}
