// Kept apart from the schema so that a handoff with no configuration file never loads the validator.

export const DESTINATIONS = ["clipboard", "linear", "github-issue", "pull-request"] as const;
export type Destination = (typeof DESTINATIONS)[number];

export const DEFAULT_STATES = {
  inProgress: "In Progress",
  inReview: "In Review",
  otherLabels: ["Backlog", "Todo", "Blocked", "Done", "Canceled"],
};

export type StateNames = typeof DEFAULT_STATES;
