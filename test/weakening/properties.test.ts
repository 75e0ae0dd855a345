import fc from "fast-check";
import assert from "node:assert/strict";
import { SAMPLES } from "./samples";
import { analyze } from "./support";

const RUNS = { seed: 20_240_611, numRuns: 15 };
const FILES = ["cart", "order"];
const FUNCTIONS = ["price", "weigh", "tally", "rank"];

// Tests differ in their numbers alone, which makes them as hard to tell apart as real ones get.
const suites = fc
  .array(
    fc.record({
      file: fc.constantFrom(...FILES),
      checks: fc.array(fc.constantFrom(...FUNCTIONS), { minLength: 2, maxLength: 4 }),
    }),
    { minLength: 2, maxLength: 6 },
  )
  .map((tests) =>
    tests.map(({ file, checks }, id) => ({
      name: `case${id}`,
      file,
      skipped: false,
      checks: checks.map((name, position) => ({
        call: `${name}(${id * 10 + position}, "k${id}")`,
        value: 1000 + id * 10 + position,
        weak: false,
      })),
    })),
  );

const refactorings = fc.record({
  reformat: fc.boolean(),
  tests: fc.array(fc.record({ rank: fc.nat(9), rename: fc.boolean(), move: fc.boolean() }), {
    minLength: 6,
    maxLength: 6,
  }),
});

function refactor(tests, plan) {
  return tests
    .map((test, position) => {
      const { rank, rename, move } = plan.tests[position];
      return { ...test, rank, name: rename ? `renamed${9 - position}` : test.name, file: move ? "moved" : test.file };
    })
    .sort((a, b) => a.rank - b.rank);
}

const changeFirst =
  (change) =>
  ([first, ...others]) => [{ ...first, ...change(first) }, ...others];
const WEAKENINGS = {
  "test-removed": ([, ...others]) => others,
  "test-skipped": changeFirst(() => ({ skipped: true })),
  "assertion-removed": changeFirst(({ checks }) => ({ checks: checks.slice(1) })),
  "assertion-relaxed": changeFirst(({ checks: [first, ...others] }) => ({
    checks: [{ ...first, weak: true }, ...others],
  })),
};

function render(sample, tests, reformat = false) {
  const statementsOf = ({ checks }) =>
    checks.flatMap(({ call, value, weak }) => {
      const spelled = reformat ? call.replace("(", "( ").replace(", ", ",\n            ") : call;
      const statement = weak ? sample.present(spelled) : sample.equal(spelled, value);
      return reformat ? [`${sample.comment} skip nothing`, "", statement] : [statement];
    });
  const files = [...new Set(tests.map(({ file }) => file))].map((name) => {
    const texts = tests
      .filter(({ file }) => file === name)
      .map((test) => sample.test(test.name, statementsOf(test), test.skipped));
    return [sample.path(name), sample.file(name, texts)];
  });
  return Object.fromEntries(files);
}

for (const [name, sample] of Object.entries(SAMPLES)) {
  const holds = (...arbitrariesAndCheck) => fc.assert(fc.asyncProperty(...arbitrariesAndCheck), RUNS);

  describe(`properties in ${name}`, () => {
    it("finds nothing in reformatting, reordering, renaming and moving", () =>
      holds(suites, refactorings, async (tests, plan) => {
        const { findings, unread } = await analyze(
          render(sample, tests),
          render(sample, refactor(tests, plan), plan.reformat),
        );
        assert.deepEqual([...findings, ...unread], []);
      }));

    for (const [rule, weaken] of Object.entries(WEAKENINGS)) {
      it(`still finds a planted ${rule} after them`, () =>
        holds(suites, refactorings, async (tests, plan) => {
          const { findings } = await analyze(
            render(sample, tests),
            render(sample, refactor(weaken(tests), plan), plan.reformat),
          );
          assert.deepEqual(
            findings.map((finding) => finding.rule),
            [rule],
          );
          assert.notEqual(findings[0].priority, "low");
        }));
    }

    it("finds nothing in a file compared with itself", () =>
      holds(suites, async (tests) => {
        const files = render(sample, WEAKENINGS["test-skipped"](tests));
        const sameText = Object.entries(files).map(([path, text]) => [path, { kind: "text", text }]);
        const { findings, testChanges, compared } = await analyze(files, Object.fromEntries(sameText));
        assert.deepEqual([findings, testChanges, compared.testFiles], [[], [], sameText.length]);
      }));

    it("never throws on truncated source, on either side", () =>
      holds(suites, fc.nat(99), async (tests, percent) => {
        const whole = render(sample, WEAKENINGS["test-skipped"](tests));
        const cut = Object.fromEntries(
          Object.entries(whole).map(([path, text]) => [path, text.slice(0, (text.length * percent) / 100)]),
        );
        await assert.doesNotReject(Promise.all([analyze(whole, cut), analyze(cut, whole)]));
      }));
  });
}
