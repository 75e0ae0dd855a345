import { type Data, isFalse, isTrue } from "../data/tree";
import { narrow } from "../place";
import { type Aspect, RANKED, type Reading, type Setting, SWITCHES } from "./model";
import { rankedFrom } from "./ranks";

const METRICS = /branch|line|func|statement|instruction|method|class|complexity|region/i;
const GATE_NAME =
  /fail[-_]?under|^(?=.*(?:cov|jacoco|cobertura))(?=.*(?:threshold|min(?:imum)?(?![a-z])|mincov|ratio(?!n)|under|target|limit))(?!.*version)/i;
const ENGINE =
  /junit-vintage|junit-jupiter(?=-engine|:|$)|\btestng\b|spock-core|xunit\.runner\.visualstudio|NUnit3TestAdapter|MSTest\.TestAdapter|Microsoft\.NET\.Test\.Sdk|pytest-(?:asyncio|trio)/;
const VARIABLE = /\$[({\w]|\{(?:env|posargs|\[)|<< ?[a-z]+\./;
const OPPOSITE: Partial<Record<Aspect, Aspect>> = { include: "exclude", filter: "exclude", measured: "unmeasured" };

/** The settings that one written value stands for. */
export function settingsFrom(reading: Exclude<Reading, "arguments">, name: string, data: Data): Setting[] {
  const ranked = RANKED.find((each) => each === reading);
  if (ranked) return rankedFrom(ranked, name, data);
  const unknown = data.kind === "unknown" || VARIABLE.test(data.text);
  const setting = { name, value: data.text.trim(), place: data.place, ...(unknown && { unknown }) };
  const aspect = SWITCHES.find((each) => reading === each || reading === `!${each}`);
  if (aspect) {
    const on = unknown || (reading === aspect ? isTrue(data) : isFalse(data));
    return on ? [{ ...setting, aspect, place: data.entry }] : [];
  }
  if (setting.value === "") return [];
  switch (reading) {
    case "minimum":
    case "slack":
      return [{ ...setting, aspect: reading, metric: metricOf(name) }];
    case "engine": {
      const value = ENGINE.exec(data.text)?.[0];
      return value === undefined ? [] : [{ aspect: reading, name: "", value, place: data.place }];
    }
    case "retries":
    case "variant":
      return setting.value.split(";").map((value) => ({ ...setting, value, aspect: reading }));
    case "expression":
      return unknown ? [{ ...setting, aspect: "filter" }] : termsOf({ ...setting, aspect: "filter" });
    case "include":
    case "filter":
    case "exclude":
    case "measured":
    case "unmeasured":
      return unknown ? [{ ...setting, aspect: reading }] : patternsOf({ ...setting, aspect: reading });
    default:
      return [];
  }
}

/** A gate that is known only by its name: a property, variable or input that something unread consumes. */
export function namedGate(name: string, data: Data): Setting[] {
  if (!GATE_NAME.test(name) || !/^\d[\d.]*%?$/.test(data.text)) return [];
  return settingsFrom(/missed|max/i.test(name) ? "slack" : "minimum", name, data);
}

function metricOf(name: string): string {
  const parts = name.split(" ");
  const counted = METRICS.exec(parts.findLast((part) => METRICS.test(part)) ?? "")?.[0].toLowerCase();
  const scopes = parts.filter((part) => /[/*]|^(?:each|patch|package|file|minimum_coverage_by_file)$/i.test(part));
  return [...scopes, counted ?? "total"].join(" ");
}

/** Splits a list written in one string, and turns `!pattern` and `a-!(b|c)` into their opposites. */
function patternsOf(setting: Setting): Setting[] {
  const [, start, names, end = ""] = /^([^!(]+)!\(([\w|.-]+)\)([^(]*)$/.exec(setting.value) ?? [];
  const opposite = OPPOSITE[setting.aspect];
  if (start !== undefined && names !== undefined && opposite) {
    const leftOut = (name: string) => ({
      ...setting,
      aspect: opposite,
      value: start + name + end,
      place: narrow(setting.place, name, start.length + 2),
    });
    return [{ ...setting, value: `${start}*${end}` }, ...names.split("|").map(leftOut)];
  }
  const alternatives = !/[([]/.test(setting.value) ? /[\n,;|]/ : /\n/;
  const patterns = setting.value.split(setting.value.includes("{") ? /\n/ : alternatives).map((part) => part.trim());
  return patterns.filter(Boolean).flatMap((pattern) => {
    const aspect = pattern.startsWith("!") ? OPPOSITE[setting.aspect] : setting.aspect;
    const value = pattern.replace(/^!/, "");
    return aspect ? [{ ...setting, aspect, value, place: narrow(setting.place, value) }] : [];
  });
}

/** `not slow and db`, `~slow`, `!slow` and `Category!=Slow`, as the terms that they ask for or leave out. */
function termsOf(setting: Setting): Setting[] {
  const isAllNegated = /^not\s*\(\s*\(.*\)\s*\)$/s.test(setting.value);
  const flat = setting.value
    .replace(/\s+/g, " ")
    .replace(/\b(?:test|binary)\(\/([^()]*)\/\)/g, "($1)")
    .replace(/\b(?:test|package|binary|kind)\(([^()]*)\)/g, "$1")
    .replace(/(?:\bnot\s*|!)\(([^()]*)\)/g, (_, terms: string) => `!${terms.replace(/ or | ?\|+ ?/g, ",!")}`);
  return flat.split(/ (?:and|or) |[&|,()]/).flatMap((part) => {
    const term = part.trim();
    const value = term.replace(/^(?:not\s+|[!~]\s*)|^\w+\s*!?[=~]\s*/, "");
    const aspect = isAllNegated || /^(?:not\s|[!~])|![=~]/.test(term) ? "exclude" : "filter";
    return value === "" || value === "not" ? [] : [{ ...setting, aspect, value, place: narrow(setting.place, value) }];
  });
}
