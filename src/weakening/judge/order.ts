/** How a new check compares with an old one. */
export type Order =
  | { is: "same" | "stronger" | "different" | "unknown" }
  /** `how` follows the test's name in a message. A numeric one has a wider margin or a looser bound. */
  | { is: "weaker"; how: string; isNumeric?: boolean };

export const SAME: Order = { is: "same" };
export const STRONGER: Order = { is: "stronger" };
/** As strict, but it expects or is fed something else. */
export const DIFFERENT: Order = { is: "different" };
export const UNKNOWN: Order = { is: "unknown" };

export const weaker = (how: string, isNumeric = false): Order => ({ is: "weaker", how, isNumeric });

export const isKept = ({ is }: Order) => is === "same" || is === "stronger";
