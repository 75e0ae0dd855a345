// Shapes in which a bug mostly changes no result, so that no test could notice it.
import type { Node } from "@vscode/tree-sitter-wasm";
import { ancestorsOf, conditionOf, isFunction, LOGICAL, operatorOf, partsOf, statementsIn, unwrapped } from "./nodes";

const squeezed = (node?: Node | null) => node?.text.replace(/[\s;]/g, "") ?? "";

/** A cache that is not filled or not asked costs only time. */
export const usesCache = ({ text }: Node) => /cache|memo(?!r)/i.test(text);

/** Whether `<` and `<=` would do the same here. */
export function hasIdleBoundary(comparison: Node): boolean {
  const [a = "", b = ""] = partsOf(comparison).map(squeezed);
  const around = ancestorsOf(comparison);
  const isGlue = (it: Node) => it.type === "parenthesized_expression" || LOGICAL.test(operatorOf(it)?.type ?? "");
  const holder = around.slice(1).find((it) => !isGlue(it));
  if (!holder) return false;
  // In JavaScript, one more round of a loop reads `undefined`.
  const isLoop = /^(?:for|while)_statement$/.test(holder.type);
  if (
    isLoop &&
    comparison.type === "binary_expression" &&
    /^\w+<(?:[\w.]+\.length|len|length)$/.test(squeezed(comparison))
  )
    return true;
  // Equal values were dealt with before.
  const before = squeezed(around.find(isFunction)).split(squeezed(comparison), 1)[0] ?? "";
  const isSettled = [`${a}==${b}`, `${a}!=${b}`, `${b}==${a}`, `${b}!=${a}`].some((it) =>
    before.replace(/([!=]=)=/g, "$1").includes(it),
  );
  return isSettled || clamps(holder, a, b);
}

/** A minimum, a maximum, an absolute value or a cut to a length: on the boundary, both ways give the same. */
function clamps(branch: Node, a: string, b: string): boolean {
  const [only, ...others] = statementsIn(branch.childForFieldName("consequence") ?? partsOf(branch)[0]);
  if (others.length > 0) return false;
  const done = squeezed(only).replace(/^return/, "");
  const gives = (x: string, y: string) =>
    [x, `${x}=${y}`, ...(y === "0" ? [`-${x}`, `${x}=-${x}`] : [])].includes(done) ||
    (/^len\(|\.length$/.test(x) && (done.endsWith(`[:${y}]`) || done.endsWith(`(0,${y})`)));
  return gives(a, b) || gives(b, a);
}

/**
 * Whether a branch only hands on what it was given, an empty value or an error. The code after it then tends to reach
 * the same result the long way. Its condition is still negated, and its value has a bug of its own.
 */
export function isShortcut(branch: Node): boolean {
  const condition = unwrapped(conditionOf(branch));
  const [only, ...others] = statementsIn(branch.childForFieldName("consequence"));
  if (condition && usesCache(condition)) return true;
  if (only?.type !== "return_statement" || others.length > 0) return false;
  const isPlain = /^return(?:(?!(?:null|undefined|None|nil|[Tt]rue|[Ff]alse)$)[a-z_]\w*|\[\]|\{\}|""|'')$/;
  return /^\w*[eE]rr!=nil$/.test(squeezed(condition)) || isPlain.test(squeezed(only));
}

/** Only the sign counts in a comparison's result, and in -1 for "none". */
export function isSign(number: Node): boolean {
  if (number.text !== "1") return false;
  const value = number.parent?.text === "-1" ? number.parent : number;
  const isResult = /^(?:return|ternary|conditional)_/.test(
    (value.parent?.type === "expression_list" ? value.parent.parent : value.parent)?.type ?? "",
  );
  if (value !== number) return !/subscript|slice|argument/.test(value.parent?.type ?? "");
  return isResult && /(?:return|[?:]|else) -1\b/.test(ancestorsOf(number).find(isFunction)?.text ?? "");
}
