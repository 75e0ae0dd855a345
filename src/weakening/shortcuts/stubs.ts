import type { ChangedFile } from "../../change/model";
import { chainOf, lastName, type Link } from "../code/chain";
import { print } from "../code/print";
import type { Scope } from "../code/scope";
import { type Code, option, positional, stringOf } from "../code/tree";
import { type Span, spanOf } from "../source";
import { onNewLines, sourceOf } from "./reading";
import { ANSWERS, CALLS_ORIGINAL, DEFINES, MODULE_MOCK, REPLACERS } from "./tables";

/** Something that test code puts in the place of a function, or of a whole module. */
export interface Stub extends Span {
  /** Absent for a whole module. */
  name?: string;
  /** The last name of the object, class or module that holds it. */
  owner?: string;
  /** As it is written in an import. */
  module?: string;
  /** What it answers with, or the function that gives that. */
  answer?: Code;
  /** The test file defines it under a name that it took from elsewhere before. */
  isCopy?: boolean;
}

/** Links that only lead from a mock or a class to its methods. */
const PASSAGES = /^(?:Object|prototype|new|EXPECT|expects|any_instance|and|return_value|self|\$?this)$/;

export const withoutPassages = (links: Link[]) =>
  links.filter(({ name, code }) => !PASSAGES.test(name) && (name !== "mock" || code.kind === "name"));

function targetOf(links: Link[]): Pick<Stub, "name" | "owner"> {
  const [last, owner] = withoutPassages(links).reverse();
  return { name: last?.name.replace(/^expect_/, ""), owner: owner?.name };
}

const ownerIn = (code: Code | undefined) => code && targetOf(chainOf(code)).name;

/** The stub that a call or an assignment sets up, in any of the mocking libraries. */
export function stubOf(code: Code, scope: Scope): Stub | undefined {
  const found =
    code.kind === "assign" ? assigned(code.target, code.value) : code.kind === "call" && called(code, scope);
  if (!found || !(found.name ?? found.module) || CALLS_ORIGINAL.test(print(code))) return undefined;
  return { ...found, ...spanOf(code) };
}

type Parts = Omit<Stub, keyof Span>;

function assigned(target: Code, value: Code): Parts | undefined {
  const links = chainOf(target);
  if (value.kind === "function" || lastName(target) === "return_value") return { ...targetOf(links), answer: value };
  // `spy = spyOn(cart, "total")…` is read as that call.
  const answer = value.kind === "call" && !called(value)?.owner ? answerIn(chainOf(value)) : undefined;
  return answer && /^(?:vi|jest|sinon|mock\w*|\w*Mock)$/.test(chainOf(value)[0]?.name ?? "")
    ? { ...targetOf(links), answer }
    : undefined;
}

function answerIn(links: Link[]): Code | undefined {
  const given = links.findLast(({ name, args }) => ANSWERS.has(name) && args?.length)?.args?.[0];
  const named = links.flatMap(({ args = [] }) => args).filter(({ kind }) => kind === "pair");
  return given ?? option(named, "return_value", "new")?.value;
}

function called(code: Code & { kind: "call" }, scope?: Scope): Parts | undefined {
  const [first, second] = code.args;
  if (MODULE_MOCK.test(print(code.callee)))
    return { module: stringOf(first?.kind === "call" ? first.args[0] : first), answer: second };
  // RSpec: `allow(cart).to receive(:total)`.
  const [root, verb] = chainOf(code);
  const isRSpec = verb?.name === "to" && first && chainOf(first)[0]?.name.startsWith("receive");
  // `spy = spyOn(cart, "total")`, and then `spy.mockReturnValue(3)`.
  const spy = root && scope ? chainOf(scope.resolve(root.code)) : [];
  const links = spy.at(-1)?.name === "spyOn" ? [...spy, ...chainOf(code).slice(1)] : chainOf(isRSpec ? first : code);
  const position = links.findLastIndex(({ name, args }) => REPLACERS.has(name) && args?.length);
  const answer =
    answerIn(links) ?? (isRSpec ? (second ?? links.at(-1)?.args?.find(({ kind }) => kind === "function")) : undefined);
  const link = links[position];
  if (!link) {
    const end = links.findIndex(({ name }) => ANSWERS.has(name));
    return end > 0 && links[end]?.name !== "fn" ? { ...targetOf(links.slice(0, end)), answer } : undefined;
  }
  const receiver = isRSpec ? ownerIn(root?.args?.[0]) : targetOf(links.slice(0, position)).name;
  const parts = replaced(link, receiver, links[position + 1]);
  const isBare = /^(?:patch|object)$/.test(link.name) && parts?.owner !== undefined;
  const given =
    answer ?? (/^(?:On|when|given|replace)$/.test(link.name) && receiver !== "sinon" ? undefined : parts?.answer);
  return parts && (given || isBare) ? { ...parts, answer: given } : undefined;
}

function replaced({ name, args = [] }: Link, receiver: string | undefined, next: Link | undefined): Parts | undefined {
  const [first, second, third] = positional(args);
  const [path, member] = [stringOf(first), stringOf(second)];
  // `receive_messages(total: 3)`.
  if (!first)
    return args[0]?.kind === "pair" ? { name: args[0].key, owner: receiver, answer: args[0].value } : undefined;
  // `patch("shop.cart.total")`, or `cart.stubs(:total)`.
  if (path !== undefined) {
    const [own, owner = /^(?:patch|setattr)$/.test(name) ? undefined : receiver] = path.split(".").reverse();
    return { name: own, owner, answer: second };
  }
  // `spyOn(cart, "total")`.
  if (member !== undefined) return { name: member, owner: ownerIn(first), answer: third };
  // `doReturn(3).when(cart).total()`.
  if (receiver === "doReturn") return { name: next?.name, owner: ownerIn(first) };
  // `when(cart.total())`, or `cart.Setup(it => it.Total())`.
  const [call = first] = first.kind === "function" ? first.body() : [];
  const target = targetOf(chainOf(call));
  const isOfReceiver = first.kind === "function" && first.parameters.includes(target.owner ?? "");
  return { ...target, ...(isOfReceiver && { owner: receiver }), answer: second };
}

/** Where a test file newly defines a function that it only called before. */
export function newCopiesIn(file: ChangedFile): Span[] {
  const [{ text: before }, after] = [sourceOf(file, "before"), sourceOf(file, "after")];
  return onNewLines(file, DEFINES).filter((span) => {
    const name = after.slice(span).replace(/.* /, "");
    if (!before.includes(`${name}(`) || !new RegExp(`(?<![\\w.])${name}\\(`).test(before)) return false;
    // One that still names the function in another way is a wrapper around it.
    const isWrapper = new RegExp(`[.:]${name}\\(|\\b${name}(?: as |: )`).test(after.text);
    return !isWrapper && !before.match(DEFINES)?.some((text) => text.split(" ").at(-1) === name);
  });
}
