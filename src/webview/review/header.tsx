import { signalTally } from "../../review/wording";
import { shortSha } from "../../text/format";
import { Icon, IconButton, Link, Notice } from "../controls";
import { post } from "./post";
import type { PanelModel, PanelReview, StageName, StageProgress } from "./protocol";

const INPUT_READ = {
  full: { icon: "file", label: "All changed files were read" },
  partial: { icon: "warning", label: "Some files were not read" },
  limited: { icon: "warning", label: "Part of the change was not read" },
};

export function Header({ model }: { model: PanelModel }) {
  const { review } = model;
  return (
    <header>
      <div class="title-row">
        <h1>{model.title}</h1>
        <div class="toolbar">
          {model.actions.map(({ label, icon }) => (
            <IconButton key={label} icon={icon} label={label} onClick={() => post({ type: "action", label })} />
          ))}
          <IconButton
            icon={model.busy ? "loading" : "refresh"}
            label="Refresh"
            onClick={() => post({ type: "refresh" })}
          />
        </div>
      </div>
      <p class="facts">
        <span>{model.repositoryName}</span>
        {review && <Facts review={review} />}
      </p>
    </header>
  );
}

export function Summary({ review }: { review: PanelReview }) {
  const { icon, label } = INPUT_READ[review.confidence];
  return (
    <p class="summary">
      <strong role="status">{signalTally(review.signals)}</strong>
      <span
        class="badge"
        title={`${review.confidenceReason} This is about what was read, not about how good the tests are.`}
      >
        <Icon name={icon} /> {label}
      </span>
      {review.confidence !== "full" && <span class="muted">{review.confidenceReason}</span>}
    </p>
  );
}

function Facts({ review }: { review: PanelReview }) {
  const { pullRequest } = review;
  return (
    <>
      {pullRequest && (
        <span>
          <Link title="Open on GitHub" onClick={() => post({ type: "link", url: pullRequest.url })}>
            #{pullRequest.number}
          </Link>{" "}
          by {pullRequest.author ?? "a deleted account"},{" "}
          {pullRequest.draft && pullRequest.state === "open" ? "draft" : pullRequest.state}
        </span>
      )}
      <span>
        <code>{review.headName}</code> at {shortSha(review.head)} → <code>{review.baseName}</code>
      </span>
      {!review.empty && <span>{review.size}</span>}
    </>
  );
}

const STAGE_LABELS: Record<StageName, string> = { metadata: "Description", files: "Files", checks: "Checks" };

export function Stages({ stages }: { stages: StageProgress[] }) {
  if (stages.every(({ state }) => state === "done")) return null;
  return (
    <section aria-label="Progress" aria-live="polite">
      {stages.map(({ name, state, message }) =>
        state === "failed" ? (
          <Notice key={name} icon="error" tone="high">
            {STAGE_LABELS[name]} not read. {message}{" "}
            <Link onClick={() => post({ type: "refresh", stage: name })}>Retry {STAGE_LABELS[name].toLowerCase()}</Link>
          </Notice>
        ) : (
          <Notice key={name} icon={state === "done" ? "check" : "loading"}>
            {STAGE_LABELS[name]} {state === "done" ? "read" : "loading…"}
          </Notice>
        ),
      )}
    </section>
  );
}
