// Code that nobody would write a test for, so that a bug in it would only be noise.
import type { Node } from "@vscode/tree-sitter-wasm";
import type { Dialect } from "./dialects";
import { CALL, calleeOf, nameGiven, partsOf, statementsIn, unwrapped } from "./nodes";

// Logs, messages, waits and capacities.
const UNOBSERVED =
  /(?:^|\.)_*(?:console|log|logger|logging|slog|klog|warnings|metrics|tracer)(?:\(\))?\.|(?:^|\.)_*(?:debug|log|warn|warning|trace|deprecate|print|println|printf|panic|sleep|make|grow|errorf|assert|invariant)$|^errors\.New$/i;
const ERROR_CLASS = /(?:Error|Exception|Warning)$/;
const MESSAGE = /^_?(?:err(?:or)?_?)?(?:msg|message)$/i;
// Values that are a matter of taste, which a test would only repeat.
const TUNING =
  /timeout|delay|interval|ttl|capacity|retries|(?:cache|buffer|buf|chunk|batch)_?size|^__\w+__$|^(?:configurable|writable|enumerable|flush|daemon)$/i;
const LIMIT = /^_?(?:DEFAULT_)?MAX_|_LIMIT$/;
// Past their first argument, these take a radix, a width or a delay.
const TAKES_SETTINGS = /(?:^|\.)(?:parseInt|int|(?:Parse|Format|Append)(?:Int|Uint|Float)|set(?:Timeout|Interval))$/;
const TIDIES = /(?:^|\.)(?:close|flush|unref|clear(?:Timeout|Interval)|captureStackTrace|freeze|helper)$/i;
const NOT_UNDER_TEST = /\b(?:TYPE_CHECKING|__name__ ==|require\.main|sys\.version_info)/;
// One machine runs one side of these.
const PLATFORM =
  /\b(?:(?:sys|process)\??\.platform|os\.name|runtime\.GO(?:OS|ARCH)|NODE_ENV|typeof (?:window|document|process|globalThis|[A-Z]\w+))\b/;

function isUnobserved(node?: Node): boolean {
  if (!node || !CALL.test(node.type)) return false;
  const callee = calleeOf(node);
  if (/^(?:Math|math|np|numpy)\./.test(callee)) return false;
  return UNOBSERVED.test(callee) || (node.type !== "call_expression" && ERROR_CLASS.test(callee));
}

const onlyLogs = (statement: Node) =>
  statement.type === "expression_statement" &&
  isUnobserved(unwrapped(partsOf(statement)[0])) &&
  !statement.text.startsWith("panic(");

/** Whether nothing in a node is worth a bug. */
export function isBarren(node: Node, dialect: Dialect): boolean {
  if (dialect.barren.test(node.type) || isUnobserved(node) || MESSAGE.test(nameGiven(node))) return true;
  if (node.type === "function_definition") return node.childForFieldName("name")?.text === "__repr__";
  if (dialect.operations.includes(node.type)) return asksPlatform(node);
  if (node.type !== "if_statement") return false;
  if (NOT_UNDER_TEST.test(node.childForFieldName("condition")?.text ?? "")) return true;
  const branches = [node.childForFieldName("consequence"), ...node.childrenForFieldName("alternative")];
  return branches.flatMap(statementsIn).every(onlyLogs);
}

export const asksPlatform = ({ text }: Node) => PLATFORM.test(text);

/** Whether a literal, alone or in arithmetic, only tunes something. */
export function isSetting(literal: Node): boolean {
  let value = literal;
  while (/^(?:binary|unary)_/.test(value.parent?.type ?? "") && value.parent) value = value.parent;
  const name = nameGiven(value);
  const isOption = value.previousNamedSibling !== null && TAKES_SETTINGS.test(calleeOf(value.parent?.parent));
  return isOption || TUNING.test(name) || LIMIT.test(name);
}

/** Whether a test could tell that a call was left out. */
export const leavesTrace = (call: Node) => !isUnobserved(call) && !TIDIES.test(calleeOf(call));
