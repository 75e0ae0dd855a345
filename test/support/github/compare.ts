/**
 * What Compare reads beyond the stand-in's core. Set `signatures` (a Map of SHA to state) and `heldWorkflows` (a Map
 * of SHA to names) on a hosted repository; `foreignClosers` on an issue are pull requests of other repositories.
 */
export const COMPARE = {
  resolvers: {
    Issue: {
      closedByPullRequestsReferences: ({ repository, number, foreignClosers = [] }, { includeClosedPrs }) =>
        [...repository.pullRequests.filter((pull) => pull.closes.includes(number)), ...foreignClosers].filter(
          (pull) => includeClosedPrs || pull.state === "OPEN",
        ),
      timelineItems: ({ repository, number }) =>
        [...repository.items.values()]
          .filter(({ body }) => new RegExp(`#${number}\\b`).test(body))
          .map((source) => ({ __typename: "CrossReferencedEvent", source })),
    },
    PullRequestReviewThread: { path: (thread) => thread.path ?? "src/total.js" },
    Commit: {
      signature({ repository, oid }) {
        const state = repository.signatures?.get(oid);
        return state ? { __typename: "GpgSignature", state, isValid: state === "VALID" } : null;
      },
      checkSuites: ({ repository, oid }) =>
        (repository.heldWorkflows?.get(oid) ?? []).map((name) => ({
          conclusion: "ACTION_REQUIRED",
          app: { slug: "github-actions" },
          workflowRun: { workflow: { name } },
        })),
    },
  },
};
