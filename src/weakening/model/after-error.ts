import type { Scope } from "../code/scope";
import type { Code } from "../code/tree";
import type { Span } from "../source";
import { isNamedAsCheck } from "./check-names";
import type { Declaration, Language } from "./language";

/**
 * The assertions that close a test which must throw, each with the place that says so. The last one throws or is not
 * reached. So are those before it, where they follow a step that is there only to throw.
 */
export function checksAfterError({ body, claims }: Declaration, scope: Scope, language: Language): Map<Code, Span> {
  const { announcesError } = language;
  if (!announcesError) return new Map();
  const statements = body();
  const expectation = statements.find(announcesError) ?? claims?.find(({ aspect }) => aspect === "error")?.expected;
  if (!expectation) return new Map();
  const asserts = (code: Code) =>
    code.kind === "call" &&
    !announcesError(code) &&
    (language.fails(code) || isNamedAsCheck(code) || language.assertion(code, scope) !== undefined);
  const position = statements.findLastIndex((code) => !asserts(code));
  const [step, closing] = [statements[position], statements.slice(position + 1)];
  const isThrower = step?.kind === "call" && !announcesError(step);
  return new Map((isThrower ? closing : closing.slice(-1)).map((code) => [code, expectation]));
}
