import { buildSchema, execute, getNamedType, getNullableType, GraphQLError, parse, validate } from "graphql";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { findMissingFields, measure } from "./query-limits";

const SCHEMA_PATH = resolve(__dirname, "../../../node_modules/@octokit/graphql-schema/schema.graphql");
let schema;
const documents = new Map();

/** What a resolver throws to answer as GitHub does, such as `NOT_FOUND`. */
export function queryError(type, message) {
  return new GraphQLError(message, { extensions: { type } });
}

/** Slow the first time, so it is done before any client waits for an answer. */
export function loadSchema() {
  schema ??= buildSchema(readFileSync(SCHEMA_PATH, "utf8"), { assumeValid: true, noLocation: true });
}

/** Checks a query as GitHub would. Gives its `errors`, or its `cost` and a function to `run` it. */
export function prepareQuery(github, { query, variables }) {
  const { document, errors } = validated(query);
  if (errors.length > 0) return { errors: errors.map(toWire) };
  const missing = findMissingFields(schema, document, github.missingFields);
  if (missing.length > 0) return { errors: missing };
  const { cost, errors: excesses } = measure(schema, document, variables ?? {});
  if (excesses.length > 0) return { errors: excesses };
  const run = async (request) => {
    const contextValue = { github, request, viewer: request.viewer, cost };
    const result = await execute({ schema, document, variableValues: variables, contextValue, fieldResolver });
    return { data: result.data, errors: result.errors?.map(toWire) };
  };
  return { cost, run };
}

function validated(query) {
  if (!documents.has(query)) {
    try {
      const document = parse(query);
      documents.set(query, { document, errors: validate(schema, document) });
    } catch (error) {
      return { errors: [error] };
    }
  }
  return documents.get(query);
}

function toWire({ message, path, locations, extensions }) {
  return { type: extensions?.type, path, locations, message };
}

/** A field is its resolver's answer, or else the property of that name. A list becomes a page where one is due. */
function fieldResolver(source, args, context, info) {
  const name = `${info.parentType.name}.${info.fieldName}`;
  const { deniedFields, resolvers } = context.github;
  if (deniedFields.has(name)) throw queryError("FORBIDDEN", "Resource not accessible by personal access token");
  const resolver = resolvers[info.parentType.name]?.[info.fieldName];
  let value = resolver ? resolver(source, args, context) : source?.[info.fieldName];
  if (value === undefined) throw new Error(`The stand-in has no value for ${name}.`);
  if (typeof value === "string" && getNullableType(info.returnType).name === "Actor") value = actor(value);
  return Array.isArray(value) && getNamedType(info.returnType).name.endsWith("Connection") ? page(value, args) : value;
}

export function actor(login) {
  return { __typename: login.endsWith("[bot]") ? "Bot" : "User", id: `U_${login}`, login: login.replace("[bot]", "") };
}

function page(all, { first, last, after, before }) {
  // Like GitHub's, a cursor names an item, so it holds while others come and go.
  const cursorAt = (index) => btoa(all[index].id ?? String(index));
  const indexOf = (cursor) => all.findIndex((_item, index) => cursorAt(index) === cursor);
  let start = after ? indexOf(after) + 1 : 0;
  let end = before ? indexOf(before) : all.length;
  if (first) end = Math.min(end, start + first);
  if (last) start = Math.max(start, end - last);
  const edges = all.slice(start, end).map((node, index) => ({ node, cursor: cursorAt(start + index) }));
  const cursors = { startCursor: edges[0]?.cursor ?? null, endCursor: edges.at(-1)?.cursor ?? null };
  const pageInfo = { hasNextPage: end < all.length, hasPreviousPage: start > 0, ...cursors };
  return { all, edges, nodes: edges.map(({ node }) => node), totalCount: all.length, pageInfo };
}
