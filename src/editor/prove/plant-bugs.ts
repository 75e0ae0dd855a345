import type { Mutant } from "../../mutate/model";
import { mutate } from "../../mutate/mutate";
import { missedRow } from "../../mutate/overlay";
import { missedByLine } from "../../mutate/wording";
import { createGrammars, type Grammars } from "../../syntax/parser";
import type { Services } from "../services";
import type { MissedBugs } from "./missed-bugs";
import { runJob } from "./run";
import type { Target } from "./target";

let loaded: Grammars | undefined;

/** Plants bugs in the changed lines, and shows each survivor as it is found. */
export async function plantBugs(services: Services, target: Target, missed: MissedBugs): Promise<void> {
  const grammars = (loaded ??= createGrammars(services.context.asAbsolutePath("dist/grammars")));
  let endArrivals: (() => void) | undefined;
  await runJob(services, target, {
    title: "Planting bugs in",
    run(repository, subject, dialogue) {
      const mutants: Mutant[] = [];
      endArrivals = missed.showArriving(target.reviewId, ({ head }) =>
        head !== subject.head.sha || target.isEdited?.() ? [] : missedByLine(mutants).map(missedRow),
      );
      const onMutant = (mutant: Mutant) => {
        mutants.push(mutant);
        missed.publish(target.reviewId);
      };
      return mutate(repository, services.analyzer, subject, { ...dialogue, grammars, onMutant });
    },
    announcement({ outcome, summary }, staleness) {
      if (staleness !== undefined) return ["warning", `Stale: ${staleness}. Plant the bugs again.`];
      return outcome === "inconclusive" ? ["warning", `Inconclusive: ${summary}`] : ["info", summary];
    },
  }).finally(() => endArrivals?.());
}
