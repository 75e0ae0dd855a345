import { groupBy } from "../collections";
import type { UnitPair } from "../match/compare";
import type { Check } from "../model/model";

const MARGIN =
  /\b((?:be_|a_value_)?within|maxDiffPixels|maxDiffPixelRatio|(?:failureT|t)hreshold|[ar]tol|abs|rel)(?:\(|: ?|=)(\d[\d_]*(?:\.\d+)?(?:e-?\d+)?)(?=[.,)\s}])(\.[a-z]+)?/g;
const MOST_READ = 5000;

/** Whether a margin that stands inside an expected value or among an assertion's options is new, or larger. */
export function hasWiderMargin(before: Check, after: Check, pair: UnitPair): boolean {
  if (before.tolerance || after.tolerance || after.bound || before.via || after.via) return false;
  const [old, current] = [pair.before.source.slice(before), pair.after.source.slice(after)];
  if (old === current) return false;
  const isPicture = /snapshot|screenshot/i.test(current);
  const marginsIn = (text: string) =>
    groupBy(
      [...text.slice(0, MOST_READ).matchAll(MARGIN)].filter(
        ({ 1: name = "", index }) =>
          name.endsWith("within") || isPicture || /approx\([^()]*$/.test(text.slice(Math.max(0, index - 80), index)),
      ),
      ([, name, , unit]) => [name, unit].join(),
    );
  const [was, is] = [marginsIn(old), marginsIn(current)];
  const sum = (margins: RegExpExecArray[] = []) =>
    margins.reduce((total, [, , value = ""]) => total + Number(value.replaceAll("_", "")), 0);
  // A field that is new with its margin is checked for the first time.
  const hasNewFields = (after.fields?.size ?? 0) > (before.fields?.size ?? 0) && !isPicture;
  const isRespelled = [...was.keys()].some((kind) => !is.has(kind));
  return !hasNewFields && !isRespelled && [...is].some(([kind, margins]) => sum(margins) > sum(was.get(kind)));
}
