import * as vscode from "vscode";
import { compare } from "../../compare/compare";
import { comparisonAsMarkdown } from "../../compare/formats/markdown";
import type { Comparison } from "../../compare/model";
import { headingOf } from "../../compare/wording";
import { codeOf, messageOf, PremergeError } from "../../errors";
import { fullName } from "../../github/address";
import type { PullRequest } from "../../github/pull-request";
import { cachingAnalyzer, findingsCache } from "../../review/pull-request-cache";
import type { ReviewReport } from "../../review/report";
import type { CompareMessage, CompareModel } from "../../webview/compare/protocol";
import { showError } from "../commands";
import { remedyOn } from "../github/sign-in";
import type { Action } from "../messages";
import { ListFollower } from "../pull-requests/follower";
import { type PullRequestTarget, targetId } from "../pull-requests/target";
import { recordsOf } from "../records";
import { createPanel, openWebPage } from "../webview-panel";
import { accessTo, type CompareServices, labelOf, type Subject, subjectId } from "./subject";

interface State extends Pick<CompareModel, "progress" | "comparison" | "readAt"> {
  problem?: { message: string; action?: Action };
}

const panels = new Map<string, ComparePanel>();

/** Opens a comparison, or brings the same one forward, and reads it anew. */
export function showComparison(services: CompareServices, subject: Subject, restored?: vscode.WebviewPanel): void {
  const existing = panels.get(subjectId(subject));
  if (existing) restored?.dispose();
  const panel = existing ?? new ComparePanel(services, subject, restored);
  panels.set(subjectId(subject), panel);
  if (existing) panel.reveal();
  void panel.refresh();
}

class ComparePanel {
  private readonly panel: vscode.WebviewPanel;
  private readonly follower: ListFollower;
  private state: State = {};
  private error?: unknown;
  private reading = new AbortController();

  constructor(
    private readonly services: CompareServices,
    private subject: Subject,
    restored?: vscode.WebviewPanel,
  ) {
    const title = services.repositories.titled(`Compare: ${labelOf(subject.request)}`, {
      name: fullName(subject.repository),
    });
    this.panel = createPanel(services, { page: "compare", title, root: () => subject.checkout?.root, restored });
    this.follower = new ListFollower(services.lists, subject.repository, {
      concerns: (pull) => this.concerns(pull),
      errors: () => [this.error],
      readAgain: () => void this.refresh(),
      redraw: () => this.render(this.state),
    });
    const subscriptions = vscode.Disposable.from(
      this.follower,
      services.reviews.onDidChange((id) => this.followReview(id)),
      this.panel.webview.onDidReceiveMessage((message: CompareMessage) => {
        Promise.resolve(this.handle(message)).catch((error: unknown) => showError(services, error));
      }),
    );
    this.panel.onDidDispose(() => {
      panels.delete(subjectId(subject));
      this.reading.abort();
      subscriptions.dispose();
    });
  }

  reveal(): void {
    this.panel.reveal();
  }

  async refresh(): Promise<void> {
    this.follower.begin();
    this.error = undefined;
    this.reading.abort();
    const { signal } = (this.reading = new AbortController());
    const update = (state: State) => !signal.aborted && this.render(state);
    const onProgress = (progress: string) => update({ comparison: this.state.comparison, progress });
    const { services, subject } = this;
    const analyzerFor = (number: number) =>
      cachingAnalyzer(services.analyzer, findingsCache(recordsOf(services), subject.repository, number));
    try {
      onProgress("Connecting to GitHub…");
      const comparison = await compare(await accessTo(subject, signal), subject.request, { analyzerFor, onProgress });
      update({ comparison, readAt: new Date().toISOString() });
    } catch (error) {
      if (!signal.aborted) this.error = error;
      // The previous verdict goes too: it may no longer be true.
      const known = error instanceof PremergeError ? error : undefined;
      update({
        problem: {
          message: messageOf(error),
          action: remedyOn(subject.repository.host, known, subject.checkout?.root),
        },
      });
      if (!known && codeOf(error) !== "cancelled")
        services.log.error(error instanceof Error ? error : messageOf(error));
    }
  }

  private render(state: State): void {
    const { comparison, problem } = (this.state = state);
    const { repository, request, checkout } = this.subject;
    const model: CompareModel = {
      ...state,
      subject: { repository, request },
      stale: this.follower.doubt,
      title: comparison ? headingOf(comparison) : labelOf(request),
      repositoryName: fullName(repository),
      problem: problem && { message: problem.message, action: problem.action?.label },
      canProve: checkout !== undefined,
    };
    void this.panel.webview.postMessage(model);
  }

  private handle(message: CompareMessage): unknown {
    const run = vscode.commands.executeCommand;
    switch (message.type) {
      case "ready":
        this.render(this.state);
        return;
      case "refresh":
        return this.refresh();
      case "copy":
        return this.state.comparison && copy(this.state.comparison);
      case "link":
        openWebPage(message.url);
        return;
      case "remedy":
        return this.mend();
      case "pick":
        return run("premerge.comparePullRequests", this.subject.checkout?.root);
      case "include":
        return this.include(message.number);
      case "review":
        return run("premerge.reviewPullRequest", this.targetOf(message.number));
      case "open":
        return run("premerge.reviewPullRequest", { ...this.targetOf(message.number), place: message });
      case "prove":
        return run("premerge.provePullRequest", this.targetOf(message.number));
    }
  }

  private async mend(): Promise<void> {
    const action = this.state.problem?.action;
    if (action) await vscode.commands.executeCommand(action.command, ...(action.arguments ?? []));
    await this.refresh();
  }

  private include(number: number): Promise<void> {
    const { request } = this.subject;
    this.subject = { ...this.subject, request: { ...request, picked: [...request.picked, number] } };
    return this.refresh();
  }

  /** A candidate's open review may learn of a push or a test run before the scorecard does. */
  private followReview(id: string): void {
    const { comparison, progress } = this.state;
    const shown = comparison?.candidates.find(({ number }) => targetId(this.targetOf(number)) === id)?.details;
    const review = this.services.reviews.get(id)?.state;
    if (!shown || !review?.report || review.busy || progress !== undefined) return;
    if (testEvidenceOf(review.report) !== testEvidenceOf(shown)) void this.refresh();
  }

  private concerns({ number, closes }: PullRequest): boolean {
    const { issue, picked } = this.subject.request;
    const shown = this.state.comparison?.candidates.map((it) => it.number) ?? picked;
    return shown.includes(number) || (issue !== undefined && closes.includes(`#${issue}`));
  }

  private targetOf(number: number): PullRequestTarget {
    return { pullRequest: { repository: this.subject.repository, number }, rootUri: this.subject.checkout?.root };
  }
}

function testEvidenceOf({ head, signals }: Pick<ReviewReport, "head" | "signals">): string {
  const ofTests = signals.filter(({ id }) => id === "test-weakening" || id === "test-coverage-balance");
  return JSON.stringify([head, ofTests.map(({ measurements }) => measurements)]);
}

async function copy(comparison: Comparison): Promise<void> {
  await vscode.env.clipboard.writeText(comparisonAsMarkdown(comparison));
  vscode.window.setStatusBarMessage("Copied the comparison as Markdown", 3000);
}
