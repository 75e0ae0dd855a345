import { groupBy } from "../collections";
import { type Call, canFail, type Check, nameOf, type Unit } from "../model/model";
import { marksThrough } from "../model/units";
import { spanOf } from "../source";

const MOST_LEVELS = 3;
const MOST_CHECKS = 100;

/** Finds the helpers that the tests of one side call, in their own file or in another changed one. */
export class Helpers {
  private readonly byName: Map<string, Unit[]>;

  constructor(units: Unit[]) {
    this.byName = groupBy(
      units.filter(({ kind }) => kind === "helper"),
      nameOf,
    );
  }

  calledBy(call: Call): Unit | undefined {
    return call.helper ?? this.byName.get(call.name)?.[0];
  }

  /** The unit with the marks that helpers in other files give it. */
  linked(unit: Unit): Unit["marks"] {
    return [
      ...unit.marks,
      ...unit.calls.flatMap((call) => (call.helper ? [] : marksThrough(call, this.calledBy(call)))),
    ];
  }

  /** The checks that a call makes through its helper, in the caller's terms and at the caller's position. */
  checksOf(call: Call, levels = MOST_LEVELS): Check[] {
    const helper = levels > 0 ? this.calledBy(call) : undefined;
    if (!helper) return [];
    const inner = helper.calls.filter((each) => this.calledBy(each) !== helper).slice(0, MOST_CHECKS);
    const deeper = inner.flatMap((each) => this.checksOf(each, levels - 1));
    const opened = new Set(deeper.map(({ via }) => via));
    const own = helper.checks.filter((check) => canFail(check) && !(check.custom && opened.has(check.custom)));
    const translate = translator(helper, call);
    return [...own, ...deeper].slice(0, MOST_CHECKS).map((check) => ({
      ...check,
      ...spanOf(call),
      subject: translate(check.subject),
      origin: translate(check.origin),
      expected: check.expected && translate(check.expected),
      value: check.value && translate(check.value),
      // What a parameter was given is not known to the helper's own model.
      tolerance: check.tolerance && { ...check.tolerance, constants: [] },
      bound: check.bound && { ...check.bound, constants: [] },
      guards: [],
      via: call.name,
    }));
  }
}

function translator(helper: Unit, call: Call): (text: string) => string {
  const parameters = helper.parameters.filter((name) => name !== "self" && name !== "cls");
  const values = new Map(
    call.args.map((arg, position) => {
      const [, key = "", value = ""] = /^(\w+):([^]*)$/.exec(arg) ?? [];
      return parameters.includes(key) ? [key, value] : [parameters[position], arg];
    }),
  );
  return (text) => text.replace(/(?<![\w.$"])[\w$]+(?![\w$:"])/g, (word) => values.get(word) ?? word);
}
