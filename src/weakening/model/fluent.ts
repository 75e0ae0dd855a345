import { chainOf, vocabulary } from "../code/chain";
import type { Of } from "../code/tree";
import * as is from "./claims";

const OPENS = /^(?:assert_?[tT]hat\w*|assertAbout|expect)$/;

// Keys are in lower case, without `_` and a leading `to` or `is`.
const USUAL = vocabulary<is.Matcher>({
  "equal equalto equals havetext havevalue haveurl havetitle": is.equals,
  "contain contains containtext matches startswith endswith": is.matches,
  instanceof: is.hasType,
  "none null": is.isNull,
  "notnone notnull": is.not(is.isNull),
  empty: is.isEmpty,
  notempty: is.not(is.isEmpty),
  "length havecount hassize": is.hasLength,
  closeto: is.isWithin,
  lessthan: is.isBelow,
  greaterthan: is.isAbove,
});

/** The claims of a statement such as `assert_that(total).is_equal_to(3)`, from a library that no adapter lists. */
export function fluentClaims(code: Of<"call">): is.Claim[] | undefined {
  const links = chainOf(code);
  const isClass = /^(?:Check|Expect|Verify)$/.test(links[0]?.name ?? "") && links[1]?.name === "That";
  const [opening, ...rest] = isClass || links[0]?.name === "self" ? links.slice(1) : links;
  const subject = opening?.args?.[0];
  if (!subject || !(isClass || OPENS.test(opening.name)) || rest.length === 0) return undefined;
  return rest.flatMap(({ name, args }) => {
    const key = name.toLowerCase().replace(/^(?:to|is)|_/g, "");
    return args ? (USUAL.get(key) ?? is.unknown(name))(subject, args) : [];
  });
}
