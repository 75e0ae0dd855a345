import { leaf } from "../data/tree";
import { narrow, type Place } from "../place";
import { CHECKS_PATHS, FLAGS, IMPLIED_VALUES, TAKES_PATHS, VALUELESS } from "./flags";
import { entriesOf, type Reading, type Setting, SWITCHES } from "./model";
import { packagesIn } from "./packages";
import { namesTests } from "./patterns";
import { settingsFrom } from "./values";

export interface Word {
  text: string;
  place: Place;
}

const PHASES = /^(?:(verify|install|deploy|build|check)|clean|compile|assemble|test|package)$/;
const LOOKS_LIKE_TESTS = /test|spec|^src\b|^\.(?:\/|$)|\.\.\.$|\*/i;

/** The variants that bring in more code and tests. The others only choose a configuration. */
export const WIDENS =
  /^(?:-tags|-race|--features|-F|--all-features|--each-feature|--feature-powerset|--doctest-modules)$/;

/** Splits arguments that a file holds as one string. */
export function wordsOf(text: string, place: Place): Word[] {
  const words = text.replace(/^[ \t]*#.*/gm, "").match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [];
  return words.map((word) => ({ text: word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"), place: narrow(place, word) }));
}

/** The settings in a tool's command-line arguments. */
export function settingsInArguments(tool: string, words: readonly Word[]): Setting[] {
  const readings = new Map(entriesOf(FLAGS[tool] ?? {}).map(([reading, flag]) => [flag, reading]));
  const inverted = tool === "mocha" && words.some(({ text }) => text === "--invert" || text === "-i");
  const ownEnd = [...words.map(({ text }) => text), "--"].indexOf("--");
  const takesValue = (flag: string, next: string) =>
    /^-[^=]*$/.test(flag) &&
    !standsAlone(flag, readings.get(flag)) &&
    !/^-\D/.test(next) &&
    (readings.has(flag) || !namesTests(next));
  const settings = words.flatMap((word, index): Setting[] => {
    const [previous, next] = [words[index - 1]?.text ?? "", words[index + 1]];
    const packages = packagesIn(tool, word, previous);
    if (packages) return packages;
    if (word.text === "--" || takesValue(previous, word.text)) return [];
    const [, flag = "", attached] = /^([^=]*)(?:=(.*))?$/s.exec(word.text.replace(/^\/p:|^--property:/, "-p:")) ?? [];
    // Before `--` it is a flag of cargo-hack, and names features.
    if (flag === "--skip" && tool === "cargo test" && index < ownEnd) return [];
    const reading = readings.get(flag);
    if (reading !== undefined) {
      const settings = settingsOfFlag(reading, { ...word, text: flag }, attached, next);
      const widens = settings.filter(({ aspect }) => aspect === "variant" && WIDENS.test(flag));
      return [
        ...settings,
        ...widens.flatMap(({ value, place }) => settingsFrom("extra", flag, leaf("scalar", value, place))),
      ];
    }
    const isOperand = /^[^-=]/.test(word.text) && attached === undefined;
    // A build's later phases run integration tests and linters too.
    const phase = /^(?:mvn|gradle)$/.test(tool) && PHASES.exec(word.text);
    if (phase)
      return phase[1]
        ? settingsFrom("variant", "", leaf("scalar", tool === "mvn" ? "verify" : "check", word.place))
        : [];
    const operand = isOperand ? readingOfOperand(tool, word.text) : undefined;
    if (operand) return settingsFrom(operand, "", leaf("scalar", word.text, word.place));
    const value = attached ?? (next && takesValue(flag, next.text) ? next.text : word.text);
    return [{ aspect: "other", name: isOperand ? "" : flag, value, place: word.place }];
  });
  return settings.map((setting) =>
    inverted && setting.aspect === "filter" ? { ...setting, aspect: "exclude" } : setting,
  );
}

function readingOfOperand(tool: string, text: string): "filter" | "include" | "extra" | "checkedPaths" | undefined {
  if (tool === "cargo test") return /^[a-z][\w:]*$/i.test(text) ? "filter" : undefined;
  if (tool === "gradle") return /^[\w:]+Tests?$/.test(text) ? "extra" : undefined;
  if (TAKES_PATHS.test(tool)) return LOOKS_LIKE_TESTS.test(text) || text.includes("$") ? "include" : "checkedPaths";
  return CHECKS_PATHS.test(tool) ? "checkedPaths" : undefined;
}

const isSwitch = (reading: Reading | undefined) => SWITCHES.some((name) => reading?.endsWith(name));

function standsAlone(flag: string, reading: Reading | undefined): boolean {
  return (isSwitch(reading) && reading !== "measuring") || IMPLIED_VALUES.has(flag) || VALUELESS.test(flag);
}

function settingsOfFlag(reading: Reading, flag: Word, attached: string | undefined, next: Word | undefined): Setting[] {
  if (reading === "arguments") return [];
  const read = (text: string, place: Place) =>
    settingsFrom(reading, flag.text, { ...leaf("scalar", text, place), entry: flag.place });
  if (reading === "measuring") return read("true", flag.place);
  if (attached !== undefined) return read(attached, narrow(flag.place, attached, flag.text.length));
  if (standsAlone(flag.text, reading))
    return read(isSwitch(reading) ? "true" : (IMPLIED_VALUES.get(flag.text) ?? flag.text), flag.place);
  return next ? read(next.text, next.place) : [];
}
