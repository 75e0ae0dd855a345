import { memoized } from "../collections";
import { type Call, isEnforced } from "../model/model";
import { shareIn } from "../model/words";
import type { UnitPair } from "./compare";
import { Pairing } from "./pairing";

const spelling = ({ name, args }: Call) => `${name}(${args.join()})`;
const argumentSet = memoized(({ args }: Call) => new Set(args));

/** The statements that call a function, each with its edited version: another argument, or another function. */
export const editedCalls = memoized(({ before, after }: UnitPair): [before: Call, after: Call][] => {
  if (before.body === after.body || !isEnforced(before) || !isEnforced(after)) return [];
  const [old, current] = [before, after].map(({ calls }) => calls.filter(({ isStatement }) => isStatement));
  const rest = new Pairing(old ?? [], current ?? []).byKey(spelling);
  return new Pairing(rest.before, rest.after)
    .byScore(argumentSet, (a, b) => shareIn(argumentSet(a), argumentSet(b)) + (a.name === b.name ? 0 : -0.5) - 0.4)
    .byKey(({ name }) => name).pairs;
});
