import { getArgumentValues, getNamedType, Kind, TypeInfo, visit, visitWithTypeInfo } from "graphql";

const MOST_NODES = 500_000;

/** The cost of a query by GitHub's documented formula, and the limits that it breaks. */
export function measure(schema, { definitions }, variables) {
  const operation = definitions.find(({ kind }) => kind === Kind.OPERATION_DEFINITION);
  const errors = [];
  let [requests, nodes] = [0, 0];

  function walk(selectionSet, type, parents) {
    for (const selection of selectionSet?.selections ?? []) {
      if (selection.kind !== Kind.FIELD) {
        const spread = definitions.find((it) => it !== operation && it.name.value === selection.name?.value);
        const { selectionSet: inner, typeCondition } = spread ?? selection;
        walk(inner, typeCondition ? schema.getType(typeCondition.name.value) : type, parents);
        continue;
      }
      const field = type.getFields?.()[selection.name.value];
      if (!field) continue;
      const fieldType = getNamedType(field.type);
      const size = fieldType.name.endsWith("Connection") ? pageSize(field, selection, parents) : 1;
      walk(selection.selectionSet, fieldType, parents * size);
    }
  }

  function pageSize(field, selection, parents) {
    const { first, last } = getArgumentValues(field, selection, variables);
    const size = first ?? last;
    if (!(size >= 1 && size <= 100)) {
      const type = size === undefined ? "MISSING_PAGINATION_BOUNDARIES" : "EXCESSIVE_PAGINATION";
      errors.push({ type, message: `The \`${field.name}\` connection needs a \`first\` or \`last\` from 1 to 100.` });
    }
    requests += parents;
    nodes += parents * size;
    return size;
  }

  walk(operation.selectionSet, schema.getRootType(operation.operation), 1);
  if (nodes > MOST_NODES)
    errors.push({ type: "MAX_NODE_LIMIT_EXCEEDED", message: `The query asks for ${nodes} nodes.` });
  return { cost: Math.max(1, Math.round(requests / 100)), errors };
}

/** The errors of an older server that lacks some fields, each named as `Type.field`. */
export function findMissingFields(schema, document, missing) {
  if (missing.size === 0) return [];
  const errors = [];
  const types = new TypeInfo(schema);
  const Field = ({ name: { value: fieldName } }) => {
    const typeName = types.getParentType().name;
    if (!missing.has(`${typeName}.${fieldName}`)) return;
    const message = `Field '${fieldName}' doesn't exist on type '${typeName}'`;
    errors.push({ path: ["query", fieldName], extensions: { code: "undefinedField", typeName, fieldName }, message });
  };
  visit(document, visitWithTypeInfo(types, { Field }));
  return errors;
}
