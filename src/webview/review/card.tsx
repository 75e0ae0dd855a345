import { useState } from "preact/hooks";
import { stateMark } from "../../review/marks";
import { gapLabel, notRead, stateLabel } from "../../review/wording";
import { type Measurement, MISSED_BUG, type Signal } from "../../signals/model";
import { Icon, Prose } from "../controls";
import { EvidenceList } from "./evidence";
import { Findings } from "./findings";

export function Card({ signal }: { signal: Signal }) {
  const [toggled, setToggled] = useState<boolean>();
  const { tone, icon } = stateMark(signal);
  const hasDetails =
    signal.evidence.length + signal.unread.length + signal.measurements.length > 0 || signal.question !== undefined;
  const opensItself =
    signal.id === "test-weakening"
      ? signal.state !== "clear" || signal.evidence.length > 0
      : signal.evidence.some(({ tag }) => tag === MISSED_BUG);
  const open = hasDetails && (toggled ?? opensItself);
  const heading = (
    <>
      <Icon name={icon} tone={tone} />
      <span class="card-title">{signal.title}</span>
      <span class="badge">{stateLabel(signal)}</span>
    </>
  );
  return (
    <section class={`card edge-${tone}`} aria-label={signal.title} data-signal={signal.id}>
      <h2>
        {hasDetails ? (
          <button type="button" class="card-heading" aria-expanded={open} onClick={() => setToggled(!open)}>
            {heading}
            <Icon name={open ? "chevron-down" : "chevron-right"} />
          </button>
        ) : (
          <span class="card-heading">{heading}</span>
        )}
      </h2>
      <div class="card-body">
        <p>
          <Prose text={signal.reason} />
        </p>
        {open && <Details signal={signal} />}
      </div>
    </section>
  );
}

function Measurements({ measurements }: { measurements: Measurement[] }) {
  if (measurements.length === 0) return null;
  return (
    <details class="thresholds">
      <summary>Measurements and thresholds</summary>
      <ul class="measurements">
        {measurements.map(({ label, value, threshold, crossed }) => (
          <li key={label} class={crossed ? "crossed" : undefined}>
            {label} <span class="value">{value}</span>
            {threshold && <span class="muted"> ({threshold})</span>}
          </li>
        ))}
      </ul>
    </details>
  );
}

export function Details({ signal }: { signal: Signal }) {
  const gaps = notRead(signal).map((gap) => ({
    tag: "not read",
    text: gap.path ? gap.reason : gapLabel(gap),
    path: gap.path,
  }));
  return (
    <div class="details">
      {signal.bars && <Bars bars={signal.bars} />}
      {signal.id === "test-weakening" ? <Findings rows={signal.evidence} /> : <EvidenceList rows={signal.evidence} />}
      <EvidenceList rows={gaps} />
      {signal.caveat && <p class="muted">{signal.caveat}</p>}
      {signal.question && (
        <p>
          <strong>Ask the author:</strong> {signal.question}
        </p>
      )}
      <Measurements measurements={signal.measurements} />
    </div>
  );
}

function Bars({ bars }: { bars: NonNullable<Signal["bars"]> }) {
  const longest = Math.max(1, bars[0]?.value ?? 0);
  return (
    <ul class="bars" aria-label="Changed lines by folder">
      {bars.map(({ label, value }) => (
        <li key={label}>
          <span>{label}</span>
          <span class="bar" style={{ width: `${Math.max(1, (100 * value) / longest)}%` }} />
          <span class="muted">{value}</span>
        </li>
      ))}
    </ul>
  );
}
