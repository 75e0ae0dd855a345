import type { Signal } from "../signals/model";

const ICONS = { high: "error", medium: "warning", low: "info", inconclusive: "question", clear: "pass" };

/** Each state has a codicon of its own shape, so that colour is never the only difference. */
export function stateMark({ state, priority, off }: Pick<Signal, "state" | "priority" | "off">) {
  const tone = state === "attention" ? (priority ?? "medium") : state;
  return { tone, icon: off ? "circle-slash" : ICONS[tone] };
}
