// Apart from the store, which the editor does not load until a draft is made.
export const DRAFT_ENDING = ".handoff.md";
