import { movement } from "../change/revision";
import { codeOf, messageOf, PremergeError } from "../errors";
import type { Repository } from "../git/repository";
import type { GitHubAccess } from "../github/access";
import type { PullRequestFacts } from "../github/pull-request";
import { readChecks, readFacts } from "../github/pull-request-stages";
import type { Stage } from "../signals/model";
import type { Analyzer } from "./analysis";
import { type FilesReader, filesReaderWith, type PullRequestFiles } from "./pull-request-files";
import { metadataOf, revisionOf, subjectOf } from "./pull-request-metadata";
import { buildReport, type ReviewReport, type ReviewStages } from "./report";
import type { RunResults } from "./run-results";

interface Stages extends Omit<ReviewStages, "files"> {
  files: Stage<PullRequestFiles>;
}

type StageName = keyof Stages;

const UNREAD = { state: "unavailable", reason: "Not read yet." } as const;

/** One pull request, read in three stages that fail and are retried separately. */
export class PullRequestReview {
  readonly stages: Stages = { metadata: UNREAD, files: UNREAD, checks: UNREAD };
  readonly loading = new Set<StageName>();
  /** What stopped a stage, where it was not merely withheld. */
  readonly errors = new Map<StageName, PremergeError>();
  facts?: PullRequestFacts;
  private local?: Repository;
  private queue = Promise.resolve();

  constructor(
    private readonly access: () => Promise<GitHubAccess>,
    private readonly number: number,
    private readonly analyzer: Analyzer,
    private readonly onProgress: () => void = () => undefined,
    private readonly results?: RunResults,
    private readonly filesReader: FilesReader = filesReaderWith(analyzer),
  ) {}

  /** Reads one stage, or all. The files are read again only if they failed or the commits moved. */
  load(only?: StageName): Promise<void> {
    const loaded = this.queue.then(() => this.read(this.facts ? only : undefined));
    this.queue = loaded.catch(() => undefined);
    return loaded;
  }

  /** Undefined until it is known which commits the pull request spans. */
  async report(): Promise<ReviewReport | undefined> {
    if (!this.facts) return undefined;
    const { files, ...others } = this.stages;
    const subject = subjectOf(this.facts);
    const report = await (files.state === "read"
      ? files.value.report(subject, others)
      : buildReport(subject, { ...others, files }, this.analyzer));
    const commits = { base: report.base, head: report.head };
    const warn = (warning: string) => report.warnings.push(warning);
    const withProofs = this.local && (await this.results?.proofs(this.local, commits, warn));
    return withProofs?.(report) ?? report;
  }

  private async read(only: StageName | undefined): Promise<void> {
    const before = this.facts;
    if (only === undefined || only === "metadata")
      await this.attempt("metadata", (access) => this.readMetadata(access));
    const { facts } = this;
    if (!facts) return;
    const moved = facts.baseSha !== before?.baseSha || movement(revisionOf(before), revisionOf(facts)) !== undefined;
    const needsFiles = moved || only === "files" || (!only && this.stages.files.state === "unavailable");
    await Promise.all([
      needsFiles && this.attempt("files", (access) => this.readFiles(access, facts)),
      (moved || !only || only === "checks") && this.attempt("checks", (access) => this.readChecks(access, facts)),
    ]);
  }

  private async readMetadata({ reader }: GitHubAccess): Promise<ReviewStages["metadata"]> {
    const facts = await readFacts(reader, this.number);
    // Results for the old change must never show beside the new one.
    if (this.facts && movement(revisionOf(this.facts), revisionOf(facts)))
      Object.assign(this.stages, { files: UNREAD, checks: UNREAD });
    this.facts = facts;
    return { state: "read", value: metadataOf(facts, reader.repository) };
  }

  private async readFiles(access: GitHubAccess, facts: PullRequestFacts): Promise<Stages["files"]> {
    return { state: "read", value: await this.filesReader(access, facts, { fetch: true }) };
  }

  private async readChecks({ reader }: GitHubAccess, facts: PullRequestFacts): Promise<ReviewStages["checks"]> {
    const { head, checks } = await readChecks(reader, this.number);
    if (head === facts.headSha) return checks;
    return { state: "unavailable", reason: "The pull request has newer commits. Refresh the review." };
  }

  private async attempt<Name extends StageName>(
    name: Name,
    read: (access: GitHubAccess) => Promise<Stages[Name]>,
  ): Promise<void> {
    this.loading.add(name);
    this.errors.delete(name);
    this.onProgress();
    try {
      const access = await this.access();
      this.local = access.clone?.repository;
      this.stages[name] = await read(access);
    } catch (error) {
      this.stages[name] = { state: "unavailable", reason: messageOf(error) };
      if (!(error instanceof PremergeError) || codeOf(error) === "cancelled") throw error;
      this.errors.set(name, error);
    } finally {
      this.loading.delete(name);
      this.onProgress();
    }
  }
}

/** Throws if the pull request itself cannot be read. `filesError` says why a report has no files. */
export async function reviewPullRequest(
  access: GitHubAccess,
  number: number,
  analyzer: Analyzer,
  body?: string,
  results?: RunResults,
): Promise<{ report: ReviewReport; filesError?: PremergeError }> {
  const review = new PullRequestReview(() => Promise.resolve(access), number, analyzer, undefined, results);
  await review.load();
  const { metadata } = review.stages;
  if (body !== undefined && metadata.state === "read")
    metadata.value = { ...metadata.value, source: "body-file", body };
  const report = await review.report();
  if (!report) throw review.errors.get("metadata") ?? new Error("The pull request was not read.");
  return { report, filesError: review.errors.get("files") };
}
