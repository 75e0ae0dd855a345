import { gapIn, type Change, type Gap } from "../change/model";
import type { Thresholds } from "../config/review-policy";
import { count } from "../text/format";
import { looksTemplated, readDescription } from "./description";
import { changedLines, isEmptyChange, listGaps, mainFiles } from "./files";
import { issueLinksIn, trackerKeyInBranch } from "./issue-links";
import type { Evidence, Measurement, Metadata, SignalInput } from "./model";
import { attention, type Details, joinClauses, noMatch, nothingTo, unavailable, type Verdict } from "./verdict";

const DESCRIPTION = { subject: "The description", label: "Description", has: "has", links: "links" };
const COMMITS = { subject: "The commit messages", label: "Commit messages", has: "have", links: "link" };
type Wording = typeof DESCRIPTION;

interface Context {
  characters: number;
  thin: boolean;
  links: Evidence[];
  sections: Evidence[];
}

/** Does the change say what it is for? */
export function taskContext(input: SignalInput, thresholds: Thresholds): Verdict {
  const { metadata, files } = input;
  if (isEmptyChange(input)) return nothingTo("describe");
  if (metadata.state === "unavailable") return unavailable("The description could not be read.", metadata.reason);
  const change = files.state === "read" ? files.value.change : undefined;
  const wording = metadata.value.source === "commits" ? COMMITS : DESCRIPTION;
  const context = contextOf(metadata.value, change, thresholds);
  const { thin, links, sections } = context;
  const lines = change && changedLines(mainFiles(change));
  const isLarge = (lines ?? 0) >= thresholds.unexplainedLines;
  const high = thin && links.length === 0 && isLarge;
  const size: Measurement = {
    label: "Changed lines",
    value: String(lines ?? "not read"),
    threshold: `high from ${thresholds.unexplainedLines}, if thin and unlinked`,
    crossed: high,
  };
  const details = { measurements: [...measure(context, wording, thresholds), size], evidence: [...links, ...sections] };
  const fileGaps = files.state === "read" ? sizeGaps(files.value.change, metadata) : [{ reason: files.reason }];

  if (metadata.value.source === "commits" && !isLarge) {
    const threshold = `a description is asked for from ${thresholds.unexplainedLines}`;
    return noMatch(
      {
        clear: "The change is small enough to read without a description.",
        inconclusive: "There is no description, and part of the change was not read, so it may be large.",
      },
      { measurements: [{ ...size, threshold }], evidence: details.evidence, unread: fileGaps },
    );
  }
  if (details.evidence.length === 0 && metadata.value.source === "commits" && hasCommitBodies(change, thresholds)) {
    return awaitingDescription(context, details);
  }
  if (thin || details.evidence.length === 0) {
    const reason = `${wording.subject} ${shortfall(context, wording)}${high ? `, for ${lines} changed lines` : ""}.`;
    return attention(
      {
        priority: high ? "high" : "medium",
        reason,
        caveat: "A small or routine change can explain itself, and the task may be written down elsewhere.",
        question: "What problem does this solve, and how can a reviewer tell that it is done?",
      },
      { ...details, unread: thin && links.length === 0 && !high ? fileGaps : [] },
    );
  }
  const found = links[0] ? `${wording.links} ${links[0].text}` : `${wording.has} a section "${sections[0]?.text}"`;
  // The template arrives with the files.
  const templateUnknown = !change && metadata.value.source !== "commits" && looksTemplated(metadata.value.body);
  return noMatch(
    {
      clear: `${wording.subject} ${wording.has} ${count(context.characters, "character")} and ${found}.`,
      inconclusive: "The pull request template could not be read, so its text cannot be told from the author's.",
    },
    { ...details, unread: templateUnknown ? fileGaps : [] },
  );
}

/** Subjects only name changes, so no number of them adds up to an explanation. */
function hasCommitBodies(change: Change | undefined, limits: Thresholds): boolean {
  const bodies = new Set(change?.commits.map(({ body }) => body));
  return readDescription([...bodies].join("\n"), undefined).text.length >= limits.thinDescriptionCharacters;
}

/** Links and sections belong in a pull request, and whether prose states the task cannot be measured. */
function awaitingDescription({ characters }: Context, { measurements, evidence }: Omit<Details, "unread">): Verdict {
  return {
    state: "inconclusive",
    priority: null,
    reason: `The commit messages have ${count(characters, "character")}, but whether they state the task cannot be told.`,
    measurements: measurements.map((measurement) => ({ ...measurement, crossed: false })),
    evidence,
    unread: [{ reason: "No pull request description was read. Link an issue in a commit, or give a description." }],
  };
}

function contextOf({ title, body, branch, source }: Metadata, change: Change | undefined, limits: Thresholds): Context {
  const { text, sections } = readDescription(body, source === "commits" ? undefined : change?.policy);
  const links: Evidence[] = issueLinksIn(`${title}\n${text}`).map((link) => ({ tag: "issue", ...link }));
  const key = trackerKeyInBranch(branch ?? "");
  if (key && !links.some((link) => link.text === key))
    links.push({ tag: "issue", text: key, note: "In the branch name." });
  return {
    characters: text.length,
    thin: text.length < limits.thinDescriptionCharacters,
    links,
    sections: sections.map((section) => ({ tag: "section", text: section })),
  };
}

function measure({ characters, thin, links, sections }: Context, wording: Wording, limits: Thresholds): Measurement[] {
  const either = { threshold: "attention with no link and no section", crossed: links.length + sections.length === 0 };
  return [
    {
      label: wording.label,
      value: count(characters, "character"),
      threshold: `thin under ${limits.thinDescriptionCharacters}`,
      crossed: thin,
    },
    { label: "Issue links", value: String(links.length), ...either },
    { label: "Task sections", value: String(sections.length), ...either },
  ];
}

function shortfall({ characters, thin, links }: Context, { has, links: linkVerb }: Wording): string {
  if (!thin) return `${linkVerb} no issue and ${has} no section such as Goal or Context`;
  const length = characters === 0 ? `${has} no text from the author` : `${has} only ${count(characters, "character")}`;
  return joinClauses([length, ...(links.length === 0 ? [`${linkVerb} no issue`] : [])]);
}

function sizeGaps(change: Change, metadata: SignalInput["metadata"]): Gap[] {
  return [...listGaps(change, metadata), ...mainFiles(change).flatMap((file) => gapIn(file) ?? [])];
}
