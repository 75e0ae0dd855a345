import type { Cell } from "../../compare/scorecard";
import { shortSha } from "../../text/format";
import { IconButton, Link, Prose } from "../controls";
import { Details } from "../review/card";
import { EvidenceList } from "../review/evidence";
import { EvidencePost } from "../review/post";
import type { PanelMessage } from "../review/protocol";
import { post } from "./post";

const PROVABLE = ["test-weakening", "test-coverage-balance"];

export function CellEvidence(props: { title: string; cell: Cell; canProve: boolean; onClose: () => void }) {
  const { candidate, reason, todo, evidence, signal } = props.cell;
  const { number, details } = candidate;
  const heading = `${props.title} of #${number}`;
  const forward = (message: PanelMessage) => {
    if (message.type === "open") post({ ...message, number });
    if (message.type === "link") post(message);
  };
  return (
    <section class="cell-evidence" aria-label={heading}>
      <div class="title-row">
        <p>
          <strong>{heading}</strong> {details && <span class="muted">at {shortSha(details.head)}</span>}
        </p>
        <IconButton icon="close" label="Hide the evidence" onClick={props.onClose} />
      </div>
      <p>
        <Prose text={reason} />
      </p>
      {todo && candidate.open && (
        <p>
          <strong>To do:</strong> {todo}
        </p>
      )}
      <EvidencePost.Provider value={forward}>
        {signal ? <Details signal={signal} /> : <EvidenceList rows={evidence} />}
      </EvidencePost.Provider>
      {props.canProve && signal && PROVABLE.includes(signal.id) && (
        <p>
          <Link onClick={() => post({ type: "prove", number })}>Prove the tests of #{number}…</Link>
        </p>
      )}
    </section>
  );
}
