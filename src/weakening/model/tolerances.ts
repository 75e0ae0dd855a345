import { groupBy } from "../collections";
import { encloses, type Span } from "../source";
import { TOLERANCE_NAME } from "./claims";
import type { FileModel } from "./file";
import { canFail, type Unit } from "./model";
import { soundsLikeAssertion } from "./words";

const SETTING =
  /\b(\w{3,40})["']?(?:: ?\w{1,12})? ?(?::=|=>|[=:]) ?(\d[\d_]*(?:\.\d*)?(?:[eE]-?\d+)?)(?=[fFdDmML]?[ \t]*(?:[,;)}#]|\/\/|$))/gm;
const MOST_SETTINGS = 100;

interface Setting extends Span {
  name: string;
  value: number;
  /** Its line, without it. */
  context: string;
}

/**
 * The tolerances that tests and helpers name, as a local, an option, a default or in a decorator, and that changed
 * while their line and what is expected did not. They need not be followed to a check.
 */
export function localTolerances(before: Unit[], after: Unit[]): FileModel["constants"] {
  const isLeaf = ({ kind, size }: Unit) => kind !== "suite" && size === 0;
  const keyOf = ({ names }: Unit) => names.join("\n");
  const earlier = groupBy(before.filter(isLeaf), keyOf);
  return after.filter(isLeaf).flatMap((unit) => {
    const [old, other] = earlier.get(keyOf(unit)) ?? [];
    if (!old || other) return [];
    const [was, is] = [settingsIn(old), settingsIn(unit)];
    if (is.length === 0 || was.length !== is.length || expectationsOf(old) !== expectationsOf(unit)) return [];
    const measured = ({ start, end, value }: Setting) => ({ start, end, value, unknowns: [], constants: [] });
    return is.flatMap((setting, position) => {
      const former = was[position];
      const isChanged = former?.context === setting.context && former.value !== setting.value;
      return isChanged && !isRead(setting, unit)
        ? { name: setting.name, before: measured(former), after: measured(setting) }
        : [];
    });
  });
}

const expectationsOf = ({ checks }: Unit) =>
  checks.flatMap(({ strength, expected }) => (strength === "exact" ? expected : [])).join();

function settingsIn({ source, start: offset, end: limit }: Unit): Setting[] {
  const found = [...source.text.slice(offset, limit).matchAll(SETTING)];
  return found
    .filter(([, name = ""]) => TOLERANCE_NAME.test(name))
    .slice(0, MOST_SETTINGS)
    .map(({ 0: whole, 1: name = "", 2: digits = "", index }) => {
      const end = offset + index + whole.length;
      const context = source
        .slice(source.lineAt(end - 1))
        .replace(SETTING, "$1=")
        .trim();
      return { start: end - digits.length, end, name, value: Number(digits.replaceAll("_", "")), context };
    })
    .filter(({ context }) => !/^(?:\/[/*]|[#*] )/.test(context));
}

// What is given to an assertion in the body is compared there.
const isRead = (setting: Setting, { checks, calls, title }: Unit) =>
  checks.some((check) => check.tolerance && encloses(check, setting)) ||
  calls.some(
    (call) =>
      call.isStatement &&
      call.start > title.start &&
      encloses(call, setting) &&
      (call.helper?.checks.some(canFail) ?? soundsLikeAssertion(call.name)),
  );
