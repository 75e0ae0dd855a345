import { type Candidate, type Comparison, competes } from "../../compare/model";
import { stepsOf } from "../../compare/ranking";
import { defuse, verdictLine } from "../../compare/wording";
import { shortSha } from "../../text/format";
import { Icon, Link } from "../controls";
import { post } from "./post";

export function Verdict({ comparison, progress }: { comparison: Comparison; progress?: string }) {
  const { verdict, candidates } = comparison;
  const winner = candidates.find(({ number }) => verdict.mode === "happy" && number === verdict.winner);
  if (progress !== undefined) {
    return (
      <section class="card verdict" role="status">
        <h2>
          <Icon name="loading" /> Comparing again…
        </h2>
        <p class="muted">{progress}</p>
      </section>
    );
  }
  return (
    <section class={`card verdict edge-${winner ? "clear" : "medium"}`} role="status">
      <h2>
        <Icon name={winner ? "pass-filled" : "circle-slash"} tone={winner ? "clear" : "medium"} />
        {verdictLine(verdict)}
      </h2>
      <p>{verdict.reasoning.join(" ")}</p>
      {winner ? <Winner {...winner} /> : <Remaining candidates={candidates.filter((it) => it.open && competes(it))} />}
    </section>
  );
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
