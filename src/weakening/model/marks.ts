import { allOf, truthOf, valueOf } from "../code/condition";
import { expand } from "../code/expand";
import { print } from "../code/print";
import { quantityOf } from "../code/quantity";
import type { Scope } from "../code/scope";
import type { Code } from "../code/tree";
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
  return [{ ...mark(kind, span, undo), ...(condition && constant === undefined && { when: condition }) }];
}

/** A retry mark, unless `times` allows no second attempt. `included` is 1 where it also counts the first. */
export function retries(span: Span, times: Code | undefined, scope: Scope, included = 0): Mark[] {
  const quantity = times && quantityOf(times, scope);
  const further = quantity?.unknowns.length === 0 ? quantity.value - included : 1;
  return further > 0 ? [{ ...mark("retry", span), times: further }] : [];
}

/** The same mark, applying only when a further condition holds too. */
export const narrowed = (original: Mark, when: Code | undefined): Mark => ({
  ...original,
  when: allOf(when, original.when),
  meaning: undefined,
});

/** The mark with the names of its condition resolved, unless that condition can then never hold. */
export function withMeaning(original: Mark, scope: Scope): Mark[] {
  if (!original.when || original.meaning) return [original];
  const meaning = expand(original.when, scope);
  // Printing lowers the code while its file is still parsed.
  print(meaning);
  const truth = valueOf(meaning);
  return truth === false ? [] : [truth ? { ...original, when: undefined } : { ...original, meaning }];
}
