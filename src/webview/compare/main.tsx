import type { Issue } from "../../compare/model";
import { CRITERIA_NOTE, defuse, NO_CRITERIA } from "../../compare/wording";
import { count } from "../../text/format";
import { IconButton, Link, Notice, Placeholder, Prose } from "../controls";
import { startPage } from "../host";
import { Problem } from "../problem";
import "../review/review.css";
import "./compare.css";
import { post } from "./post";
import type { CompareModel } from "./protocol";
import { Scorecard } from "./table";
import { Verdict } from "./verdict";

function Page({ model }: { model: CompareModel }) {
  return (
    <>
      <Header model={model} />
      <Body model={model} />
    </>
  );
}

function Body({ model }: { model: CompareModel }) {
  const { comparison, problem, progress, stale, canProve } = model;
  if (problem) {
    return (
      <Problem
        {...problem}
        heading="Nothing could be compared"
        onAction={() => post({ type: "remedy" })}
        onRetry={() => post({ type: "refresh" })}
      />
    );
  }
  if (!comparison || (progress !== undefined && comparison.candidates.length === 0)) {
    return (
      <Placeholder icon="loading" heading="Comparing…">
        <p class="muted">{progress}</p>
      </Placeholder>
    );
  }
  const { candidates, verdict, warnings, issue } = comparison;
  return (
    <>
      {candidates.length === 0 ? (
        <Empty reason={verdict.reasoning.join(" ")} />
      ) : (
        <Verdict {...{ comparison, progress, stale }} />
      )}
      {warnings.map((warning) => (
        <Notice key={warning} icon="warning" tone="medium">
          {warning}
        </Notice>
      ))}
      {candidates.length > 0 && (
        <Scorecard {...{ candidates, canProve }} verdict={(progress ?? stale) ? undefined : verdict} />
      )}
      {issue && candidates.length > 0 && <Criteria issue={issue} />}
    </>
  );
}

function Header({ model }: { model: CompareModel }) {
  const { title, repositoryName, comparison, progress, readAt } = model;
  const url = comparison?.issue?.url;
  const settled = progress === undefined && !model.stale && comparison !== undefined;
  return (
    <header>
      <div class="title-row">
        <h1>{defuse(title)}</h1>
        <div class="toolbar">
          {url && (
            <IconButton icon="link-external" label="Open the Issue" onClick={() => post({ type: "link", url })} />
          )}
          {settled && <IconButton icon="copy" label="Copy as Markdown" onClick={() => post({ type: "copy" })} />}
          <IconButton icon="refresh" label="Refresh" onClick={() => post({ type: "refresh" })} />
        </div>
      </div>
      <p class="facts">
        {repositoryName && <span>{repositoryName}</span>}
        {comparison && <span>{count(comparison.candidates.length, "candidate")}</span>}
        {readAt && <span>Read {new Date(readAt).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}</span>}
      </p>
    </header>
  );
}

function Empty({ reason }: { reason: string }) {
  return (
    <Placeholder icon="git-pull-request" heading="No candidates">
      <p>{reason}</p>
      <Link onClick={() => post({ type: "pick" })}>Pick pull requests to compare…</Link>
    </Placeholder>
  );
}

function Criteria({ issue: { criteria = [] } }: { issue: Issue }) {
  return (
    <section class="criteria">
      <h2>Acceptance criteria</h2>
      {criteria.length > 0 && (
        <ul class="bullets">
          {criteria.map((criterion, index) => (
            <li key={index}>
              <Prose text={defuse(criterion)} />
            </li>
          ))}
        </ul>
      )}
      <p class="muted">{criteria.length > 0 ? CRITERIA_NOTE : NO_CRITERIA}</p>
    </section>
  );
}

startPage((model: CompareModel) => <Page model={model} />);
