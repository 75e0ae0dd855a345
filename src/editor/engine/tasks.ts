import { join } from "node:path";
import { measureFiles } from "../../change/build";
import type { Change, Snapshot } from "../../change/model";
import { storedResults } from "../../check/stored-results";
import type { Config } from "../../config/schema";
import { openRepository } from "../../git/repository";
import { type BranchRequest, BranchReview } from "../../review/branch";
import type { ReviewStages, Subject } from "../../review/report";
import { evaluateSignals } from "../../signals/evaluate";
import type { AnalyzedChange, SignalInput } from "../../signals/model";
import { createGrammars } from "../../syntax/parser";
import { WeakeningAnalyzer } from "../../weakening/analyze";
import { type Commits, HeldCommits } from "./held-commits";
import { type Parcel, Parcels, type Slice } from "./parcel";

interface BranchTask {
  root: string;
  gitBinary: string;
  request: BranchRequest;
  unsaved: Map<string, string>;
  /** False when only buffers changed since the last task for this root. */
  reread: boolean;
}

interface SignalsTask extends Omit<SignalInput, "files">, Omit<AnalyzedChange, "change"> {
  parcel: Parcel<Change>;
  config: Config;
}

interface ReportTask {
  commits: Commits;
  subject: Subject;
  stages: Omit<ReviewStages, "files">;
}

const parcels = new Parcels();
const grammars = createGrammars(join(__dirname, "grammars"));
/** An analyzer that asked for more files is about to get the same change again, which it need not parse twice. */
const waiting: WeakeningAnalyzer[] = [];
const held = new HeldCommits(() => new WeakeningAnalyzer(grammars));
const branches = new Map<string, { analyzer: WeakeningAnalyzer; review?: BranchReview }>();

/** The work that the extension host hands to a worker thread. Arguments and results are plain data. */
export const tasks = {
  receive: (slice: Slice) => parcels.receive(slice),

  async analyze(parcel: Parcel<Change>) {
    const analyzer = waiting.pop() ?? new WeakeningAnalyzer(grammars);
    const result = await analyzer.analyze(parcels.unpack(parcel));
    if (result.wanted) waiting.push(analyzer);
    return result;
  },

  measureFiles: ({ parcel, config }: { parcel: Parcel<Snapshot>; config: Config }) =>
    measureFiles(parcels.unpack(parcel), config),

  evaluateSignals({ parcel, weakening, config, ...stages }: SignalsTask) {
    const files = { state: "read", value: { change: parcels.unpack(parcel), weakening } } as const;
    return evaluateSignals({ ...stages, files }, config);
  },

  async reviewBranch({ root, gitBinary, request, unsaved, reread }: BranchTask) {
    const branch = branches.get(root) ?? { analyzer: new WeakeningAnalyzer(grammars) };
    branches.set(root, branch);
    if (reread) branch.review = undefined;
    branch.review ??= await BranchReview.read(
      await openRepository(root, { binary: gitBinary }),
      request,
      storedResults,
    );
    return branch.review.report(branch.analyzer, unsaved);
  },

  holdCommits: (commits: Commits) => held.filesOf(commits).then(() => undefined),

  reportOnCommits: async ({ commits, subject, stages }: ReportTask) =>
    (await held.filesOf(commits)).report(subject, stages),

  textAtCommit: async ({ commits, sha, path }: { commits: Commits; sha: string; path: string }) =>
    (await held.filesOf(commits)).textAt(sha, path),

  forgetBranch: (root: string) => branches.delete(root),
};
