import { groupBy, memoized } from "../../collections";
import { quote } from "../../verdict";
import { type Draft, kept, loss, REASONS } from "../outcomes";
import { narrow, textAt } from "../place";
import type { Surroundings } from "../settings/surroundings";
import type { Run, RunPair, StepComparison } from "./model";
import { blockingVariants, covers, isCheck, isCi, onlyCuts, pathOf, standIns, variablesOf } from "./runs";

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

export const hasSetupOf = (other: Run, run: Run) => lostSetup(run, [other]) === undefined;

/** Tests that still run in their job, but in fewer places. */
export function comparePlatforms(steps: StepComparison, { files }: Surroundings): Draft[] {
  const isPlain = files.isSmall && onlyCuts(steps);
  const isEdited = ({ before, after }: RunPair) =>
    [before.job.machine, ...before.job.variants].join() !== [after.job.machine, ...after.job.variants].join();
  const tests = steps.pairs.filter(({ before }) => isCi(before) && isCheck(before) && before.purposes[0] === "test");
  return tests.filter(isEdited).map(({ before, after, sameJob }) => {
    const { name, place, variants } = before.job;
    const report = (what: string, text: string, isSure: boolean) => {
      const details = { rule: "ci-weakened", priority: "medium", before: narrow(place, text), region: place } as const;
      return loss(
        `Tests of job ${quote(name)} no longer run ${what}`,
        details,
        isSure && isPlain ? undefined : REASONS.madeUpFor,
      );
    };
    const likes = [after, ...standIns(before, steps.after).filter((other) => covers(other, before))];
    const runsOn = (runs: Run[], platform: unknown) =>
      runs.some((run) => platformsOf(run, run.job.variants).some((each) => each === platform));
    const gone = platformsOf(before, blockingVariants(before)).find((platform) => !runsOn(likes, platform));
    if (gone) {
      const isSwap = variants.length === 1 && !before.job.machine?.startsWith(after.job.machine ?? "");
      const isSure =
        !isSwap &&
        !runsOn(
          steps.after.filter((run) => isCheck(run) && run.purposes[0] === "test"),
          gone,
        );
      return report(`on ${gone.platform}`, gone.pattern.exec(textAt(place))?.[0] ?? "", isSure);
    }

    const remaining = likes.flatMap(({ job }) => (job.machine === after.job.machine ? job.variants : []));
    const dropped = blockingVariants(before).filter((variant) => !remaining.includes(variant));
    if (sameJob && after.job.variants.length < variants.length) {
      const staying = new Set(remaining.flatMap(settingsIn));
      const values = dropped
        .flatMap(settingsIn)
        .filter((setting) => !staying.has(setting))
        .map(valueOf);
      // A version that has had its day is deleted. An entry that fails is commented out or excluded.
      const commented = values.find((value) => files.commentsOut(pathOf(before), value));
      const isOnlyCut = after.job.variants.every((variant) => variants.includes(variant));
      const value = commented ?? (isOnlyCut ? currentAmong(dropped, remaining) : undefined);
      if (value !== undefined) return report(`for ${quote(value)}`, value, true);
      if (isOnlyCut && values.length === 0 && dropped[0])
        return report(`for ${quote(dropped[0])}`, "matrix", textAt(after.job.place).includes("exclude:"));
    }
    const places = { before: narrow(place, "matrix"), after: narrow(after.job.place, "matrix"), region: place };
    return kept(`Tests of job ${quote(name)} still run on each platform and the newest version`, places);
  });
}

const settingsIn = (variant: string) => variant.split(/, (?=[\w.-]+: )/);
const axisOf = (setting: string) => setting.split(": ", 1)[0] ?? "";
const valueOf = (setting: string) => setting.slice(setting.indexOf(": ") + 2);
const versionOf = (setting: string) => valueOf(setting).match(/\d+/g)?.join(".") ?? "";

/** A value that only a dropped entry had, unless that entry is a version which has had its day. */
function currentAmong(dropped: string[], remaining: string[]): string | undefined {
  const staying = groupBy(new Set(remaining.flatMap(settingsIn)), axisOf);
  const isOutlived = (setting: string) =>
    versionOf(setting) !== "" &&
    (staying.get(axisOf(setting))?.some((other) => outlives(versionOf(other), versionOf(setting))) ?? true);
  const [setting] =
    dropped
      .map((variant) => settingsIn(variant).filter((each) => !staying.get(axisOf(each))?.includes(each)))
      .find((lost) => lost.length > 0 && !lost.some(isOutlived)) ?? [];
  return setting && valueOf(setting);
}

/** A name such as `stable` is later than any number, and `22` takes in `22.1`. */
function outlives(version: string, old: string): boolean {
  return version === "" || old.startsWith(`${version}.`) || version.localeCompare(old, "en", { numeric: true }) >= 0;
}
