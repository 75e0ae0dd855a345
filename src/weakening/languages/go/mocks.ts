import { chainOf, vocabulary } from "../../code/chain";
import { at, type Of } from "../../code/tree";
import * as is from "../../model/claims";
import { withNumber } from "../common/matchers";

const COUNTS = vocabulary<is.Matcher>({
  Times: is.equals,
  Twice: withNumber(is.equals, 2),
  MinTimes: is.isAtLeast,
  MaxTimes: is.isAtMost,
  "AnyTimes Maybe": is.isPresent,
});

/** How often gomock's `store.EXPECT().Get(1)` must be called. It is also a stub, and goes with the call that it feeds. */
export function mockExpectation(code: Of<"call">): is.Claim[] | undefined {
  const links = chainOf(code);
  const position = links.findIndex(({ name }) => name === "EXPECT");
  const [mock, method] = [links[position - 1], links[position + 1]];
  if (!mock || !method) return undefined;
  const subject = at(method.code, { kind: "member", object: mock.code, name: method.name });
  const count = links.slice(position + 2).find(({ name }) => COUNTS.has(name));
  const matcher = COUNTS.get(count?.name ?? "") ?? withNumber(is.equals, 1);
  return is
    .about("calls", matcher)(subject, count?.args ?? [])
    .map((claim) => ({ ...claim, incidental: true }));
}
