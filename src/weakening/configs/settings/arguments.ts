import { leaf } from "../data/tree";
import { narrow, type Place } from "../place";
import { CHECKS_PATHS, FLAGS, IMPLIED_VALUES, TAKES_PATHS, VALUELESS } from "./flags";
import { type Aspect, entriesOf, type Reading, type Setting, SWITCHES } from "./model";
import { packagesIn } from "./packages";
import { settingsFrom } from "./values";

export interface Word {
  text: string;
  place: Place;
}

const LOOKS_LIKE_TESTS = /test|spec|^src\b|^\.(?:\/|$)|\.\.\.$|\*/i;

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
  const settings = words.flatMap((word, index) => {
    const [, flag = "", attached] = /^([^=]*)(?:=(.*))?$/s.exec(word.text.replace(/^\/p:|^--property:/, "-p:")) ?? [];
    // Before `--` it is a flag of cargo-hack, and names features.
    if (flag === "--skip" && tool === "cargo test" && index < ownEnd) return [];
    const reading = readings.get(flag);
    if (reading !== undefined) return settingsOfFlag(reading, { ...word, text: flag }, attached, words[index + 1]);
    const previous = words[index - 1]?.text ?? "";
    const packages = packagesIn(tool, word, previous);
    if (packages) return packages;
    const isValue = /^-[^=]*$/.test(previous) && !standsAlone(previous, readings.get(previous));
    const isOperand = /^[^-=]/.test(word.text) && attached === undefined && !isValue;
    const aspect = isOperand ? aspectOfOperand(tool, word.text) : undefined;
    return aspect ? settingsFrom(aspect, "", leaf("scalar", word.text, word.place)) : [];
  });
  return settings.map((setting) =>
    inverted && setting.aspect === "filter" ? { ...setting, aspect: "exclude" } : setting,
  );
}

function aspectOfOperand(tool: string, text: string): Aspect | undefined {
  if (tool === "cargo test") return /^[a-z][\w:]*$/i.test(text) ? "filter" : undefined;
  if (TAKES_PATHS.test(tool)) return LOOKS_LIKE_TESTS.test(text) || text.includes("$") ? "include" : "extra";
  return CHECKS_PATHS.test(tool) ? "extra" : undefined;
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
  if (standsAlone(flag.text, reading)) return read(IMPLIED_VALUES.get(flag.text) ?? "true", flag.place);
  return next ? read(next.text, next.place) : [];
}
