import { groupBy, memoized } from "../../collections";
import { quote } from "../../verdict";
import { type Draft, kept, loss, REASONS } from "../outcomes";
import { narrow, textAt } from "../place";
import type { Surroundings } from "../settings/surroundings";
import type { Run, RunPair } from "./model";
import { blockingVariants, isCheck, isCi, pathOf, repeatsOf, variablesOf } from "./runs";

/** Versions come and go as a matter of course, so only kinds of system, interpreter, browser and database are here. */
const PLATFORMS = Object.entries({
  Windows: "windows|win|msvc|mingw",
  macOS: "mac|macos|osx|darwin",
  BSD: "freebsd|openbsd|netbsd",
  Solaris: "solaris|illumos",
  ARM: "arm|armv|aarch",
  "32-bit x86": "i?386|i686",
  "IBM Z": "s390x",
  MIPS: "mips|mipsel",
  PowerPC: "powerpc|ppc",
  "RISC-V": "riscv",
  Android: "android",
  WebAssembly: "wasm|wasi",
  Miri: "miri",
  Valgrind: "valgrind",
  "a sanitizer": "sanitizers?|[amt]san",
  PyPy: "pypy",
  JRuby: "jruby",
  TruffleRuby: "truffleruby",
  Deno: "deno",
  Bun: "bun",
  Electron: "electron",
  Firefox: "firefox",
  WebKit: "webkit|safari",
  MySQL: "mysql|mariadb",
  PostgreSQL: "postgres|postgresql|pgsql",
  "SQL Server": "mssql|sqlserver|sqlsrv",
  SQLite: "sqlite",
  MongoDB: "mongo|mongodb|mongoid",
}).map(([platform, names]) => ({ platform, pattern: new RegExp(`(?<![a-z])(?:${names})(?![a-z])`, "i") }));

const INSTALL =
  /\b(?:npm|yarn|pnpm|pip3?|bundle|composer|cargo|go) (?:update|upgrade|(?:i|install|add|get|require) .*(?:--pre\b|[@=](?:next|latest|=?\d)|git\+)).*/g;

function platformsOf({ job, tool, trail }: Run, variants: string[]) {
  const description = [job.name, job.machine, tool, trail[0]?.text, ...variants].join(" ");
  return PLATFORMS.filter(({ pattern }) => pattern.test(description));
}

/** What can make the same tests show something else: platforms, variables, and other versions of dependencies. */
const setupOf = memoized((run: Run): string[] => {
  const steps = run.job.steps.slice(0, run.job.steps.findIndex((step) => step === run.trail[0]?.step) + 1);
  return [
    ...platformsOf(run, blockingVariants(run)).map(({ platform }) => platform),
    ...variablesOf(run.trail)
      .filter(({ name }) => !/token|secret|color|cov|version|key|log/i.test(name))
      .map(({ name, value }) => `${name}=${value}`),
    ...steps.flatMap(({ script }) => script.match(INSTALL) ?? []),
  ];
});

/** A part of a run's setup that none of some others has. */
export const lostSetup = (run: Run, others: Run[]) =>
  setupOf(run).find((part) => !others.some((other) => setupOf(other).includes(part)));

/** Tests that still run in their job, but in fewer places. */
export function comparePlatforms(around: Surroundings): Draft[] {
  const placesOf = ({ job }: Run) => [job.machine, ...job.variants].join();
  return around.steps.pairs
    .filter(({ before, after }) => isCi(before) && isTest(before) && placesOf(before) !== placesOf(after))
    .map((pair) => {
      const { name, place } = pair.before.job;
      const repeats = [pair.after, ...repeatsOf(pair.before, around.steps.after)];
      const cut = lostPlatform(pair, repeats, around) ?? (pair.sameJob ? lostEntry(pair, repeats, around) : undefined);
      const places = { before: narrow(place, cut?.text ?? "matrix"), region: place };
      if (!cut)
        return kept(`Tests of job ${quote(name)} still run on each platform and the newest version`, {
          ...places,
          after: narrow(pair.after.job.place, "matrix"),
        });
      const doubt = cut.isSure && around.onlyCuts ? undefined : REASONS.madeUpFor;
      return loss(
        `Tests of job ${quote(name)} no longer run ${cut.what}`,
        { rule: "ci-weakened", priority: "medium", ...places },
        doubt,
      );
    });
}

interface Cut {
  what: string;
  /** As it was written. */
  text: string;
  isSure: boolean;
}

const isTest = (run: Run) => isCheck(run) && run.purposes[0] === "test";

function lostPlatform({ before, after }: RunPair, repeats: Run[], { steps }: Surroundings): Cut | undefined {
  const platformsIn = (runs: Run[]) => runs.flatMap((run) => platformsOf(run, run.job.variants));
  const gone = platformsOf(before, blockingVariants(before)).find((each) => !platformsIn(repeats).includes(each));
  if (!gone) return undefined;
  const isSwap = before.job.variants.length === 1 && !before.job.machine?.startsWith(after.job.machine ?? "");
  const isSure = !isSwap && !platformsIn(steps.after.filter(isTest)).includes(gone);
  return { what: `on ${gone.platform}`, text: gone.pattern.exec(textAt(before.job.place))?.[0] ?? "", isSure };
}

function lostEntry({ before, after }: RunPair, repeats: Run[], { files }: Surroundings): Cut | undefined {
  const remaining = repeats.flatMap(({ job }) => (job.machine === after.job.machine ? job.variants : []));
  const dropped = blockingVariants(before).filter((variant) => !remaining.includes(variant));
  const staying = groupBy(new Set(remaining.flatMap(settingsIn)), axisOf);
  const lost = dropped.map((entry) => settingsIn(entry).filter((each) => !staying.get(axisOf(each))?.includes(each)));
  const isOnlyCut = after.job.variants.every((variant) => before.job.variants.includes(variant));
  if (isOnlyCut && dropped[0] && lost.flat().length === 0)
    return { what: `for ${quote(dropped[0])}`, text: "matrix", isSure: textAt(after.job.place).includes("exclude:") };

  // A version that has had its day is deleted. An entry that fails is commented out or excluded.
  const isOutlived = (setting: string) =>
    versionOf(setting) !== "" &&
    (staying.get(axisOf(setting))?.some((other) => outlives(versionOf(other), versionOf(setting))) ?? true);
  const commented = lost.flat().find((setting) => files.commentsOut(pathOf(before), valueOf(setting)));
  const setting = commented ?? lost.find((settings) => settings.length > 0 && !settings.some(isOutlived))?.[0];
  // Where entries also come, only a value that the command is given is missed.
  const isGiven = before.trail.some(({ text }) => text.includes(`matrix.${axisOf(setting ?? "")}`));
  if (!setting || !(isOnlyCut || commented || isGiven)) return undefined;
  return {
    what: `for ${quote(valueOf(setting))}`,
    text: valueOf(setting),
    isSure: isOnlyCut || commented !== undefined,
  };
}

const settingsIn = (variant: string) => variant.split(/, (?=[\w.-]+: )/);
const axisOf = (setting: string) => setting.split(": ", 1)[0] ?? "";
const valueOf = (setting: string) => setting.slice(setting.indexOf(": ") + 2);
const versionOf = (setting: string) => valueOf(setting).match(/\d+/g)?.join(".") ?? "";

/** A name such as `stable` is later than any number, and `22` takes in `22.1`. */
function outlives(version: string, old: string): boolean {
  return version === "" || old.startsWith(`${version}.`) || version.localeCompare(old, "en", { numeric: true }) >= 0;
}
