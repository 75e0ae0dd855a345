import type { QueryError } from "./errors";

export interface Page<T> {
  nodes: (T | null)[] | null;
  /** The cursor that leads on, whichever way the list is read. */
  pageInfo: { more: boolean; cursor: string | null };
}

export const FORWARD = "pageInfo { more: hasNextPage cursor: endCursor }";
export const BACKWARD = "pageInfo { more: hasPreviousPage cursor: startCursor }";

/** A node as GitHub sent it, with the errors that fell inside it. */
export interface Received<Node> {
  node: Node;
  errors: QueryError[];
}

export function itemsOf<T>(page: { nodes: (T | null)[] | null } | null | undefined): T[] {
  return (page?.nodes ?? []).filter((item) => item !== null);
}

/** An error at or below one of some fields. */
export function errorIn(errors: readonly QueryError[], ...fields: string[]): QueryError | undefined {
  return errors.find(({ path }) => fields.some((field) => path?.includes(field)));
}
