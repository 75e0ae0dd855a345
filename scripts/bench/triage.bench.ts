import { filesReaderWith } from "../../src/review/pull-request-files";
import { RecordStore } from "../../src/store/records";
import { createGrammars } from "../../src/syntax/parser";
import { createAllowance } from "../../src/triage/allowance";
import { Inbox } from "../../src/triage/inbox";
import { WeakeningAnalyzer } from "../../src/weakening/analyze";
import { GRAMMAR_DIRECTORY } from "../../test/support/change";
import { premerge } from "../../test/support/cli";
import { readerOf, StandInGitHub } from "../../test/support/github";
import { temporaryFolder } from "../../test/support/temporary";
import { addBusyRepository } from "./busy-repository";
import type { Row } from "./support";

const requests = (name, sent, atMost?, baseline?): Row => {
  const points = sent.reduce((total, { cost = 0 }) => total + cost, 0);
  return { name, value: sent.length, unit: "requests", atMost, baseline: baseline ?? `${points} quota points` };
};

/** Counts what the stand-in's request log shows, for 100 open pull requests. */
export default async function triage(): Promise<Row[]> {
  const github = await StandInGitHub.start();
  try {
    const repository = addBusyRepository(github, 100);
    // Every tenth has lists that overflow their first page.
    for (const pull of repository.pullRequests.filter(({ number }) => number % 10 === 0)) {
      for (let made = 0; made < 120; made++) pull.check(`shard ${made}`);
      for (let made = 0; made < 40; made++) pull.comment("ci[bot]");
    }
    return [...(await inSidebar(github, repository)), await mergeabilityRetries(github, repository)];
  } finally {
    await github.stop();
  }
}

async function inSidebar(github, repository): Promise<Row[]> {
  const sentDuring = async (action) => {
    github.requests.length = 0;
    await action();
    return [...github.requests];
  };
  let beforeFirstRows;
  const inbox = new Inbox(
    { host: "github.com", owner: "acme", name: "shop" },
    {
      store: new RecordStore(temporaryFolder(), console.error),
      readFiles: filesReaderWith(new WeakeningAnalyzer(createGrammars(GRAMMAR_DIRECTORY))),
      allowance: createAllowance(),
      connect: () => readerOf(repository),
      clone: async () => undefined,
      onChange: () => (beforeFirstRows ??= inbox.entries.length > 0 ? [...github.requests] : undefined),
    },
  );
  const fillMarks = () => inbox.fillMarks(inbox.entries);
  const poll = () => inbox.refresh().then(fillMarks);
  const running = repository.pullRequests[0].check("slow test", "IN_PROGRESS");
  const first = await sentDuring(() => inbox.refresh());
  const marks = await sentDuring(fillMarks);
  if (inbox.entries.filter(({ mark }) => mark?.tone === "high").length !== 10) throw new Error("Marks are missing.");
  const idle = await sentDuring(poll);
  running.result = "FAILURE";
  const finished = await sentDuring(poll);
  if (inbox.entry(1).verdict !== "CI-FAILED") throw new Error("The finished check went unnoticed.");

  const overflow = first.filter(({ operation }) => operation === "Overflow");
  const pages = first.filter((request) => !overflow.includes(request));
  return [
    requests("Triage: first rows", beforeFirstRows, 1),
    requests("Triage: verdicts for 100 pull requests", pages, 6),
    requests("Triage: overflow pages of 20 long lists", overflow),
    requests("Triage: idle refresh", idle, 2),
    requests("Triage: refresh that notices a finished check", finished, 2),
    requests("Triage: 100 integrity marks with no clone", marks, 1000, "a fifth of one hourly quota: 1,000"),
  ];
}

/** A fifth are UNKNOWN until they are asked about a second time. */
async function mergeabilityRetries(github, repository): Promise<Row> {
  const slow = repository.pullRequests.filter(({ number }) => number % 5 === 1);
  for (const pull of slow) pull.mergeable = "UNKNOWN";
  github.beforeRequest = ({ operation }) => {
    if (operation === "Details") for (const pull of slow) pull.mergeable = "MERGEABLE";
  };
  github.requests.length = 0;
  const { code, stdout } = await premerge(repository.clone().root, ["triage"], github.env);
  if (code !== 0 || stdout.includes("mergeability unknown")) throw new Error(`Triage did not settle:\n${stdout}`);
  const retries = github.requests.filter(({ operation }) => operation === "Details");
  return requests("Triage: retries for 20 of unknown mergeability", retries);
}
