import { memoized } from "../collections";
import { newLines, squash } from "../gains";
import { logs } from "../model/flow";
import { type Call, canFail, type Check, nameOf, tellingChecks } from "../model/model";
import { allWords, shareIn, similarity, termsOf, wordsOf } from "../model/words";
import { encloses, type Span } from "../source";
import { isAboutError, MOST_COMPARED, weaknessOf } from "./checks";
import type { UnitPair } from "./compare";
import type { Doubt } from "./doubts";

const FEWEST_LINES_OF_A_REWORK = 4;
/** More checks than this do not live on in code that has no new check. */
const MOST_LOST_UNSEEN = 2;

const STUBBING = /^\s*allow\(/;

const SOUNDS_LIKE_A_CHECK = /assert|expect|verify|^\s*check|\bfail|Tester\b/i;

const termsOfCheck = memoized(({ subject, value = "" }: Check) => termsOf(`${subject} ${value}`));

function isLog(line: string): boolean {
  const names = /^[\w.:]*/.exec(line.trim())?.[0].split(/\W+/) ?? [];
  return logs(names.at(-1) ?? "", names[0]);
}

const isOnlyAType = ({ strength, bound }: Check) => strength === "bound" && !bound;

const saysNoMore = (old: Check, current: Check) =>
  old.subject === current.subject && termsOfCheck(current).size <= termsOfCheck(old).size;

/** What the comparison has weighed already: conditions, token checks, and old checks that did not grow. */
function accountedFor({ after, checks, gained, lost }: UnitPair): Span[] {
  const shrunk = new Set(lost.map(({ start }) => start));
  return [
    ...checks.flatMap(([old, current]) =>
      shrunk.has(old.start) || current.via || saysNoMore(old, current) ? [current] : [],
    ),
    ...gained.filter(
      (check) => check.via !== undefined || ((weaknessOf(check) > 3 || isOnlyAType(check)) && !isAboutError(check)),
    ),
    ...after.checks.flatMap(({ guards }) => guards),
  ].filter((span) => encloses(after, span));
}

/** The lines that say something new: no logs or stubs, and not what was only laid out anew or touched up. */
const freshLines = memoized((pair: UnitPair) => {
  const { before, after } = pair;
  const old = before.source.slice(before);
  const lines = newLines(old, after.source.slice(after)).filter((line) => !isLog(line) && !STUBBING.test(line));
  const read = [...accountedFor(pair), ...(after.parent ? [after.title] : [])].slice(0, MOST_COMPARED);
  const known = squash([old, ...read.map((span) => after.source.slice(after.source.linesOf(span)))].join(""));
  const assertions = squash(
    pair.lost
      .slice(0, MOST_COMPARED)
      .map((check) => before.source.slice(before.source.linesOf(check)))
      .join(""),
  );
  const edited = newLines(after.source.slice(after), old)
    .filter((line) => !assertions.includes(squash(line)))
    .slice(0, MOST_COMPARED)
    .map(wordsOf);
  const isTouchedUp = (line: string) => edited.some((words) => similarity(words, wordsOf(line)) >= 0.8);
  return lines.slice(0, MOST_COMPARED).filter((line) => !known.includes(squash(line)) && !isTouchedUp(line));
});

// Even without what it lost, the test is shorter: the code that it gains only joins up what is left.
function isCutBack({ before, after, lost }: UnitPair): boolean {
  const lostText = lost.map((check) => before.source.slice(check)).join("");
  return after.body.length + squash(lostText).length < before.body.length;
}

/** The test gains code, which may check the same in a form that is not followed. A bare deletion gains none. */
export function reworked(pair: UnitPair): Doubt {
  const { before, after, gained, lost } = pair;
  const mayCheck =
    gained.some(canFail) || (tellingChecks(after).length > 0 && lost.length <= MOST_LOST_UNSEEN && !isCutBack(pair));
  const keepsItsSize = before.kind !== "suite" && after.body.length > before.body.length * 0.7;
  const isNowCaught = ({ swallowed }: Call) => swallowed?.how === "caught";
  const catchesMore = after.calls.filter(isNowCaught).length > before.calls.filter(isNowCaught).length;
  return (check) => {
    if (isAboutError(check) && catchesMore && !gained.some(canFail)) return undefined;
    const own = new Set(allWords(before.source.slice(before.source.linesOf(check))));
    const lines = freshLines(pair).filter((line) => allWords(line).some((word) => !own.has(word)));
    const terms = termsOfCheck(check);
    if (
      (mayCheck || lines.some((line) => SOUNDS_LIKE_A_CHECK.test(line))) &&
      terms.size > 0 &&
      shareIn(terms, termsOf(lines.join(" "))) > 0.3
    )
      return "the test gains code about the same thing";
    return keepsItsSize && lines.length >= FEWEST_LINES_OF_A_REWORK
      ? "the test gains code that may check that in another way"
      : undefined;
  };
}

const rootOf = ({ subject }: Check) => allWords(subject).find((word) => word !== "self" && word !== "this");

/** With the code changed, the test expects another outcome, and what it checked of the old one does not exist in the new. */
export function turned({ before, after, checks, gained }: UnitPair): Doubt {
  const changed = checks.filter(
    ([old, current]) =>
      old.subject === current.subject &&
      canFail(current) &&
      (old.negated !== current.negated ||
        (old.strength === "exact" && current.strength === "exact" && old.value !== current.value)),
  );
  const roots = new Set(changed.filter(([old]) => old.aspect !== "length").map(([old]) => rootOf(old)));
  const failsNow = !before.checks.some(isAboutError) && gained.some((check) => isAboutError(check) && canFail(check));
  const isRenamed = nameOf(before) !== nameOf(after);
  return (check) => {
    const passesNow = isAboutError(check) && !after.checks.some(isAboutError) && (isRenamed || gained.some(canFail));
    return failsNow || passesNow || roots.has(rootOf(check)) ? "the test now expects another outcome" : undefined;
  };
}
