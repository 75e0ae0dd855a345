import { listSome } from "../../../text/format";
import { isWithin } from "../place";
import { quote, type Verdict } from "../verdict";
import type { Aspect, Profile, Setting } from "./model";
import { holdsNoProduct, holdsNoTests, mentions } from "./patterns";
import type { Located, Surroundings } from "./surroundings";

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

export function choicesOf({ folder }: Profile, around: Surroundings): Choice[] {
  const applies = ({ profile }: Located) => isWithin(folder, profile.folder) || profile.tool === "Codecov";
  const countedCode: Choice = {
    keep: ["measured"],
    drop: "unmeasured",
    isIrrelevant: holdsNoProduct,
    kind: { rule: "threshold-lowered", priority: around.all("after", "minimum").some(applies) ? "high" : "low" },
    effect: "Coverage counts less code",
  };
  return [TESTS, countedCode];
}

/** Another profile or a new command takes up what this one left. */
export function isKeptElsewhere(pattern: string, profile: Profile, choice: Choice, around: Surroundings): boolean {
  const elsewhere = (located: Located[]) =>
    located.filter((other) => other.profile !== profile).map(({ setting }) => setting.value);
  return (
    elsewhere(around.all("after", ...choice.keep)).some((kept) => kept === pattern || mentions(kept, pattern)) ||
    elsewhere(around.only("after", ...choice.keep)).some((kept) => mentions(pattern, kept)) ||
    (choice === TESTS && around.commands.added.some((command) => mentions(command, pattern)))
  );
}

export function listed(settings: readonly Setting[]): string {
  return listSome(settings.map(({ value }) => quote(value)));
}
