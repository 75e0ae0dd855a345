import { Placeholder } from "./controls";

interface Props {
  heading: string;
  message: string;
  /** The label of the button that mends it, if there is one. */
  action?: string;
  onAction: () => void;
  onRetry: () => void;
}

/** Fills the page when nothing could be read. */
export function Problem({ heading, message, action, onAction, onRetry }: Props) {
  return (
    <Placeholder icon="warning" tone="medium" heading={heading}>
      <p>{message}</p>
      <p class="buttons">
        {action && (
          <button type="button" class="button" onClick={onAction}>
            {action}
          </button>
        )}
        <button type="button" class="button secondary" onClick={onRetry}>
          Retry
        </button>
      </p>
    </Placeholder>
  );
}
