import { useEffect, useRef } from "preact/hooks";
import { locationLabel } from "../../review/wording";
import { ageOf, count } from "../../text/format";
import { Icon, Link, Notice, Prose } from "../controls";
import { post } from "./post";
import type { PanelComment, Standing } from "./protocol";

/** What happens next to a pull request, and why. */
export function StandingCard({ standing, stale, visible }: { standing: Standing; stale: boolean; visible: boolean }) {
  const { headline, reasons, failedChecks, comments, problem } = standing;
  const ready = standing.ready && !stale;
  const tone = ready ? "clear" : (["high", "medium"].find((it) => reasons.some(({ tone }) => tone === it)) ?? "none");
  return (
    <section class={`card standing edge-${tone}`} aria-label="Verdict">
      <h2>
        {ready && <Icon name="pass-filled" tone="clear" />} {headline} {stale && <span class="badge">stale</span>}
      </h2>
      <ul class="reasons">
        {reasons.map(({ about, icon, tone, text }) => (
          <li key={text}>
            <Icon name={icon} tone={tone} />
            <span>
              {text}
              {about === "checks" && <CheckLinks checks={failedChecks} />}
            </span>
          </li>
        ))}
      </ul>
      {problem && (
        <Notice icon="warning" tone="medium">
          {problem}
        </Notice>
      )}
      <Comments comments={comments} visible={visible} />
    </section>
  );
}

function CheckLinks({ checks }: { checks: Standing["failedChecks"] }) {
  return (
    <>
      {checks.map(({ name, url }, index) =>
        url === undefined ? null : (
          <span key={index} class="labels">
            <Link onClick={() => post({ type: "link", url })}>Open {name}</Link>
          </span>
        ),
      )}
    </>
  );
}

function Comments({ comments, visible }: { comments: PanelComment[]; visible: boolean }) {
  const ids = comments.map(({ id }) => id);
  const list = useSeen(comments, visible);
  if (comments.length === 0) return null;
  return (
    <div class="comments">
      <ul ref={list} aria-label="Comments">
        {comments.map(({ id, author, at, approves, texts, missing }) => (
          <li key={id}>
            <p>
              <strong>{author}</strong>{" "}
              <span class="muted">
                {approves ? "approved" : "wrote"} {ageOf(at)} ago
              </span>
            </p>
            {texts.map((text, index) => (
              <div key={index} class="comment-text">
                {text.path !== undefined && (
                  <Link onClick={() => post({ type: "open", path: text.path ?? "", line: text.line, diff: true })}>
                    {locationLabel(text)}
                  </Link>
                )}
                <p>
                  <Prose text={text.body.trim()} />
                </p>
              </div>
            ))}
            {missing > 0 && (
              <p class="muted">{count(missing, "more inline comment is", "more inline comments are")} on GitHub.</p>
            )}
            <div class="comment-end" data-id={id} />
          </li>
        ))}
      </ul>
      {comments.some(({ unread }) => unread) ? (
        <Link onClick={() => post({ type: "seen", ids, asked: true })}>Mark as read</Link>
      ) : (
        <Link onClick={() => post({ type: "unread" })}>Mark as unread</Link>
      )}
    </div>
  );
}

/** Tells the extension, once, of each comment whose end has been on screen. */
function useSeen(comments: readonly PanelComment[], visible: boolean) {
  const list = useRef<HTMLUListElement>(null);
  const seen = useRef(new Set<string>()).current;
  useEffect(() => {
    if (!visible) return undefined;
    const observer = new IntersectionObserver((entries) => {
      const before = seen.size;
      for (const { isIntersecting, target } of entries) {
        if (isIntersecting) seen.add((target as HTMLElement).dataset.id ?? "");
      }
      if (seen.size > before) post({ type: "seen", ids: [...seen], asked: false });
    });
    for (const end of list.current?.querySelectorAll(".comment-end") ?? []) observer.observe(end);
    return () => observer.disconnect();
  }, [comments, visible]);
  return list;
}
