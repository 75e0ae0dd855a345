import assert from "node:assert/strict";
import { sample as csharp } from "../weakening/samples/csharp";
import { sample as go } from "../weakening/samples/go";
import { sample as java } from "../weakening/samples/java";
import { sample as javascript } from "../weakening/samples/javascript";
import { sample as php } from "../weakening/samples/php";
import { sample as python } from "../weakening/samples/python";
import { sample as ruby } from "../weakening/samples/ruby";
import { sample as rust } from "../weakening/samples/rust";
import { analyze, RELAXED, summaryOf } from "../weakening/support";

// Reading each link twice would never end.
const LINKS = 60;
const SUBJECTS = {
  indexes: `load()${"[0]".repeat(LINKS)}`,
  methods: `load()${".next()".repeat(LINKS)}`,
  arguments: `${"wrap(".repeat(LINKS)}1${")".repeat(LINKS)}`,
  brackets: `${"(".repeat(LINKS)}load()${")".repeat(LINKS)}`,
  sums: `total(load()${" + load()".repeat(LINKS)})`,
};

describe("a long chain in an assertion", () => {
  for (const [language, sample] of Object.entries({ csharp, go, java, javascript, php, python, ruby, rust })) {
    for (const [kind, subject] of Object.entries(SUBJECTS)) {
      it(`of ${kind} is read in ${language}`, async () => {
        const side = (check) => ({ [sample.path("Cart")]: sample.file("Cart", [sample.test("adds", [check])]) });
        const { findings, unread } = await analyze(side(sample.equal(subject, 3)), side(sample.present(subject)));
        assert.deepEqual([summaryOf(findings), unread], [[RELAXED], []]);
      });
    }
  }
});
