import { chainOf, lastName, type Link } from "../../code/chain";
import type { Code } from "../../code/tree";
import type { Claim } from "../../model/claims";
import { called } from "../common/matchers";

/** The links of `x => x.Send(message)`. */
function linksIn(lambda: Code | undefined): Link[] {
  const [only] = lambda?.kind === "function" ? lambda.body() : [];
  return only ? chainOf(only) : [];
}

/** What Moq, NSubstitute or FakeItEasy claims about the calls that a mock received. */
export function verification(links: Link[]): Claim[] | undefined {
  const position = links.findIndex(
    ({ name, args }) => args && /^(?:Verify(?:Get)?|CallTo|Received|DidNotReceive)$/.test(name),
  );
  const [mock, verb, rest] = [links[position - 1]?.code, links[position], links.slice(position + 1)];
  if (!mock || !verb) return undefined;
  const [lambda, times] = verb.args ?? [];
  const [root, ...path] = linksIn(lambda);
  if (verb.name.startsWith("Verify")) return called(mock, path.at(-1), times);
  if (verb.name !== "CallTo") return called(mock, rest.at(-1));
  return root && rest.some(({ code }) => lastName(code).startsWith("Must"))
    ? called(root.code, path.at(-1))
    : undefined;
}
