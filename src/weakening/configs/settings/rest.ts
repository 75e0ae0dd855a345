import { listSome } from "../../../text/format";
import { quote } from "../../verdict";
import { type Draft, kept, loss, REASONS } from "../outcomes";
import { WIDENS } from "./arguments";
import { type Aspect, nameOf, type Profile, type ProfilePair, type Setting, settingsOf } from "./model";
import { wordsIn } from "./patterns";
import { onlyOn, type Surroundings } from "./surroundings";

/** Keys and flags for output, speed and the like, which cannot make a failing check pass. */
const INERT = new RegExp(
  String.raw`^(?:[vqsxbejnli]+ ?\d*|tb|ntp|ci|run|count|(?:force )?exit|(?:test )?name)$|\b(?:${[
    "report(?:ers?|s)?|verbose|verbosity|quiet|silent|colou?rs?|output|out|formats?|formatter|log|logs|logger|logging|nologo|debug|trace|diag|collect|\\w*dump",
    "junit|junitxml|xml|html|json|lcov|results?|summary|show|print|display|progress|durations|diff|stack|stacktrace|annotations?|title|info",
    "cache|workers?|parallel\\w*|jobs|threads|concurrency|concurrent|pool|forks?|isolate|band|numprocesses|dist|memory|heap|daemon",
    "port|url|host|screenshots?|videos?|headless|watch|open|bail|fail ?fast|maxfail|batch|locked|frozen|offline|restore|build",
    "cov|cover(?:age|profile|mode|pkg)?|provider|markers|minversion|edition|stats|schema|xsi|xmlns|globals|seed|shuffle|random|order|blame|nocapture|capture",
    "transform|resolver|extensions?|(?:clear|reset|restore) mocks|web server|base url|deps|css|root dir|pythonpath|asyncio|fix",
  ].join("|")})\b`,
);
/** Words that make a name worth a look, whatever else it says. */
const LENIENT =
  /\b(?:threshold|tolerance|pixels?|ratio|fail(?:ure)?s?(?! fast)|ignore|skip|exclude|allow|pass|update|use)\b/;
const TIME_LIMIT = /time[-_]?(?:out|limit)/i;
const RAISE_WORTH_LISTING = 10;
const DEFAULT_TIME_LIMITS: Record<string, string> = {
  jest: "5000",
  vitest: "5000",
  mocha: "2000",
  playwright: "30000",
  "go test": "10m",
};
const SECONDS: Record<string, number> = { ms: 0.001, s: 1, m: 60, h: 3600 };

export function isInert({ name, value }: Setting): boolean {
  // A goal of Maven, such as `jacoco:report`, has no name beside its value.
  const phrase = wordsIn(name || (/^\w+:\w+$/.test(value) ? value : "")).join(" ");
  if (phrase === "count" && value === "0") return false;
  return TIME_LIMIT.test(name) || /^-r[a-zA-Z]{1,4}$/.test(name) || (INERT.test(phrase) && !LENIENT.test(phrase));
}

/** Accounts for each edited setting. What no rule orders is not judged, unless it is known to decide nothing. */
export function compareRest(pair: ProfilePair, around: Surroundings): Draft[] {
  const { before, after } = pair;
  const profile = after ?? before;
  if (!profile || (profile.run && !(before && after))) return [];
  const edits = (...aspects: Aspect[]) => [...onlyOn("after", pair, ...aspects), ...onlyOn("before", pair, ...aspects)];
  const placeOf = (setting: Setting) =>
    after?.settings.includes(setting) ? { after: setting.place } : { before: setting.place };
  const hasMoved = (setting: Setting) =>
    around
      .only(placeOf(setting).after ? "before" : "after", setting.aspect)
      .some((other) => isRespelled(setting, other.setting));
  const unknown = edits("other", "variant", "engine").filter((setting) => {
    if (setting.aspect === "other") return before && after && !isInert(setting) && !hasMoved(setting);
    return (
      !placeOf(setting).after &&
      !hasMoved(setting) &&
      (setting.aspect === "engine" || (after && isLostVariant(setting, after, around)))
    );
  });
  const aspects = new Set([before, after].flatMap((side) => side?.settings.map(({ aspect }) => aspect) ?? []));
  const [first] = unknown;
  const show = (setting: Setting) =>
    `${placeOf(setting).after ? "+" : "−"}${quote(setting.value.startsWith(setting.name) ? setting.value : `${setting.name.replace(/^PropertyGroup |^test /, "").replaceAll(" ", ".")} ${setting.value}`)}`;
  return [
    ...(first
      ? [
          loss(
            `Settings of ${profile.tool} change: ${listSome(unknown.map(show))}`,
            { rule: "ci-weakened", ...placeOf(first) },
            REASONS.unknownSetting,
          ),
        ]
      : []),
    ...(before ? onlyOn("after", pair, "other").flatMap((setting) => raisedTimeLimit(setting, before)) : []),
    ...edits(...aspects).map((setting) =>
      kept(`An edit to ${nameOf(profile, setting)} checks as much as before`, placeOf(setting)),
    ),
  ];
}

/** The same setting in another place, or with another version in it, such as `net8.0` and `net9.0`. */
function isRespelled(a: Setting, b: Setting): boolean {
  const spelling = ({ name, value, aspect }: Setting) =>
    `${aspect === "other" ? wordsIn(name.split(" ").at(-1) ?? "").join("") : ""} ${value.replace(/(?<=[a-z])(?:coreapp)?[\d.]+/gi, "")}`;
  return spelling(a) === spelling(b);
}

/** Features and tags are ordered by their strictness; any other configuration has to be run somewhere. */
function isLostVariant(variant: Setting, after: Profile, around: Surroundings): boolean {
  const isRun = around
    .all("after", "variant")
    .some(
      ({ setting, profile }) =>
        profile.tool === after.tool && [variant.value, "--all-features"].includes(setting.value),
    );
  return !isRun && !WIDENS.test(variant.name);
}

function raisedTimeLimit(limit: Setting, before: Profile): Draft[] {
  if (!TIME_LIMIT.test(limit.name)) return [];
  const old = settingsOf(before, "other").find(({ name }) => name === limit.name);
  const former =
    old?.value ??
    (/^(?:test |-+)?(?:test-?)?timeout$/i.test(limit.name) ? DEFAULT_TIME_LIMITS[before.tool] : undefined);
  if (former === undefined || !(lengthOf(limit.value) / lengthOf(former) >= RAISE_WORTH_LISTING)) return [];
  const message = `A time limit is raised: ${nameOf(before, limit)} ${former} → ${limit.value}.`;
  return [{ outcome: "changed", rule: "tolerance-widened", message, before: old?.place, after: limit.place }];
}

/** Of `30_000`, `5*60*1000` or `10m`. Zero stands for no limit. */
function lengthOf(value: string): number {
  const [, product = "", unit = "s"] = /^([\d_.*]+?)(ms|s|m|h)?$/.exec(value) ?? [];
  const length = product
    .split("*")
    .reduce((total, factor) => total * Number.parseFloat(factor.replaceAll("_", "")), SECONDS[unit] ?? 1);
  return length === 0 ? Infinity : length;
}
