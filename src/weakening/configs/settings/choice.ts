import { listSome } from "../../../text/format";
import { isWithin } from "../place";
import { quote, type Verdict } from "../verdict";
import type { Aspect, Profile, Setting, Sides } from "./model";
import { holdsNoProduct, holdsNoTests, mentions } from "./patterns";
import { type Located, onlyOn, type Surroundings } from "./surroundings";

/** Choosing tests and choosing the code that coverage counts follow the same logic. */
export interface Choice {
  keep: [Aspect, ...Aspect[]];
  drop: Aspect;
  isIrrelevant: (pattern: string) => boolean;
  kind: Pick<Verdict, "rule" | "priority">;
  effect: string;
}

export const TESTS: Choice = {
  keep: ["include", "filter"],
  drop: "exclude",
  isIrrelevant: holdsNoTests,
  kind: { rule: "suite-excluded", priority: "high" },
  effect: "Fewer tests run",
};

export function choicesOf(pair: Sides, around: Surroundings): Choice[] {
  const applies = ({ profile }: Located) => isWithin(pair.after.folder, profile.folder) || profile.tool === "Codecov";
  // What is left out when coverage is first set up never counted.
  const isFirst = onlyOn("after", pair, "measuring").length > 0;
  const [wasGated, isGated] = [
    around.all("before", "minimum").some(applies),
    around.all("after", "minimum").some(applies),
  ];
  const isSetUp = isFirst || (isGated && !wasGated) || around.commands.startsMeasuring;
  const ungated = isSetUp || around.files.isSweep ? "low" : "medium";
  const countedCode: Choice = {
    keep: ["measured"],
    drop: "unmeasured",
    isIrrelevant: holdsNoProduct,
    kind: { rule: "threshold-lowered", priority: wasGated && isGated && !isFirst ? "high" : ungated },
    effect: "Coverage counts less code",
  };
  return [TESTS, countedCode];
}

/** A module of the build, which picks no tests of another. */
export const isMember = ({ name }: Setting) => /^(?:module|members|workspaces|packages)$/.test(name);

/** Another profile or a new command takes up what this one left. */
export function isKeptElsewhere(pattern: string, profile: Profile, choice: Choice, around: Surroundings): boolean {
  const elsewhere = (located: Located[]) =>
    located
      .filter((other) => other.profile !== profile && !isMember(other.setting))
      .map(({ setting }) => setting.value);
  return (
    elsewhere(around.all("after", ...choice.keep)).some((kept) => kept === pattern || mentions(kept, pattern)) ||
    elsewhere(around.only("after", ...choice.keep)).some((kept) => mentions(pattern, kept)) ||
    (choice === TESTS && around.commands.added.some((command) => mentions(command, pattern)))
  );
}

export function listed(settings: readonly Setting[]): string {
  return listSome([...new Set(settings.map(({ value }) => quote(value)))]);
}
