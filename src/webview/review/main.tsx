import { Notice, Placeholder } from "../controls";
import { startPage } from "../host";
import { Problem } from "../problem";
import { Card } from "./card";
import { Decision } from "./decision";
import { Header, Stages, Summary } from "./header";
import { post } from "./post";
import type { PanelModel, PanelReview } from "./protocol";
import { StandingCard } from "./standing";
import "./review.css";

function Page({ model }: { model: PanelModel }) {
  const { review, problem, stages, decision, standing, stale, visible } = model;
  return (
    <>
      <Header model={model} />
      {stale && (
        <Notice icon="history" tone="medium">
          {stale}
        </Notice>
      )}
      {decision?.moved && (
        <Notice icon="history" tone="medium">
          While you were reviewing, {decision.moved}. This is the current change.
        </Notice>
      )}
      {standing && <StandingCard standing={standing} stale={stale !== undefined} visible={visible} />}
      {stages && <Stages stages={stages} />}
      {problem && (
        <Problem
          heading="This change could not be reviewed"
          {...problem}
          onAction={() => post({ type: "action", label: problem.action ?? "" })}
          onRetry={() => post({ type: "refresh" })}
        />
      )}
      {review && <Signals review={review} />}
      {!problem && !review && <Placeholder icon="loading" heading="Reading the change…" />}
      {review && decision && <Decision form={decision} head={review.head} />}
    </>
  );
}

function Signals({ review }: { review: PanelReview }) {
  if (review.empty) {
    return (
      <Placeholder icon="git-compare" heading={`No changes against ${review.baseName}`}>
        <p>The review appears here as soon as you edit a file, commit or check out another branch.</p>
      </Placeholder>
    );
  }
  return (
    <>
      <Summary review={review} />
      {review.warnings.map((warning) => (
        <Notice key={warning} icon="info" tone="low">
          {warning}
        </Notice>
      ))}
      <div class="cards">
        {review.signals.map((signal) => (
          <Card key={signal.id} signal={signal} />
        ))}
      </div>
    </>
  );
}

startPage((model: PanelModel) => <Page model={model} />);
