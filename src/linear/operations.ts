const PAGE = "pageInfo { hasNextPage endCursor }";
const FOLLOW_UP = "id identifier url description trashed";

/** Every document that Premerge sends to Linear. Id arguments are `String!`, and id filters are `ID`. */
export const OPERATIONS = {
  issue: `query Issue($id: String!) {
    viewer { id }
    issue(id: $id) { id identifier previousIdentifiers title url description trashed state { name }
      team { id name states(first: 100) { nodes { id name } } } } }`,

  state: "query State($id: String!) { issue(id: $id) { trashed state { name } } }",

  move: `mutation Move($id: String!, $stateId: String!) {
    result: issueUpdate(id: $id, input: { stateId: $stateId }) { success } }`,

  comments: `query Comments($id: String!, $word: String!, $after: String) { issue(id: $id) {
    comments(filter: { body: { contains: $word } }, first: 50, after: $after) {
      nodes { id url body user { id } } ${PAGE} } } }`,

  comment: `mutation Comment($input: CommentCreateInput!) {
    result: commentCreate(input: $input) { success comment { id url body } } }`,

  updateComment: `mutation UpdateComment($id: String!, $body: String!) {
    result: commentUpdate(id: $id, input: { body: $body }) { success comment { id url body } } }`,

  postedComment: "query PostedComment($id: String!) { comment(id: $id) { id url body archivedAt user { id } } }",

  followUps: `query FollowUps($filter: IssueFilter!, $after: String) {
    issues(filter: $filter, includeArchived: true, first: 50, after: $after) { nodes { ${FOLLOW_UP} } ${PAGE} } }`,

  followUp: `query FollowUp($id: String!) { issue(id: $id) { ${FOLLOW_UP} } }`,

  createFollowUp: `mutation CreateFollowUp($input: IssueCreateInput!) {
    result: issueCreate(input: $input) { success issue { ${FOLLOW_UP} } } }`,

  blockers: `query Blockers($id: String!, $after: String) { issue(id: $id) {
    inverseRelations(first: 50, after: $after) { nodes { type issue { id } } ${PAGE} } } }`,

  block: `mutation Block($input: IssueRelationCreateInput!) { result: issueRelationCreate(input: $input) { success } }`,
};
