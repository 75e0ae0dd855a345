import * as vscode from "vscode";
import type { Analyzer } from "../review/analysis";
import type { FilesReader } from "../review/pull-request-files";
import { analyzerOn } from "./engine/analyzer";
import { Engine } from "./engine/client";
import { Repositories } from "./repositories";
import { BranchSession } from "./review/branch-session";
import { ReviewSessions } from "./review/sessions";
import type { WorkspaceRepository } from "./workspace-repository";

/** What the editor's features share. */
export interface Services {
  context: vscode.ExtensionContext;
  log: vscode.LogOutputChannel;
  repositories: Repositories;
  analyzer: Analyzer;
  readFiles: FilesReader;
  /** Every review that is open: one for each repository's branch, and any pull requests. */
  reviews: ReviewSessions;
  branchReviews: ReadonlyMap<WorkspaceRepository, BranchSession>;
}

export function createServices(context: vscode.ExtensionContext): Services {
  const log = vscode.window.createOutputChannel("Premerge", { log: true });
  const repositories = new Repositories(context.workspaceState);
  const reviews = new ReviewSessions();
  // Two threads, so that reviewing pull requests in the background never delays the squiggles.
  const workerPath = context.asAbsolutePath("dist/worker.js");
  const [live, background] = [new Engine(workerPath), new Engine(workerPath)];
  context.subscriptions.push(log, repositories, reviews, live, background);
  const analyzer = analyzerOn(background);
  return {
    context,
    log,
    repositories,
    analyzer,
    readFiles: async (...args) =>
      (await import("./engine/files")).filesReaderOn(background, analyzer, context)(...args),
    reviews,
    branchReviews: repositories.track((repository) =>
      reviews.add(new BranchSession(repository, { repositories, engine: live, log })),
    ),
  };
}
