import { type Candidate, type Comparison, competes } from "../../compare/model";
import { stepsOf } from "../../compare/ranking";
import { defuse, verdictLine } from "../../compare/wording";
import { happeningOf, outcomeOf } from "../../review/outcomes";
import { count, listSome, shortSha } from "../../text/format";
import { Icon, Link } from "../controls";
import { post } from "./post";

export function Verdict({
  comparison,
  progress,
  stale,
}: {
  comparison: Comparison;
  progress?: string;
  stale?: string;
}) {
  const { verdict, candidates } = comparison;
  const winner = candidates.find(({ number }) => verdict.mode === "happy" && number === verdict.winner);
  if (progress !== undefined || stale !== undefined) {
    return (
      <section class="card verdict" role="status">
        <h2>
          <Icon name={progress ? "loading" : "history"} /> {progress ? "Comparing again…" : "Stale"}
        </h2>
        <p class="muted">{progress ?? stale}</p>
      </section>
    );
  }
  const caution = winner && cautionFor(winner);
  const tone = winner && !caution ? "clear" : "medium";
  return (
    <section class={`card verdict edge-${tone}`} role="status">
      <h2>
        <Icon name={caution ? "warning" : winner ? "pass-filled" : "circle-slash"} tone={tone} />
        {verdictLine(verdict)}
      </h2>
      {caution && (
        <p>
          <strong>{caution}</strong>
        </p>
      )}
      <p>{verdict.reasoning.join(" ")}</p>
      {winner ? <Winner {...winner} /> : <Remaining candidates={candidates.filter((it) => it.open && competes(it))} />}
    </section>
  );
}

/** A medium finding fails no gate, and must not be merged unseen. */
function cautionFor({ number, details }: Candidate): string | undefined {
  const findings = details?.signals.flatMap(({ evidence }) => evidence.filter((row) => outcomeOf(row) === "weakened"));
  if (!findings?.length) return undefined;
  const kinds = listSome([...new Set(findings.flatMap((row) => happeningOf(row) ?? []))]).toLowerCase();
  return `#${number} may weaken tests in ${count(findings.length, "place")} (${kinds}). Look under Test weakening before you merge.`;
}

function Winner({ number, details }: Candidate) {
  if (!details) return null;
  return (
    <p>
      <span class="muted">This holds for {shortSha(details.head)}. Premerge never merges.</span>{" "}
      <Link onClick={() => post({ type: "link", url: details.url })}>Open #{number} on GitHub</Link>
    </p>
  );
}

function Remaining({ candidates }: { candidates: Candidate[] }) {
  if (candidates.length === 0) return null;
  return (
    <dl class="remaining" aria-label="What each must do">
      {candidates.map((candidate) => (
        <div key={candidate.number}>
          <dt>#{candidate.number}</dt>
          <dd>{defuse(stepsOf(candidate).join(" "))}</dd>
        </div>
      ))}
    </dl>
  );
}
