import { listSome } from "../../../text/format";
import { quote } from "../../verdict";
import { type Draft, kept, loss, REASONS } from "../outcomes";
import { WIDENS } from "./arguments";
import { nameOf, type Profile, type ProfilePair, type Setting, settingsOf } from "./model";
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
  const aspects = [...new Set([before, after].flatMap((side) => side?.settings.map(({ aspect }) => aspect) ?? []))];
  const edits = (["after", "before"] as const).flatMap((side) =>
    onlyOn(side, pair, ...aspects).map((setting) => ({ side, setting, places: { [side]: setting.place } })),
  );
  const unknown = edits.filter(({ side, setting }) => {
    const { aspect, name } = setting;
    // Features and tags are ordered by their strictness.
    const isLost = side === "before" && (aspect === "engine" || (aspect === "variant" && after && !WIDENS.test(name)));
    if (!isLost && !(aspect === "other" && before && after && !isInert(setting))) return false;
    const elsewhere =
      aspect === "variant" ? around.all("after", aspect) : around.only(side === "after" ? "before" : "after", aspect);
    return !elsewhere.some(
      (other) => spellingOf(other.setting) === spellingOf(setting) || other.setting.value === "--all-features",
    );
  });
  const shown = unknown.map(({ side, setting: { name, value } }) => {
    const key = name.replace(/^PropertyGroup |^test /, "").replaceAll(" ", ".");
    return (side === "after" ? "+" : "−") + quote(value.startsWith(name) ? value : `${key} ${value}`);
  });
  const what = `Settings of ${profile.tool} change: ${listSome(shown)}`;
  return [
    ...unknown.slice(0, 1).map(({ places }) => loss(what, { rule: "ci-weakened", ...places }, REASONS.unknownSetting)),
    ...(before ? onlyOn("after", pair, "other").flatMap((setting) => raisedTimeLimit(setting, before)) : []),
    ...edits.map(({ setting, places }) =>
      kept(`An edit to ${nameOf(profile, setting)} checks as much as before`, places),
    ),
  ];
}

/** The same for a setting in another place, or with another version in it, such as `net8.0` and `net9.0`. */
function spellingOf({ name, value, aspect }: Setting): string {
  const key = aspect === "other" ? wordsIn(name.split(" ").at(-1) ?? "").join("") : "";
  return `${key} ${value.replace(/(?<=[a-z])(?:coreapp)?[\d.]+/gi, "")}`;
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
