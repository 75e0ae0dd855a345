import { print } from "../code/print";
import { quantityOf } from "../code/quantity";
import type { Scope } from "../code/scope";
import { booleanOf, type Code } from "../code/tree";
import { type Span, spanOf } from "../source";
import type { Mark } from "./model";

/** A mark that always applies. */
export function mark(kind: Mark["kind"], span: Span, undo?: string): Mark {
  return { kind, ...spanOf(span), undo };
}

/** A mark that applies under a condition: always if that is true or absent, and never if it is false. */
export function markIf(kind: Mark["kind"], span: Span, condition: Code | undefined, undo?: string): Mark[] {
  const constant = condition ? truthOf(condition) : true;
  if (constant === false) return [];
  return [{ ...mark(kind, span, undo), ...(condition && constant === undefined && { when: print(condition) }) }];
}

/** A retry mark, unless `times` allows no second attempt. `included` is 1 where it also counts the first. */
export function retries(span: Span, times: Code | undefined, scope: Scope, included = 0): Mark[] {
  const quantity = times && quantityOf(times, scope);
  const further = quantity?.unknowns.length === 0 ? quantity.value - included : 1;
  return further > 0 ? [{ ...mark("retry", span), times: further }] : [];
}

/** The value of a condition that does not depend on anything. */
export function truthOf(code: Code): boolean | undefined {
  if (code.kind === "literal") return booleanOf(code) ?? (code.type !== "null" && !["", "0"].includes(code.value));
  if (code.kind === "list" && code.items().length > 0) return true;
  if (code.kind === "not") {
    const operand = truthOf(code.operand);
    return operand === undefined ? undefined : !operand;
  }
  if (code.kind !== "binary" || !["&&", "||"].includes(code.operator)) return undefined;
  const [left, right] = [truthOf(code.left), truthOf(code.right)];
  const deciding = code.operator === "||";
  if (left === deciding || right === deciding) return deciding;
  return left === right ? left : undefined;
}

/** The same mark, applying only when a further condition holds too. */
export function narrowed(original: Mark, when: string | undefined): Mark {
  if (when === undefined) return original;
  return { ...original, when: original.when === undefined ? when : `${when} && ${original.when}` };
}
