import { useState } from "preact/hooks";
import { type Candidate, competes, type Verdict } from "../../compare/model";
import { type Cell, scorecardOf, type ScoreRow } from "../../compare/scorecard";
import { defuse, NOT_COMPETING } from "../../compare/wording";
import { shortSha } from "../../text/format";
import { Icon, Link } from "../controls";
import { CellEvidence } from "./evidence";
import { moveFocus } from "./keys";
import { post } from "./post";

interface Props {
  candidates: Candidate[];
  verdict?: Verdict;
  canProve: boolean;
}

/** Which cell Tab reaches, and which shows its evidence, by element id. */
interface Cursor {
  tabStop?: string;
  opened?: string;
  focus: (id: string) => void;
  open: (id: string) => void;
  close: () => void;
}

const idOf = (row: string, { number }: Candidate) => `${row}-${number}`;

/** The cells are one tab stop, and the arrow keys move among them. Each opens its evidence below its row. */
export function Scorecard({ candidates, verdict, canProve }: Props) {
  const [opened, setOpened] = useState<string>();
  const [focused, setFocused] = useState<string>();
  const sections = scorecardOf(candidates);
  const ids = sections.flatMap(({ rows }) => rows).flatMap(({ id }) => candidates.map((it) => idOf(id, it)));
  const tabStop = ids.find((id) => id === focused) ?? ids[0];
  const close = () => {
    document.getElementById(opened ?? "")?.focus();
    setOpened(undefined);
  };
  const cursor = { tabStop, opened, focus: setFocused, open: setOpened, close };
  const onKeyDown = (event: KeyboardEvent) =>
    event.key === "Escape" ? close() : moveFocus(event, ids, candidates.length);
  return (
    <div class="scroller">
      <table class="scorecard" style={{ "--candidates": candidates.length }} onKeyDown={onKeyDown}>
        <caption class="unseen">Scorecard. Arrow keys move between cells, and Enter shows a cell's evidence.</caption>
        <thead>
          <tr>
            <td class="row-title" />
            {candidates.map((candidate) => (
              <ColumnHeader key={candidate.number} {...{ candidate, verdict }} />
            ))}
          </tr>
        </thead>
        {sections.map(({ title, rows }) => (
          <tbody key={title}>
            <tr class="section">
              <th scope="rowgroup" colSpan={candidates.length + 1}>
                <span>{title}</span>
              </th>
            </tr>
            {rows.map((row) => (
              <Row key={row.id} {...{ row, cursor, canProve }} />
            ))}
          </tbody>
        ))}
      </table>
    </div>
  );
}

function Row({ row, cursor, canProve }: { row: ScoreRow; cursor: Cursor; canProve: boolean }) {
  const { tabStop, opened, focus, open, close } = cursor;
  const cells = row.cells.map((cell) => ({ cell, id: idOf(row.id, cell.candidate) }));
  const shown = cells.find(({ id }) => id === opened)?.cell;
  return (
    <>
      <tr data-row={row.id}>
        <th scope="row" class="row-title">
          {row.title}
        </th>
        {cells.map(({ cell, id }) => (
          <td key={id}>
            <button
              type="button"
              id={id}
              class="cell"
              title={cell.reason}
              tabIndex={id === tabStop ? 0 : -1}
              aria-expanded={id === opened}
              onFocus={() => focus(id)}
              onClick={() => (id === opened ? close() : open(id))}
            >
              <CellContent {...cell} />
            </button>
          </td>
        ))}
      </tr>
      {shown && (
        <tr>
          <td colSpan={cells.length + 1}>
            <CellEvidence key={opened} title={row.title} cell={shown} canProve={canProve} onClose={close} />
          </td>
        </tr>
      )}
    </>
  );
}

function CellContent({ mark, word, label }: Cell) {
  return (
    <>
      {mark && <Icon name={mark.icon} tone={mark.tone} />}
      {word && <span class="unseen">{word}: </span>}
      <span class={mark?.tone === "high" ? "blocking" : undefined}>{label}</span>
    </>
  );
}

function standingOf({ number }: Candidate, verdict: Verdict | undefined): string | undefined {
  if (verdict?.mode === "happy") return verdict.winner === number ? "Winner" : undefined;
  return verdict?.closest === number ? "Closest" : undefined;
}

function ColumnHeader({ candidate, verdict }: { candidate: Candidate; verdict?: Verdict }) {
  const { number, origin, details } = candidate;
  const standing = standingOf(candidate, verdict);
  const title = defuse(candidate.title);
  return (
    <th scope="col">
      <p class="number">
        <Link title={`Review #${number}`} onClick={() => post({ type: "review", number })}>
          #{number}
        </Link>{" "}
        {standing && <span class="badge">{standing}</span>}
      </p>
      {details && (
        <p class="muted">
          <span title={details.head}>{shortSha(details.head)}</span> · {details.author ?? "deleted account"}
        </p>
      )}
      <p class="candidate-title" title={title}>
        {title}
      </p>
      <p class="muted">{competes(candidate) ? origin.text : `${origin.text}; ${NOT_COMPETING}`}</p>
      {!competes(candidate) && <Link onClick={() => post({ type: "include", number })}>Include #{number}</Link>}
    </th>
  );
}
