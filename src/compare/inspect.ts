import { TEMPLATE_PATHS } from "../change/related-paths";
import type { GitHubAccess } from "../github/access";
import type { RepositoryAddress } from "../github/address";
import { readMergeConditions, readSignatures, readThreads } from "../github/merge-conditions";
import type { PullRequest } from "../github/pull-request";
import { withProof } from "../prove/overlay";
import { readProof } from "../prove/record";
import { type Analysis, type Analyzer, analyzeSnapshot } from "../review/analysis";
import { readPullRequestSnapshot } from "../review/pull-request-files";
import { metadataOf, pullRequestUrl, subjectOf } from "../review/pull-request-metadata";
import { buildReport, type ReviewReport } from "../review/report";
import { listGaps } from "../signals/files";
import type { Stage } from "../signals/model";
import { shortSha } from "../text/format";
import { attempt } from "./attempt";
import { type GateInput, type Policy, unknown } from "./gates/gate";
import { judgeGates, mapGates } from "./gates/list";
import type { Candidate, Details, Origin } from "./model";
import { supersessionIn } from "./supersession";

/** The slow reads, all of one head. */
export interface Inspection extends Pick<GateInput, "pull" | "conditions" | "threads" | "signatures"> {
  files: Stage<Analysis>;
  analyzer: Analyzer;
}

export async function inspect(access: GitHubAccess, pull: PullRequest, analyzer: Analyzer): Promise<Inspection> {
  const { reader } = access;
  const files = await attempt(async () =>
    analyzeSnapshot(await readPullRequestSnapshot(access, pull, { fetch: false }), pull.baseBranch, analyzer),
  );
  const needsSignatures = files.state === "read" && files.value.config.compare?.requireVerifiedCommits;
  const [conditions, threads, signatures] = await Promise.all([
    attempt(() => readMergeConditions(reader, pull)),
    attempt(() => readThreads(reader, pull)),
    needsSignatures ? attempt(() => readSignatures(reader, pull)) : NOT_ASKED_FOR,
  ]);
  return { pull, files, analyzer, conditions, threads, signatures };
}

const NOT_ASKED_FOR = { state: "unavailable", reason: "The policy does not ask for them." } as const;

/** Judges an inspection together with `latest`, which is the same pull request as read after it. */
export async function toCandidate(
  access: GitHubAccess,
  inspection: Inspection,
  latest: PullRequest,
  origin: Origin,
  warn: (message: string) => void,
): Promise<Candidate> {
  const moved = movement(inspection.pull, latest);
  const pull = moved === undefined ? latest : inspection.pull;
  const { files, analyzer } = inspection;
  const metadata = { state: "read", value: metadataOf(pull, access.reader.repository) } as const;
  const unproven = await buildReport(subjectOf(pull), { metadata, files, checks: pull.checks }, analyzer);
  const report = withProof(unproven, access.clone && (await readProof(access.clone.repository, unproven, warn)));
  const filesIncomplete = files.state === "read" ? listGaps(files.value.change, metadata)[0]?.reason : files.reason;
  const weakening = report.signals.find(({ id }) => id === "test-weakening");
  const gates =
    moved === undefined
      ? judgeGates({ ...inspection, pull, policy: policyOf(files), weakening, filesIncomplete })
      : mapGates(({ key }) => unknown(moved, key === "state_open" ? "Compare again." : undefined));
  if (moved !== undefined) warn(`#${pull.number}: ${moved} None of its gates holds.`);
  const details = detailsOf(pull, report, access.reader.repository, filesIncomplete === undefined);
  return { number: pull.number, title: pull.title, open: latest.state === "OPEN", origin, gates, details };
}

function movement(before: PullRequest, after: PullRequest): string | undefined {
  const during = "while it was being read.";
  if (before.headSha !== after.headSha) {
    return `The head moved from ${shortSha(before.headSha)} to ${shortSha(after.headSha)} ${during}`;
  }
  if (before.baseBranch === after.baseBranch) return undefined;
  return `The base changed from ${before.baseBranch} to ${after.baseBranch} ${during}`;
}

function policyOf(files: Stage<Analysis>): Stage<Policy> {
  if (files.state === "unavailable") return files;
  const { config, change } = files.value;
  const templates = TEMPLATE_PATHS.flatMap((path) => change.policy.get(path) ?? []);
  return { state: "read", value: { ...config.compare, templates } };
}

function detailsOf(pull: PullRequest, report: ReviewReport, repository: RepositoryAddress, whole: boolean): Details {
  const { number, author, headSha: head, baseBranch, lastCommitAt, additions, deletions } = pull;
  const tests = report.testChanges.flatMap(({ path, added }) => added.map((it) => ({ path, name: it.join(" › ") })));
  return {
    url: pullRequestUrl(repository, number),
    ...{ author, head, baseBranch, lastCommitAt, additions, deletions },
    signals: report.signals,
    contents: whole ? { files: report.files.map(({ path }) => path), tests } : undefined,
    ...supersessionIn(`${pull.title}\n${pull.body}`),
  };
}
