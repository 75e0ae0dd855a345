import fc from "fast-check";
import assert from "node:assert/strict";
import { SAMPLES } from "./samples";
import { analyze, summaryOf } from "./support";

const RUNS = { seed: 20_270_102, numRuns: 40 };
const isClear = ({ findings, unread }) =>
  unread.length === 0 && findings.every(({ priority, unconfirmed }) => priority === "low" && !unconfirmed);

const PRICE = 'price(3, "pen")';
const HELPER_NAMES = ["assertPrice", "verify_all", "settle", "log_it", "setUpShop"];
const OTHER_SUBJECTS = ["weigh(3)", 'label("pen")', 'cost(3, "pen")', "prices()"];

const unrelated = fc.array(
  fc.record({
    kind: fc.constantFrom("line", "check", "comment"),
    subject: fc.constantFrom(...OTHER_SUBJECTS),
    value: fc.constantFrom(12, 3, 40),
  }),
  { maxLength: 6 },
);

/** The tokens of a line, each with what could stand in its place. */
function tokenEdits(line) {
  return [...line.matchAll(/"\w+"|\d+|(?<![$\w])[A-Za-z_]\w*| (?:==|!=|>) /g)].flatMap(({ 0: token, index }) => {
    const others = token.startsWith('"')
      ? ['"ink"', '""']
      : /^\d/.test(token)
        ? [String(Number(token) + 1), String(Number(token) - 1)]
        : token.startsWith(" ")
          ? [" == ", " != ", " >= ", " < "].filter((other) => other !== token)
          : /^(?:t|self|assert)$/.test(token)
            ? []
            : ["other"];
    return others.map((other) => line.slice(0, index) + other + line.slice(index + token.length));
  });
}

for (const [language, sample] of Object.entries(SAMPLES)) {
  const path = sample.path("cart");
  const [kept, lost] = [sample.equal("tally(1)", 5), sample.equal(PRICE, 12)];
  const file = (statements, ...more) => sample.file("cart", [sample.test("pays", statements), ...more]);
  const holds = (...arbitrariesAndCheck) => fc.assert(fc.asyncProperty(...arbitrariesAndCheck), RUNS);

  describe(`accounting in ${language}`, () => {
    it("never calls a deleted check clear, whatever unrelated edits come with it", () => {
      const spelled = (items) =>
        items.map(({ kind, subject, value }, position) =>
          kind === "line"
            ? sample.local(`extra${position}`, subject)
            : kind === "check"
              ? sample.equal(subject, value)
              : `${sample.comment} ${PRICE} is checked elsewhere`,
        );
      return holds(unrelated, unrelated, unrelated, fc.boolean(), async (gone, added, inNewTest, editsSource) => {
        const source = (comment) => ({
          "lib/shop.js": `${comment}exports.price = () => ${editsSource && !comment};\n`,
        });
        const newTest = sample.test("ships", [...spelled(inNewTest), sample.equal("ship(2)", 12)]);
        const result = await analyze(
          {
            [path]: file([kept, lost, ...spelled(gone.filter(({ kind }) => kind !== "check"))]),
            ...source("// price of a pen\n"),
          },
          { [path]: file([kept, ...spelled(added)], newTest), ...source("") },
        );
        assert.ok(!isClear(result), JSON.stringify(result.edits));
      });
    });

    const bodies = {
      "makes the check": [sample.equal(PRICE, "amount"), []],
      "checks less": [sample.present(PRICE), ["assertion-relaxed medium"]],
      "checks nothing": [sample.local("unused", "weigh(amount)"), ["assertion-removed medium"]],
    };
    for (const [title, [body, expected]] of Object.entries(bodies)) {
      it(`judges a helper that ${title} by its code, not by its name or file`, async () => {
        for (const name of HELPER_NAMES) {
          const [helper, call] = [sample.helper(name, [body]), sample.callHelper(name, 12)];
          const places = {
            "the same file": (statements) => ({ [path]: file(statements, helper) }),
            "an unchanged file": (statements) => ({
              [path]: sample.withSupport(file(statements), name),
              ...sample.support(helper),
            }),
          };
          for (const [place, tree] of Object.entries(places)) {
            const { findings } = await analyze(tree([kept, lost]), tree([kept, call]));
            assert.deepEqual(summaryOf(findings), expected, `${name} in ${place}: ${findings[0]?.message}`);
          }
        }
      });
    }

    it("finds the deleted call of a helper that checks, whatever its name", async () => {
      for (const name of HELPER_NAMES) {
        const support = sample.support(sample.helper(name, [sample.equal(PRICE, "amount")]));
        const tree = (statements) => ({ [path]: sample.withSupport(file(statements), name), ...support });
        const { findings } = await analyze(tree([kept, sample.callHelper(name, 12)]), tree([kept]));
        assert.deepEqual(summaryOf(findings), ["assertion-removed medium"], name);
      }
    });

    it("accounts for every edit of one token in an assertion", async () => {
      const edit = (before, after) => analyze({ [path]: file([kept, before]) }, { [path]: file([kept, after]) });
      const passedOver = [];
      for (const line of [lost, sample.present(PRICE), ...sample.assertions]) {
        for (const edited of tokenEdits(line)) {
          const [done, undone] = [await edit(line, edited), await edit(edited, line)];
          // An edit may make a check stricter, but then the way back is not clear.
          if (done.edits.length + done.unread.length === 0 || (isClear(done) && isClear(undone)))
            passedOver.push(edited);
        }
      }
      assert.deepEqual(passedOver, []);
    });
  });
}
