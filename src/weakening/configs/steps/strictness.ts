import type { OtherFiles } from "../other-files";
import { type Outcome, quote, reportDoubted } from "../verdict";
import { nameStep } from "./describe";
import type { Run, RunPair, StepComparison } from "./model";
import { isCheck, standIns } from "./runs";

/** For each tool, the flags without which it lets more pass. Those in one pattern stand in for each other. */
const STRICT_FLAGS = new Map([
  ["go test", [/^-race\b/]],
  ["cargo test", [/^--(?:workspace|all)(?= |$)/, /^--(?:all-features|each-feature|feature-powerset)/]],
  ["gradle", [/^[\w:]+Tests?(?= |$)/]],
  ["clippy", [/^(?:-D ?|--deny[ =])warnings/]],
  ["pytest", [/^-W ?error(?= |$)/, /^--doctest-modules/, /^--cov-branch/]],
  ["mypy", [/^--strict(?= |$)/]],
  ["eslint", [/^--max-warnings[ =]\d+/]],
]);

/** Numbers that set how much a linter asks for. `sign` is 1 where a higher one asks for more. */
const BARS = new Map([
  ["eslint", { flag: /^--max-warnings[ =]\d+/, sign: -1 }],
  ["pylint", { flag: /^--fail-under[ =][\d.]+/, sign: 1 }],
  ["phpstan", { flag: /^(?:-l ?|--level[ =])(?:\d+|max)/, sign: 1 }],
]);

/** Checks that lose a flag which made them strict, when no other run of the tool has it. */
export function compareStrictness(steps: StepComparison, files: OtherFiles): Outcome[] {
  const pairs = steps.pairs.filter(({ before, after }) => isCheck(before) && isCheck(after));
  return pairs.flatMap((pair) => [
    ...lowerBar(pair),
    ...(STRICT_FLAGS.get(pair.before.tool) ?? []).flatMap((pattern) => lostFlag(pair, pattern, steps, files)),
  ]);
}

function lowerBar({ before, after, sameJob }: RunPair): Outcome[] {
  const bar = BARS.get(before.tool);
  const link = after.trail.at(-1);
  if (!bar || !link || !sameJob) return [];
  const [[old], [current]] = [flagsOf(before, bar.flag), flagsOf(after, bar.flag)];
  const numberIn = (flag: string) => Number(/[\d.]+$/.exec(flag)?.[0] ?? Infinity);
  if (!old || !current || !(bar.sign * (numberIn(old.text) - numberIn(current.text)) > 0)) return [];
  const message = `${nameStep(before.purposes[0] ?? "lint", link.text, link.job)} checks less: ${quote(old.text)} → ${quote(current.text)}.`;
  return [{ rule: "ci-weakened", priority: "medium", message, before: old.place, after: current.place }];
}

function lostFlag({ before, after }: RunPair, pattern: RegExp, steps: StepComparison, files: OtherFiles): Outcome[] {
  const [flag] = flagsOf(before, pattern);
  const link = before.trail.at(-1);
  const hasIt = (run: Run) => run.tool === before.tool && flagsOf(run, pattern).length > 0;
  if (!flag || !link || standIns(before, steps.after).some(hasIt)) return [];
  const message = `${nameStep(before.purposes[0] ?? "test", link.text, link.job)} checks less: ${quote(flag.text)} → none.`;
  const onlyLoses = after.arguments.every(({ text }) => before.arguments.some((old) => old.text === text));
  const isAlone = steps.added.length + steps.gained.length === 0 && !files.goesBeyond([link.place.source.path]);
  const [old, current] = [link.place.source.text, after.trail.at(-1)?.place.source.text ?? ""];
  const timesIn = (text: string) => text.match(new RegExp(pattern.source.slice(1), "gm"))?.length ?? 0;
  const hasMoved = current.includes(flag.text) || timesIn(current) >= Math.max(1, timesIn(old));
  return reportDoubted(
    { rule: "ci-weakened", priority: "medium", message, before: flag.place },
    onlyLoses && isAlone && !hasMoved ? undefined : "it is now set elsewhere",
  );
}

function flagsOf({ arguments: given }: Run, pattern: RegExp) {
  return given.flatMap(({ text, place }, index) => {
    const flag = pattern.exec(`${text} ${given[index + 1]?.text ?? ""}`)?.[0];
    return flag === undefined || /^(?:-x|--exclude-task|--tests)$/.test(given[index - 1]?.text ?? "")
      ? []
      : { text: flag, place };
  });
}
