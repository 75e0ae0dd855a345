import { join } from "node:path";
import type { Change } from "../../change/model";
import { openRepository } from "../../git/repository";
import { type BranchRequest, BranchReview } from "../../review/branch";
import { createGrammars } from "../../syntax/parser";
import { WeakeningAnalyzer } from "../../weakening/analyze";

interface BranchTask {
  root: string;
  gitBinary: string;
  request: BranchRequest;
  unsaved: Map<string, string>;
  /** False when only buffers changed since the last task for this root. */
  reread: boolean;
}

const grammars = createGrammars(join(__dirname, "grammars"));
const branches = new Map<string, { analyzer: WeakeningAnalyzer; review?: BranchReview }>();

/** The work that the extension host hands to a worker thread. Arguments and results are plain data. */
export const tasks = {
  analyze: (change: Change) => new WeakeningAnalyzer(grammars).analyze(change),

  async reviewBranch({ root, gitBinary, request, unsaved, reread }: BranchTask) {
    const branch = branches.get(root) ?? { analyzer: new WeakeningAnalyzer(grammars) };
    branches.set(root, branch);
    if (reread) branch.review = undefined;
    branch.review ??= await BranchReview.read(await openRepository(root, { binary: gitBinary }), request);
    return branch.review.report(branch.analyzer, unsaved);
  },

  forgetBranch: (root: string) => branches.delete(root),
};
