import { withMutations } from "../mutate/overlay";
import { readMutations } from "../mutate/record";
import { withProofs } from "../prove/overlay";
import { readProofs } from "../prove/record";
import type { RunResults } from "../review/run-results";
import { checksOf, latestRun } from "./record";

/** The results that a clone keeps, for its reviews. */
export const storedResults: RunResults = {
  async checks(repository, branch, head, warn) {
    const run = await latestRun(repository, branch, warn);
    return run && checksOf(run, (await repository.git.text(["rev-parse", `${head}^{tree}`])).trim());
  },
  async proofs(repository, change, warn) {
    const [proofs, mutations] = await Promise.all([
      readProofs(repository, change, warn),
      readMutations(repository, change, warn),
    ]);
    return (report, unsaved) => withMutations(withProofs(report, proofs, unsaved), mutations, unsaved);
  },
};
