import assert from "node:assert/strict";
import { openRepository } from "../../src/git/repository";
import { draftHandoff } from "../../src/handoff/draft";
import { handOff } from "../../src/handoff/hand-off";
import { reviewBranch } from "../../src/review/branch";
import { createGrammars } from "../../src/syntax/parser";
import { WeakeningAnalyzer } from "../../src/weakening/analyze";
import { GRAMMAR_DIRECTORY } from "../support/change";
import { FAULTS, StandInGitHub } from "../support/github";
import { ISSUE_TRACKING } from "../support/github/issue-tracking";
import { LINEAR_FAULTS, StandInLinear } from "../support/linear";
import { TestRepository } from "../support/repository";

const grammars = createGrammars(GRAMMAR_DIRECTORY);

export const BODY = "## Review Summary\n\nTotals round half up.\n\n## QA Test Plan\n\n1. Buy three items.\n";

export const BLOCKING = [
  { file: "src/store.ts", line: 10, endLine: 12, title: "Wrong shape", body: "It drops ids.", breaksAcceptance: true },
  { file: "src/api.ts", rule: "no-retry", title: "Retries are missing", fixFiles: ["src/api.ts"] },
];

/** A branch that changes src/cart.ts. `handoff` is that section of the base's configuration. */
export function branchWith(handoff, { base = {}, change = {}, name = "eng-1-round-totals", message } = {}) {
  const config = handoff && { ".premerge.yml": JSON.stringify({ handoff }) };
  const repository = TestRepository.withBranch(
    { "src/cart.ts": "export const total = 1;\n", ...config, ...base },
    { "src/cart.ts": "export const total = 2;\n", ...change },
    message ?? "Round totals",
  );
  repository.git("branch", "--move", name);
  return repository;
}

/** A gate that prints what `setFindings` last wrote. */
export const GATE = { run: "cat .git/findings.json" };
export const setFindings = (repository, findings) =>
  repository.write({ ".git/findings.json": typeof findings === "string" ? findings : JSON.stringify(findings) });

async function worldOf(repository, { operator = "autonomous", github = {}, linear = {}, signal, savedPaths }) {
  const analyzer = new WeakeningAnalyzer(grammars);
  return {
    repository: await openRepository(repository.root, { signal }),
    analyzer,
    operator,
    github,
    linear,
    signal,
    savedPaths,
  };
}

/** `options` holds both the request's fields and the world's. */
export async function run(repository, options = {}) {
  return handOff(await worldOf(repository, options), { base: {}, body: BODY, ...options });
}

export async function draft(repository, options = {}) {
  return draftHandoff(await worldOf(repository, options), { base: {}, ...options });
}

export async function reviewOf(repository) {
  const world = await worldOf(repository, {});
  return reviewBranch(world.repository, world.analyzer, { base: {} });
}

export function assertStopped(result, code, message) {
  assert.deepEqual([result.outcome, result.reason?.code], ["stopped", code], result.message);
  if (message) assert.match(result.message, message);
}

/** Someone who gives these answers in turn, and keeps the `questions`. */
export function person(...answers) {
  const questions = [];
  const answer = async (question) => {
    questions.push(question);
    assert.ok(answers.length > 0, `An unexpected question: ${JSON.stringify(question)}`);
    const next = answers.shift();
    return typeof next === "function" ? next() : next;
  };
  return { questions, ask: answer, confirm: answer };
}

async function startGitHub(repository, to, open) {
  const server = await StandInGitHub.start(ISSUE_TRACKING);
  const hosted = server.addRepository("acme/shop");
  hosted.attach(repository);
  repository.git("push", "--quiet", "origin", "main", "HEAD");
  hosted.sync();
  return {
    server,
    hosted,
    // A read that loses its connection is retried after a pause, so reads fail in a way that is final.
    fault: (request) => (request.isWrite ? FAULTS.dropped : FAULTS.expiredToken),
    openIssue(fields) {
      const { item, ...state } = open(hosted, fields);
      return {
        item,
        options: { to, issue: String(item.number), github: server.settings },
        followUps: () => hosted.issues.filter(({ body }) => body.includes(`halt-finding: #${item.number}/`)),
        ...state,
      };
    },
  };
}

const LABELS = { progress: ["bug"], review: ["bug", "In Review"], other: ["bug", "In Review", "Blocked"] };
const PULL_STATES = {
  progress: { state: "OPEN", isDraft: true },
  review: { state: "OPEN", isDraft: false },
  other: { state: "CLOSED", isDraft: false },
};
const LINEAR_STATES = { progress: "In Progress", review: "In Review", other: "Canceled" };
const nameOf = (states, value) => Object.keys(states).find((name) => String(states[name]) === String(value));

/**
 * Each starts a stand-in for a repository. Its `openIssue()` gives one view for all three: the `item`, the `options`
 * that hand off to it, `state()` and `setState()` in the terms progress, review and other, `followUps()`, and
 * `blockers()` where the tracker has relations.
 */
export const TRACKERS = {
  async linear() {
    const server = await StandInLinear.start();
    return {
      server,
      fault: (request) => (request.isWrite ? LINEAR_FAULTS.dropped : LINEAR_FAULTS.rateLimit),
      openIssue(fields) {
        const item = server.addIssue(fields);
        const relations = () => server.relations.filter(({ type, to }) => type === "blocks" && to === item);
        return {
          item,
          options: { to: "linear", issue: item.identifier, linear: server.settings },
          state: () => nameOf(LINEAR_STATES, item.state),
          setState: (name) => (item.state = LINEAR_STATES[name]),
          followUps: () => server.issues.filter((it) => it.description?.includes(`halt-finding: [${item.identifier}]`)),
          blockers: () => relations().map(({ from }) => from),
        };
      },
    };
  },

  "github-issue": (repository) =>
    startGitHub(repository, "github-issue", (hosted, fields) => {
      const item = hosted.openIssue({ labels: LABELS.progress, ...fields });
      return {
        item,
        state: () => nameOf(LABELS, item.labels),
        setState: (name) => (item.labels = LABELS[name]),
        blockers: () => item.blockedBy ?? [],
      };
    }),

  "pull-request": (repository) =>
    startGitHub(repository, "pull-request", (hosted, fields) => {
      const branch = repository.git("branch", "--show-current");
      const item = hosted.openPullRequest({ branch, isDraft: true, ...fields });
      return {
        item,
        state: () => (item.state === "OPEN" ? (item.isDraft ? "progress" : "review") : "other"),
        setState: (name) => item.update(PULL_STATES[name]),
      };
    }),
};

/** Call in a `describe`. The returned function starts a tracker that stops with the test. */
export function useTrackers() {
  const started = [];
  afterEach(() => Promise.all(started.splice(0).map(({ server }) => server.stop())));
  return async (name, repository) => {
    const tracker = await TRACKERS[name](repository);
    started.push(tracker);
    return tracker;
  };
}
