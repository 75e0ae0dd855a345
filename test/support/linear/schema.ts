import { buildSchema } from "graphql";

/** The part of Linear's API that Premerge uses, with the same names and nullability. */
export const SCHEMA = buildSchema(`
  type Query {
    viewer: User!
    issue(id: String!): Issue!
    comment(id: String): Comment!
    issues(filter: IssueFilter, includeArchived: Boolean, first: Int, after: String): IssuePage!
  }
  type Mutation {
    issueCreate(input: IssueCreateInput!): IssueResult!
    issueUpdate(id: String!, input: StateChange!): IssueResult!
    commentCreate(input: CommentCreateInput!): CommentResult!
    commentUpdate(id: String!, input: CommentUpdateInput!): CommentResult!
    issueRelationCreate(input: IssueRelationCreateInput!): Result!
  }

  type User { id: ID! }
  type State { id: ID!, name: String! }
  type Team { id: ID!, name: String!, states(first: Int, after: String): StatePage! }
  type Comment { id: ID!, url: String!, body: String!, user: User, archivedAt: String }
  type Relation { type: String!, issue: Issue! }
  type Issue {
    id: ID!, identifier: String!, previousIdentifiers: [String!]!, url: String!
    title: String!, description: String, trashed: Boolean, state: State!, team: Team!
    comments(filter: CommentFilter, first: Int, after: String): CommentPage!
    inverseRelations(first: Int, after: String): RelationPage!
  }

  type PageInfo { hasNextPage: Boolean!, endCursor: String }
  type StatePage { nodes: [State!]!, pageInfo: PageInfo! }
  type IssuePage { nodes: [Issue!]!, pageInfo: PageInfo! }
  type CommentPage { nodes: [Comment!]!, pageInfo: PageInfo! }
  type RelationPage { nodes: [Relation!]!, pageInfo: PageInfo! }
  type Result { success: Boolean! }
  type IssueResult { success: Boolean!, issue: Issue }
  type CommentResult { success: Boolean!, comment: Comment! }

  enum RelationType { blocks, duplicate, related, similar }
  input Text { contains: String }
  input CommentFilter { body: Text }
  input IssueFilter { description: Text, or: [IssueFilter!] }
  input StateChange { stateId: String }
  input IssueCreateInput { id: String, teamId: String!, title: String, description: String }
  input CommentCreateInput { id: String, issueId: String, body: String }
  input CommentUpdateInput { body: String }
  input IssueRelationCreateInput { id: String, issueId: String!, relatedIssueId: String!, type: RelationType! }
`);
