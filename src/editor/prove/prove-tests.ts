import { prove } from "../../prove/prove";
import { testedLabel, VERDICT_LABELS } from "../../prove/wording";
import type { Services } from "../services";
import { runJob } from "./run";
import type { Target } from "./target";

export function proveTests(services: Services, target: Target): Promise<void> {
  return runJob(services, target, {
    title: "Proving",
    run: (repository, subject, dialogue) => prove(repository, services.analyzer, subject, dialogue),
    announcement(proof, staleness) {
      const [verdict, tested] = [VERDICT_LABELS[proof.verdict], testedLabel(proof)];
      if (staleness !== undefined) {
        return ["warning", `Stale: ${staleness}. The result for ${tested} was "${verdict}". Prove the tests again.`];
      }
      const isCalm = proof.verdict === "proven" || proof.verdict === "unproven";
      return [isCalm ? "info" : "warning", `${verdict}: ${proof.summary} Tested: ${tested}.`];
    },
  });
}
