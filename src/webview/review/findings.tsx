import { useContext } from "preact/hooks";
import { outcomeOf } from "../../review/outcomes";
import { locationLabel } from "../../review/wording";
import type { Evidence } from "../../signals/model";
import type { Outcome } from "../../weakening/finding";
import { Link, Prose } from "../controls";
import { Capped, EvidenceList } from "./evidence";
import { EvidencePost } from "./post";

/** The findings of the test-weakening card, apart by what became of each edit. */
export function Findings({ rows }: { rows: Evidence[] }) {
  const of = (outcome: Outcome | undefined) => rows.filter((row) => outcomeOf(row) === outcome);
  const expectations = of("changed").filter(({ rule }) => rule === "expectation-changed");
  const sections = [
    { title: "Weakened", rows: of("weakened") },
    { title: "Not judged", hint: "Read these yourself: they may check less.", rows: of("not-judged") },
    { title: "Changed expectations", hint: "As strict as before.", rows: expectations, compact: true },
    { title: "Other changes", rows: of("changed").filter((row) => !expectations.includes(row)), compact: true },
  ].filter((section) => section.rows.length > 0);
  return (
    <>
      {sections.map(({ title, hint, rows, compact }) => (
        <section key={title} aria-label={title}>
          <h3>
            {title} {hint && <span class="muted hint">{hint}</span>}
          </h3>
          {compact ? <Capped class="changes" rows={rows} draw={Change} /> : <EvidenceList rows={rows} />}
        </section>
      ))}
      <EvidenceList rows={of(undefined)} />
    </>
  );
}

/** One line: where, then the finding, which says before → after. */
function Change({ row }: { row: Evidence }) {
  const post = useContext(EvidencePost);
  const { path = "", line, text, note, output } = row;
  return (
    <li>
      <Link
        title={`Show the diff of ${locationLabel(row)}`}
        onClick={() => post({ type: "open", path, line, diff: true })}
      >
        {locationLabel({ path: path.replace(/^.*\//, ""), line })}
      </Link>
      <div>
        <Prose text={text} />
        {note && <p class="evidence-note">{note}</p>}
        {output && <pre class="output">{output}</pre>}
      </div>
    </li>
  );
}
