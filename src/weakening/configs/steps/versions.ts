import { groupBy } from "../../collections";
import { PLATFORMS } from "../platforms";

/** The values in the name of a matrix's entry. */
export const valuesIn = (variant: string) => variant.split(/(?:^|, )[\w.-]+: /).filter(Boolean);

const settingsIn = (variant: string) => variant.split(/, (?=[\w.-]+: )/);
const axisOf = (setting: string) => setting.split(": ", 1)[0] ?? "";
const versionOf = (setting: string) => valuesIn(setting)[0]?.match(/\d+/g)?.join(".") ?? "";

/** A value that only a dropped entry had, unless that entry is a version which has had its day. */
export function currentAmong(dropped: string[], kept: string[]): string | undefined {
  const staying = groupBy(new Set(kept.flatMap(settingsIn)), axisOf);
  const platforms = PLATFORMS.filter(({ pattern }) => !kept.some((variant) => pattern.test(variant)));
  const isOutlived = (setting: string) =>
    versionOf(setting) !== "" &&
    !platforms.some(({ pattern }) => pattern.test(setting)) &&
    (staying.get(axisOf(setting))?.some((other) => outlives(versionOf(other), versionOf(setting))) ?? true);
  const [setting = ""] =
    dropped
      .map((variant) => settingsIn(variant).filter((each) => !staying.get(axisOf(each))?.includes(each)))
      .find((lost) => lost.length > 0 && !lost.some(isOutlived)) ?? [];
  return valuesIn(setting)[0];
}

/** A name such as `stable` is later than any number, and `22` takes in `22.1`. */
function outlives(version: string, old: string): boolean {
  return version === "" || old.startsWith(`${version}.`) || version.localeCompare(old, "en", { numeric: true }) >= 0;
}
