import { lastName, receiverOf } from "../../code/chain";
import { phrase } from "../../code/condition";
import { print, printAll } from "../../code/print";
import type { Scope } from "../../code/scope";
import { at, type Code, negation } from "../../code/tree";
import { markIf } from "../../model/marks";
import type { Mark } from "../../model/model";
import type { Span } from "../../source";

/** A skip that something out of sight decides. */
export const skipWhen = (span: Span, when: string, undo?: string): Mark[] =>
  markIf("skip", span, phrase(span, when), undo);

/** One skip for each way in which a condition can be false, so that a finding names the way that is new. */
export function skipUnless(span: Span, condition: Code, undo?: string): Mark[] {
  const marks = reasons(negation(condition)).flatMap((reason) => markIf("skip", span, reason));
  // Deleting the whole condition would also take back the parts that it had before.
  return marks.length === 1 ? marks.map((each) => ({ ...each, undo })) : marks;
}

function reasons(code: Code): Code[] {
  const inner = code.kind === "not" ? code.operand : code;
  if (inner.kind !== "binary" || inner.operator !== (inner === code ? "||" : "&&")) return [code];
  return [inner.left, inner.right].flatMap((side) => reasons(inner === code ? side : negation(side)));
}

/** A skip on the versions that stand in a relation to one, said as a comparison so that a gate which moves is seen. */
export function skipOnVersions(span: Span, subject: string, operator: string, version: string, undo?: string): Mark[] {
  const [left, right] = [phrase(span, subject), phrase(span, version)];
  return markIf("skip", span, at(span, { kind: "binary", operator, left, right }), undo);
}

const SOUNDS_SKIPPING =
  /^(?:_?[sS]kip|Ignore)_?(?:[tT]est_?)?(?:(?:If|Unless|On|When|In|Under|Except|Without)[A-Z]|(?:if|unless|on|when|without)_|[wW]indows$)|^maybe_?[sS]kip|[a-z](?:_or_s|OrS)kip$|^markTestSkipped[A-Z]|^(?:[mM]in(?:imum)?|[sS]kip(?:Before|After|Below))\w+Version$|^skip(?:_test)?!$/;

/** The skip of a project's own helper that is defined out of sight, such as `skipIfWindows()`. */
export function skipByName(code: Code, scope: Scope, names = SOUNDS_SKIPPING): Mark[] {
  const name = lastName(code);
  if (code.kind !== "call" || !names.test(name) || scope.lookUp(name)) return [];
  // A method of a local object is the code under test.
  const owner = receiverOf(code);
  const isLocal = owner && (owner.kind !== "name" || (scope.lookUp(owner.name) && owner.name !== "self"));
  return isLocal ? [] : skipWhen(code, `${name}(${printAll(code.args, ", ")}) decides so`);
}

const SET_ASIDE = /flak|quarantin|broken|unstable|manual|ignore|disable|skip|failing/i;

/** A tag or category says nothing alone, unless its name is that of tests which are set aside. */
export function tagMarks(span: Span, tags: Code[], undo?: string): Mark[] {
  const tag = tags.map(print).find((text) => SET_ASIDE.test(text));
  return tag ? skipWhen(span, `the runner leaves out ${tag}`, undo) : [];
}
