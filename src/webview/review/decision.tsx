import { useState } from "preact/hooks";
import { shortSha } from "../../text/format";
import { Notice } from "../controls";
import { post } from "./post";
import type { DecisionForm } from "./protocol";

export function Decision({ form, head }: { form: DecisionForm; head: string }) {
  const { saved } = form;
  const [edits, setEdits] = useState<{ choice?: string; note?: string }>({});
  const choice = edits.choice ?? saved?.choice;
  const note = edits.note ?? saved?.note ?? "";
  const isSaved = saved?.head === head && saved.choice === choice && saved.note === note;
  const save = (event: Event) => {
    event.preventDefault();
    if (choice !== undefined) post({ type: "decide", choice, note });
  };
  return (
    <form class="decision" onSubmit={save}>
      <fieldset>
        <legend>Your decision</legend>
        {saved && saved.head !== head && (
          <Notice icon="history" tone="medium">
            Stale: you decided on <code>{shortSha(saved.head)}</code>, and the head is now <code>{shortSha(head)}</code>
            .
          </Notice>
        )}
        {form.choices.map(({ id, label }) => (
          <label key={id}>
            <input
              type="radio"
              name="choice"
              checked={id === choice}
              onChange={() => setEdits({ ...edits, choice: id })}
            />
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
        onInput={(event) => setEdits({ ...edits, note: event.currentTarget.value })}
      />
      <p class="buttons">
        <button type="submit" class="button" disabled={choice === undefined || isSaved}>
          Save
        </button>
        <span class="muted" role="status">
          {isSaved && `Saved ${new Date(saved.savedAt).toLocaleString()}. `}Private to you, never sent to GitHub.
        </span>
      </p>
    </form>
  );
}
