import { type Data, itemsOf, leavesOf } from "../data/tree";
import { textAt } from "../place";
import type { Limit, Variables } from "../steps/model";

/** One entry of a job's matrix. */
export type Variant = ReadonlyMap<string, string>;

const MOST_VARIANTS = 256;

/** Every combination of the axes' values. */
export function combine(axes: readonly Data[]): Variant[] {
  let variants: Variant[] = [new Map()];
  for (const axis of axes) {
    const values = itemsOf(axis).map((item) =>
      leavesOf(item, [axis.key]).map(({ data, keys }) => [keys.join("."), data.text] as const),
    );
    variants = variants
      .flatMap((variant) => values.map((value) => new Map([...variant, ...value])))
      .slice(0, MOST_VARIANTS);
  }
  return variants;
}

export function variantOf(entry: Data): Variant {
  return new Map(leavesOf(entry).map(({ data, keys }) => [keys.join("."), data.text]));
}

export function fits(variant: Variant, pattern: Variant): boolean {
  return [...pattern].every(([key, value]) => variant.get(key) === value);
}

/** Flags such as `experimental: true` say how an entry is treated, not which one it is. */
export function nameOf(variant: Variant): string {
  const entries = [...variant].filter(([, value]) => !/^(?:true|false|)$/i.test(value));
  return entries
    .map(([key, value]) => `${key}: ${value}`)
    .sort()
    .join(", ");
}

/** The limit that a key puts on those variants for which it holds, if any. */
export function limitOn(
  variants: readonly Variant[],
  effect: Limit["effect"],
  key: Data | undefined,
  holds: (variant: Variant) => boolean,
): Limit[] {
  const affected = key ? variants.filter(holds) : [];
  if (!key || affected.length === 0) return [];
  const limit = { effect, reason: textAt(key.entry), place: key.entry };
  if (affected.length === variants.length) return [limit];
  const spared = new Set(variants.filter((variant) => !affected.includes(variant)).map(nameOf));
  return [{ ...limit, variants: affected.map(nameOf).filter((name) => !spared.has(name)) }];
}

/** The limit that a key puts on a whole job or step. */
export function limitIf(effect: Limit["effect"], key: Data | undefined, holds: boolean): Limit[] {
  return limitOn([new Map()], effect, key, () => holds);
}

/** Later maps win. */
export function variablesOf(...maps: (Data | undefined)[]): Variables {
  return new Map(maps.flatMap((map) => map?.children ?? []).map((variable) => [variable.key, variable]));
}
