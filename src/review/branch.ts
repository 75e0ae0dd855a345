import { contentFromBytes, ReadingBudget } from "../change/content";
import { policyPaths } from "../change/related-paths";
import type { OpenSnapshot } from "../change/unchanged";
import { withUnsaved } from "../change/versions";
import { PremergeError } from "../errors";
import { type Base, type BaseHints, resolveBase, stackedWarning } from "../git/base";
import { readFilesAt } from "../git/objects";
import { readRefs, type Refs } from "../git/refs";
import { type Repository, requireHead, requireWorkTree, resolveCommit } from "../git/repository";
import { readSnapshot } from "../git/snapshot";
import type { Checks } from "../signals/model";
import { shortSha } from "../text/format";
import { type Analyzer, analyzeSnapshot } from "./analysis";
import { branchChecks, type BranchPullRequest } from "./branch-checks";
import { localMetadata } from "./description";
import { buildReport, type ReviewReport } from "./report";
import type { ProofOverlay, RunResults } from "./run-results";

export interface BranchRequest {
  base: BaseHints;
  /** Review this revision alone. Without it: HEAD with all uncommitted and untracked work. */
  head?: string;
  /** The description, in place of the pull request's or the commit messages. */
  body?: string;
  pullRequest?: BranchPullRequest;
  /** If they were just read. */
  refs?: Refs;
  /** Passed on to the report. */
  warnings?: string[];
}

interface BranchFacts {
  base: Base;
  branch: string | undefined;
  localChecks: Checks | undefined;
  withProofs: ProofOverlay | undefined;
  warnings: string[];
}

export async function reviewBranch(
  repository: Repository,
  analyzer: Analyzer,
  request: BranchRequest,
  results?: RunResults,
): Promise<ReviewReport> {
  return (await BranchReview.read(repository, request, results)).report(analyzer);
}

/** A branch as read from git once. It can be reported on again as buffers change, without reading it anew. */
export class BranchReview {
  private readonly baseTexts = new Map<string, string>();
  private readonly looked = new Set<string>();

  private constructor(
    private readonly repository: Repository,
    private readonly request: BranchRequest,
    private readonly facts: BranchFacts,
    private snapshot: OpenSnapshot,
  ) {}

  static async read(repository: Repository, request: BranchRequest, results?: RunResults): Promise<BranchReview> {
    const ofCheckout = request.head === undefined || request.head === "HEAD";
    if (request.head === undefined) requireWorkTree(repository, "Name the revision to review with --head.");
    const refs = ofCheckout ? (request.refs ?? (await readRefs(repository.git))) : undefined;
    const checkedOut = refs?.branches.find(({ name, remote }) => !remote && name === refs.current);
    const head = checkedOut?.sha ?? (await resolveHead(repository, request.head));
    const base = await resolveBase(repository, { ...request.base, head: request.head }, refs);
    const branch = ofCheckout ? refs?.current : request.head;
    const warnings = [...(request.warnings ?? [])];
    const warn = (warning: string) => warnings.push(warning);
    const [snapshot, localChecks] = await Promise.all([
      readSnapshot(repository, { base, head, includeWorkTree: request.head === undefined }),
      branch === undefined ? undefined : results?.checks(repository, branch, head, warn),
    ]);
    const withProofs = await results?.proofs(repository, snapshot, warn);
    const stacked = refs && stackedWarning(refs, base, snapshot.commits);
    if (stacked) warn(stacked);
    return new BranchReview(repository, request, { base, branch, localChecks, withProofs, warnings }, snapshot);
  }

  /** `unsaved` holds the text of edited buffers, by path. */
  async report(analyzer: Analyzer, unsaved: ReadonlyMap<string, string> = new Map()): Promise<ReviewReport> {
    const { body, pullRequest } = this.request;
    const { base, branch, localChecks, withProofs, warnings } = this.facts;
    const snapshot = unsaved.size > 0 ? await this.snapshotWith(unsaved) : this.snapshot;
    const headName = branch === undefined || branch === snapshot.head ? shortSha(snapshot.head) : branch;
    const described = localMetadata(snapshot.commits, headName, branch, body);
    const report = await buildReport(
      { base: snapshot.base, head: snapshot.head, baseName: base.name, headName },
      {
        metadata: (body === undefined ? pullRequest?.metadata : undefined) ?? { state: "read", value: described },
        files: { state: "read", value: await analyzeSnapshot(snapshot, base.name, analyzer) },
        checks: branchChecks(snapshot, pullRequest, localChecks),
      },
      analyzer,
      warnings,
    );
    return withProofs?.(report, [...unsaved.keys()]) ?? report;
  }

  private async snapshotWith(unsaved: ReadonlyMap<string, string>): Promise<OpenSnapshot> {
    const listed = new Set(this.snapshot.files.map((file) => file.oldPath ?? file.path));
    const fresh = [...unsaved.keys()].filter((path) => !listed.has(path) && !this.looked.has(path));
    if (fresh.length > 0) {
      const [texts, policy] = await Promise.all([
        readFilesAt(this.repository.git, this.snapshot.base, fresh),
        readFilesAt(this.repository.git, this.facts.base.sha, policyPaths(fresh)),
      ]);
      for (const path of fresh) this.looked.add(path);
      for (const [path, text] of texts) this.baseTexts.set(path, text);
      this.snapshot = { ...this.snapshot, policy: new Map([...this.snapshot.policy, ...policy]) };
    }
    const budget = new ReadingBudget();
    const contents = [...unsaved].map(
      ([path, text]) => [path, budget.refuse(path, text.length) ?? contentFromBytes(path, Buffer.from(text))] as const,
    );
    return withUnsaved(this.snapshot, new Map(contents), this.baseTexts);
  }
}

async function resolveHead(repository: Repository, revision: string | undefined): Promise<string> {
  if (revision === undefined) return requireHead(repository.git);
  const head = await resolveCommit(repository.git, revision);
  if (!head) throw new PremergeError("bad-argument", `"${revision}" names no commit here.`, "Check it, or fetch it.");
  return head;
}
