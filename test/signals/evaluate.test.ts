import assert from "node:assert/strict";
import fc from "fast-check";
import { confidenceOf } from "../../src/signals/confidence";
import { evaluateSignals } from "../../src/signals/evaluate";
import { checked, DENIED, described, inputOf, linesOf, outcomeOf, UNREAD } from "./support";

describe("evaluateSignals", () => {
  it("orders attention by priority, then inconclusive, then clear", async () => {
    const signals = await evaluateSignals(inputOf({ after: { "src/a.ts": linesOf(100) }, checks: DENIED }), {});
    assert.deepEqual(
      signals.map((signal) => `${outcomeOf(signal)} ${signal.id}`),
      [
        "high test-coverage-balance",
        "medium task-context",
        "inconclusive validation-evidence",
        "clear scope-spread",
        "clear test-weakening",
        "clear dependency-surface",
      ],
    );
  });

  it("gives six inconclusive signals that name the cause when nothing was read", async () => {
    const signals = await evaluateSignals({ metadata: DENIED, files: DENIED, checks: DENIED }, {});
    assert.deepEqual(
      signals.map(({ state, unread }) => [state, unread]),
      Array(6).fill(["inconclusive", [{ reason: DENIED.reason }]]),
    );
  });

  it("raises no attention on an empty change", async () => {
    assert.deepEqual((await evaluateSignals(inputOf({ after: {} }), {})).map(outcomeOf), Array(6).fill("clear"));
  });

  it("never turns a match clear or raises a priority when input is lost", async () => {
    const edits = [
      ["src/a.ts", undefined, linesOf(150)],
      ["lib/b.ts", "x", linesOf(400)],
      ["docs/a.md", "x", "y"],
      ["requirements.txt", "httpx\n", ""],
      ["pyproject.toml", "", '[project]\ndependencies = ["httpx"]'],
      ["app/package.json", "{}", '{ "dependencies": { "left-pad": "1" } }'],
    ];
    const treesOf = (files) =>
      Object.fromEntries(
        ["before", "after"].map((side, index) => [
          side,
          Object.fromEntries(files.map((file) => [file[0], file[index + 1]])),
        ]),
      );
    const fates = fc.array(fc.constantFrom("unchanged", "read", "unread", "unlisted"), { minLength: 6, maxLength: 6 });
    const property = fc.asyncProperty(
      fates,
      fc.constantFrom("", "Adds left-pad. #1"),
      fc.boolean(),
      async (fate, body, denied) => {
        const having = (...kinds) => edits.filter((_, index) => kinds.includes(fate[index]));
        const common = { metadata: described(body), checks: checked([{ name: "test", outcome: "passed" }]) };
        const whole = await evaluateSignals(
          inputOf({ ...common, ...treesOf(having("read", "unread", "unlisted")) }),
          {},
        );
        const arrived = [...having("read"), ...having("unread").map(([path, before]) => [path, before, UNREAD])];
        const losses = {
          ...(fate.includes("unlisted") && { incomplete: "The list was cut." }),
          ...(denied && { metadata: DENIED }),
        };
        for (const signal of await evaluateSignals(inputOf({ ...common, ...treesOf(arrived), ...losses }), {})) {
          const truth = outcomeOf(whole.find(({ id }) => id === signal.id));
          const allowed = { high: ["high"], medium: ["high", "medium"], clear: ["clear"], inconclusive: [truth] };
          assert.ok(
            allowed[outcomeOf(signal)].includes(truth),
            `${signal.id}: ${outcomeOf(signal)}, in truth ${truth}`,
          );
          assert.equal(Boolean(signal.caveat && signal.question), signal.state === "attention");
          if (signal.state === "inconclusive") assert.notDeepEqual(signal.unread, []);
        }
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

describe("confidenceOf", () => {
  for (const [name, scenario, expected] of [
    ["everything read", {}, "full"],
    ["unreadable checks", { checks: DENIED }, "full"],
    ["a binary file and an unread lockfile", { after: { "a.png": { kind: "binary" }, "yarn.lock": UNREAD } }, "full"],
    ["an unread source file", { after: { "a.ts": UNREAD } }, "partial"],
    ["a file over a limit", { after: { "a.ts": { ...UNREAD, overLimit: true } } }, "limited"],
    ["an incomplete list", { incomplete: "The list was cut." }, "limited"],
    [
      "fewer files than the pull request counts",
      { metadata: described("", { pullRequest: { changedFiles: 2 } }) },
      "limited",
    ],
    ["unreadable files", { files: DENIED }, "limited"],
  ]) {
    it(`is ${expected} with ${name}`, () => {
      const { files, metadata } = inputOf(scenario);
      assert.equal(confidenceOf(files, metadata).level, expected);
    });
  }
});
