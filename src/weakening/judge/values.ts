import { chainOf } from "../code/chain";
import { differences, holds, isSame } from "../code/compare";
import { print } from "../code/print";
import type { Code } from "../code/tree";
import type { Check, Field } from "../model/model";
import { type Order, STRONGER, weaker } from "./order";
import { loosenedLimit } from "./ranges";

const EMPTY = /^(?:null|undefined|false|0|""|\[\]|\w+\.Empty|(?:\w+\.)?(?:empty\w*|of|new)\(\))$/;

export const isEmptyValue = (code: Code | undefined) => code !== undefined && EMPTY.test(print(code));

export const isNotEmpty = ({ aspect, bound, negated, value }: Check) =>
  aspect === "length" &&
  (bound ? bound.side === "lower" && bound.value === Number(bound.inclusive) : !!negated && isEmptyValue(value));

const parentOf = (path: string) => path.replace(/(?:\.[^.[]*|\[\d+\])$/, "");

/** The paths of an expected structure that hold no further ones. */
export const leavesOf = (fields: ReadonlyMap<string, Field>) =>
  [...fields].filter(([, { code }]) => code.kind !== "list");

/** Compares two expected values field by field. Undefined if they only differ. */
export function compareFields(before: Check, after: Check): Order | undefined {
  const found = before.value && after.value ? differences(before.value, after.value) : [];
  const limit = loosenedLimit(found, { inValue: true });
  if (limit?.is === "weaker") return limit;
  if (
    found.some(
      ({ before, after }) => before && after && holds(after, before) && /within$/.test(chainOf(after)[0]?.name ?? ""),
    )
  )
    return weaker("now allows a margin", true);
  const [old, current] = [before.fields, after.fields];
  if (!old || !current || before.negated || after.negated) return undefined;
  const became = (kind: Field["kind"]) =>
    [...current].some(
      ([path, field]) =>
        field.kind === kind && /^(?:value|partial)$/.test(old.get(path)?.kind ?? "") && old.get(path)?.kind !== kind,
    );
  if (became("wildcard")) return weaker("now accepts any value where it named one");
  if (became("partial")) return weaker("now compares only some fields");
  const isUnchecked = (fields: typeof old) => (path: string) =>
    !fields.has(path) && fields.get(parentOf(path))?.kind === "partial" && !path.endsWith("]");
  const [dropped, added] = [[...old.keys()].filter(isUnchecked(current)), [...current.keys()].filter(isUnchecked(old))];
  if (dropped.length > 0 && added.length === 0) return weaker("now compares fewer fields");
  const keepsAll = leavesOf(old).every(([path, { code }]) => isSame(code, current.get(path)?.code));
  const growsUnchecked = [...current.keys()].every(
    (path) => old.has(path) || added.some((each) => path.startsWith(each)),
  );
  return keepsAll && growsUnchecked ? STRONGER : undefined;
}
