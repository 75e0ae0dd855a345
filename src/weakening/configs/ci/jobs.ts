import { type Data, itemsOf, leavesOf, select } from "../data/tree";
import { type Job, type Limit, type Step, STRICT_SHELL } from "../steps/model";
import { fits, limitIf, limitOn, nameOf, type Variant, variantOf } from "./matrix";

const LONG_LIVED = /^(?:main|master|trunk|dev|develop|development|next|stable|release\S*|v?[\d[]\S*|v\*|\*\.x)$/;

export const isLongLived = ({ text }: Data) => LONG_LIVED.test(text);

/** Whether a list names only branches into which changes are merged. */
export function areLongLived(branches: Data | undefined): boolean {
  return itemsOf(branches).length > 0 && itemsOf(branches).every(isLongLived);
}

/** Conditions in a service's own language, which is not evaluated. */
export function conditionsIn(holder: Data, keys: string): Limit[] {
  return select(holder, keys).flatMap(({ data }) => limitIf("open", data, true));
}

export function stepOf(line: Data, limits: Limit[], script = line.text): Step {
  return { script, place: line.place, folder: "", shell: STRICT_SHELL, limits };
}

export function jobOf(name: string, holder: Data, steps: Step[], variants: Variant[] = [new Map()]): Job {
  return { runner: "ci", name, variants: variants.map(nameOf), steps, place: holder.entry };
}

export function machineOf(holder: Data, keys: string): string {
  const values = select(holder, keys).flatMap(({ data }) => leavesOf(data));
  return values.map(({ data }) => data.text).join(" ");
}

export function allowedFailures(list: Data | undefined, variants: Variant[]): Limit[] {
  return itemsOf(list).flatMap((entry) => {
    const pattern = variantOf(entry);
    const limits = limitOn(variants, "tolerated", entry, (variant) => pattern.size > 0 && fits(variant, pattern));
    return limits.map((limit) => ({ ...limit, reason: `allow_failures: ${limit.reason}` }));
  });
}
