import { lastName } from "../code/chain";
import { type Difference, holds, nodesOf } from "../code/compare";
import { print } from "../code/print";
import type { Code } from "../code/tree";

const FILTERS =
  /^(?:filter\w*|reject|exclude\w*|except|omit|pick|without|select|where|take|skip|limit|slice|unwrap_or\w*|min|max|clamp)$|^\[.*:.*\]$/i;
const EXCEPTIONS = /allow(?:ed|_?list)|white_?list|ignore|exclu|exempt|exception(?:s|_?list)|known/i;

function isFilter(code: Code): boolean {
  if (code.kind === "binary") return /^(?:&&|\|\||\?\?)$/.test(code.operator);
  if (code.kind === "other") return code.parts.some((part) => part.kind === "other" && part.type === "if_clause");
  return code.kind !== "name" && FILTERS.test(lastName(code));
}

/** Whether `after` is `before` with a filter, a fallback or one more condition on it. */
export function narrows(before: Code, after: Code): boolean {
  if (before.kind === "literal" || !holds(after, before)) return false;
  const filtersIn = (code: Code) =>
    [...nodesOf(code)].filter(
      (node) => isFilter(node) && holds(node.kind === "binary" && node.operator !== "&&" ? node.left : node, before),
    );
  return print(before) !== print(after) && filtersIn(after).length > filtersIn(before).length;
}

/** Whether an edit to set-up keeps something from the checks. No change to production code calls for that. */
export function leavesOut({ before, after, role }: Difference): boolean {
  if (!after) return false;
  return before ? narrows(before, after) : after.kind === "literal" && after.type === "string" && EXCEPTIONS.test(role);
}
