import type { ComponentChildren } from "preact";

/** Decoration only: the text beside it carries the meaning. */
export function Icon({ name, tone }: { name: string; tone?: string }) {
  const spin = name === "loading" ? " codicon-modifier-spin" : "";
  return <span class={`codicon codicon-${name}${spin}${tone ? ` tone-${tone}` : ""}`} aria-hidden="true" />;
}

export function IconButton({ icon, label, onClick }: { icon: string; label: string; onClick: () => void }) {
  return (
    <button type="button" class="icon-button" title={label} aria-label={label} onClick={onClick}>
      <Icon name={icon} />
    </button>
  );
}

export function Link({
  onClick,
  title,
  children,
}: {
  onClick: () => void;
  title?: string;
  children: ComponentChildren;
}) {
  return (
    <button type="button" class="link" title={title} onClick={onClick}>
      {children}
    </button>
  );
}

export function Notice({ icon, tone, children }: { icon: string; tone?: string; children: ComponentChildren }) {
  return (
    <p class="notice">
      <Icon name={icon} tone={tone} />
      <span>{children}</span>
    </p>
  );
}

/** Fills the page when there is nothing else to show: loading, empty or failed. */
export function Placeholder(props: { icon: string; tone?: string; heading: string; children?: ComponentChildren }) {
  return (
    <section class="placeholder" role="status">
      <Icon name={props.icon} tone={props.tone} />
      <h2>{props.heading}</h2>
      {props.children}
    </section>
  );
}

/** Text in which `backticks` mark code. Nothing else in it has any meaning. */
export function Prose({ text }: { text: string }) {
  return (
    <>{text.split(/`([^`]+)`/).map((part, index) => (index % 2 === 1 ? <code key={index}>{part}</code> : part))}</>
  );
}
