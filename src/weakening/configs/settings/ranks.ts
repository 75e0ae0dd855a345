import { type Data, get, isFalse, isTrue } from "../data/tree";
import { narrow } from "../place";
import type { RANKED, Setting } from "./model";
import { normalize } from "./patterns";

/** The words for how much a rule or a mode asks for. A setting that is left out has the rank 0. */
const RANKS: [RegExp, number][] = [
  [/^(?:false|off|none|allow|silent|suppress|disable|no|0)$/i, -1],
  [/^(?:info|information|suggestion|hint|basic|minimum|annotations)$/i, 1],
  [/^(?:warn|warnings?|1|standard|default)$/i, 2],
  [/^(?:true|on|yes|error|deny|forbid|enable|2|recommended)$/i, 3],
  [/^(?:strict|all)$/i, 4],
];
const HIGHEST_LEVEL = 100;

/** The settings that one written value stands for, each with a rank that is higher where more is checked. */
export function rankedFrom(reading: (typeof RANKED)[number], name: string, data: Data): Setting[] {
  const ranked = (value: string, rank: number, metric: string, more?: Partial<Setting>): Setting[] => {
    const place = narrow(data.place, value);
    return [
      {
        aspect: "strictness",
        name,
        value,
        rank,
        metric,
        place,
        ...(data.kind === "unknown" && { unknown: true }),
        ...more,
      },
    ];
  };
  const entries = (separator: RegExp) =>
    (data.kind === "unknown" ? [data.text] : data.text.replace(/^\s*#.*|\$\(\w+\)/gm, "").split(separator))
      .map((each) => each.trim())
      .filter(Boolean);
  switch (reading) {
    case "strict": {
      // `["error", options]` and `{ level = "deny" }` hold the level in a first or named part.
      const level = (data.kind === "list" ? data.children[0] : get(data, "level")) ?? data;
      const rank = level.kind === "unknown" ? 0 : RANKS.find(([words]) => words.test(level.text))?.[1];
      return rank === undefined
        ? []
        : ranked(level.text, rank, name, { place: level.place, unknown: level.kind === "unknown" });
    }
    case "lenient":
      return ranked(data.text, isTrue(data) ? -1 : 0, name);
    case "level":
      return ranked(data.text, 1 + (data.text === "max" ? HIGHEST_LEVEL : Number(data.text)), name);
    case "allowance":
      return ranked(data.text, 1 / (1 + Number(data.text)), name);
    case "compilerFlags":
      return entries(/\s+/).flatMap((flag) =>
        /^-(?:Werror|Xlint|nowarn)/.test(flag) ? ranked(flag, /nowarn|none|[:,]-/.test(flag) ? -1 : 1, flag) : [],
      );
    case "extra":
    case "disabled": {
      if (isTrue(data) || isFalse(data)) return ranked(data.text, Number(isTrue(data)), name);
      const words = entries(/^[\w\s,;.:*/$()-]*$/.test(data.text) ? /[\s,;]+/ : /\n/);
      return words.flatMap((entry) => ranked(entry, reading === "extra" ? 1 : -1, entry));
    }
    case "checkedPaths":
    case "ignoredPaths":
      return entries(/\n|,(?![^{]*\})/).flatMap((path) => {
        const isChecked = (reading === "checkedPaths") !== path.startsWith("!");
        const value = path.replace(/^!+/, "");
        return ranked(value, isChecked ? 1 : -1, normalize(value), { isPath: true });
      });
  }
}
