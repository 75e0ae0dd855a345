import { diffArrays } from "diff";
import { useContext } from "preact/hooks";
import { type Outcome, outcomeOf } from "../../review/outcomes";
import { locationLabel } from "../../review/wording";
import type { Evidence } from "../../signals/model";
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
            {title} <span class="badge">{rows.length}</span> {hint && <span class="muted hint">{hint}</span>}
          </h3>
          {compact ? <Capped class="changes" rows={rows} draw={Change} /> : <EvidenceList rows={rows} />}
        </section>
      ))}
      <EvidenceList rows={of(undefined)} />
    </>
  );
}

/** A number or a short string is one word, so that it is shown whole on both sides. */
const wordsOf = (code: string) => code.match(/"[^"]{0,30}"|'[^']{0,30}'|-?\d[\d._]*|\w+|[^]/gu) ?? [];

/** One line: the code with the old words struck out before the new, or else the finding in words. */
function Change({ row }: { row: Evidence }) {
  const post = useContext(EvidencePost);
  const { path = "", line, text, note, output } = row;
  const [before, after] = [row.before, row.after].map((side) => side?.replace(/\s+/g, " "));
  const parts =
    row.rule === "expectation-changed" && before && after ? diffArrays(wordsOf(before), wordsOf(after)) : [];
  // An excerpt can end before the edit does.
  const showsEdit =
    parts.some(({ added, removed }) => added || removed) && ![before, after].some((it) => it?.endsWith("…"));
  return (
    <li>
      <Link title={locationLabel(row)} onClick={() => post({ type: "open", path, line, diff: true })}>
        {locationLabel({ path: path.replace(/^.*\//, ""), line })}
      </Link>
      <div>
        {showsEdit ? (
          <code class="edit" title={text}>
            {parts.map(({ value, added, removed }, index) =>
              removed ? (
                <del key={index}>{value.join("")}</del>
              ) : added ? (
                <ins key={index}>{value.join("")}</ins>
              ) : (
                value.join("")
              ),
            )}
          </code>
        ) : (
          <Prose text={text} />
        )}
        {note && <p class="evidence-note">{note}</p>}
        {output && <pre class="output">{output}</pre>}
      </div>
    </li>
  );
}
