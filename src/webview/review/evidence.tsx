import type { FunctionComponent } from "preact";
import { useContext, useState } from "preact/hooks";
import { stateMark } from "../../review/marks";
import { happeningOf } from "../../review/outcomes";
import { EVIDENCE_ROWS, locationLabel, showingLabel } from "../../review/wording";
import type { Evidence } from "../../signals/model";
import { Icon, IconButton, Link, Prose } from "../controls";
import { EvidencePost } from "./post";

export function EvidenceList({ rows }: { rows: Evidence[] }) {
  return <Capped class="evidence" rows={rows} draw={EvidenceRow} />;
}

/** A list whose rows past the first few wait behind a link. */
export function Capped(props: { class: string; rows: Evidence[]; draw: FunctionComponent<{ row: Evidence }> }) {
  const { rows, draw: Row } = props;
  const [showAll, setShowAll] = useState(false);
  if (rows.length === 0) return null;
  const shown = showAll ? rows : rows.slice(0, EVIDENCE_ROWS);
  return (
    <>
      <ul class={props.class}>
        {shown.map((row, index) => (
          <Row key={index} row={row} />
        ))}
      </ul>
      {shown.length < rows.length && (
        <p class="muted">
          {showingLabel(rows.length)} · <Link onClick={() => setShowAll(true)}>Show all</Link>
        </p>
      )}
    </>
  );
}

function EvidenceRow({ row }: { row: Evidence }) {
  const post = useContext(EvidencePost);
  const { path, line, url, priority, unconfirmed } = row;
  const mark = priority && stateMark({ state: unconfirmed ? "inconclusive" : "attention", priority });
  const labels = unconfirmed ? "" : [priority, row.tag].filter(Boolean).join(" · ");
  const happening = happeningOf(row);
  return (
    <li>
      <div class="evidence-line">
        {mark && <Icon name={mark.icon} tone={mark.tone} />}
        <span class="evidence-text">
          {happening && !unconfirmed && <strong title={row.rule}>{happening}: </strong>}
          {row.text !== path && <Prose text={`${withoutRepeat(row)} `} />}
          {path !== undefined && (
            <Link title="Open" onClick={() => post({ type: "open", path, line, diff: line === undefined })}>
              {locationLabel(row)}
            </Link>
          )}
          {labels && <span class="muted labels">{labels}</span>}
        </span>
        {path !== undefined && (
          <IconButton
            icon="diff"
            label={`Show the diff of ${locationLabel(row)}`}
            onClick={() => post({ type: "open", path, line, diff: true })}
          />
        )}
        {url && (
          <IconButton icon="link-external" label={`Open ${row.text}`} onClick={() => post({ type: "link", url })} />
        )}
      </div>
      {row.note && (
        <p class="evidence-note">
          <Prose text={row.note} />
        </p>
      )}
      {row.output && <pre class="output">{row.output}</pre>}
      {(row.before ?? row.after) !== undefined && (
        <div class="lines">
          {row.before && <Lines side="before" text={row.before} />}
          {row.after && <Lines side="after" text={row.after} />}
        </div>
      )}
    </li>
  );
}

/** A finding may end by quoting the very lines that are shown below it. */
function withoutRepeat({ text, before = "", after = "" }: Evidence): string {
  const quote = `: ${[before, after].map((code) => code.replace(/;$/, "")).join(" → ")}`;
  return text.endsWith(quote) ? `${text.slice(0, -quote.length)}.` : text;
}

function Lines({ side, text }: { side: "before" | "after"; text: string }) {
  return (
    <div class={side}>
      <span role="img" aria-label={side}>
        {side === "before" ? "−" : "+"}
      </span>
      <pre>{text}</pre>
    </div>
  );
}
