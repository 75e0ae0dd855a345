import { useEffect, useState } from "preact/hooks";
import { shortSha } from "../../text/format";
import { Link, Notice } from "../controls";
import { post } from "./post";
import type { DecisionForm } from "./protocol";

export function Decision({ form, head }: { form: DecisionForm; head: string }) {
  const { saved, draft, moved } = form;
  const [edits, setEdits] = useState<DecisionForm["draft"]>();
  const { choice, note = "" } = edits ?? draft ?? saved ?? {};
  const isSaved = saved?.onBasis === true && saved.choice === choice && saved.note === note;
  const edit = (change: Partial<DecisionForm["draft"]>) => {
    const next = { choice, note, ...change };
    setEdits(next);
    post({ type: "draft", ...next });
  };
  // Once saved, the form follows the record again, which another window may change.
  useEffect(() => {
    if (isSaved && !draft) setEdits(undefined);
  }, [saved?.savedAt]);
  const save = (event: Event) => {
    event.preventDefault();
    if (choice !== undefined) post({ type: "decide", choice, note });
  };
  return (
    <form class="decision" onSubmit={save}>
      <fieldset>
        <legend>Your decision</legend>
        {moved !== undefined && (
          <Notice icon="history" tone="medium">
            While you were reviewing, {moved}. Your decision is still about the change that you began with.{" "}
            <Link onClick={() => post({ type: "accept", head })}>Decide on the current change</Link>
          </Notice>
        )}
        {moved === undefined && saved?.stale !== undefined && (
          <Notice icon="history" tone="medium">
            Stale: since you decided, {saved.stale}.
          </Notice>
        )}
        {form.choices.map(({ id, label }) => (
          <label key={id}>
            <input type="radio" name="choice" checked={id === choice} onChange={() => edit({ choice: id })} />
            {label}
          </label>
        ))}
      </fieldset>
      <textarea
        aria-label="Note"
        placeholder="Note (optional)"
        rows={2}
        maxLength={form.noteLimit}
        value={note}
        onInput={(event) => edit({ note: event.currentTarget.value })}
      />
      <p class="buttons">
        <button type="submit" class="button" disabled={choice === undefined || isSaved}>
          Save for {shortSha(form.head)}
        </button>
        <span class="muted" role="status">
          {isSaved ? `Saved ${new Date(saved.savedAt).toLocaleString()}. ` : (edits ?? draft) && "Kept as a draft. "}
          Private to you, never sent to GitHub.
        </span>
      </p>
    </form>
  );
}
