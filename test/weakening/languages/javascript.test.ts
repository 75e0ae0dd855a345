import {
  ALL_CHECKS_LOST,
  CANNOT_FAIL,
  cases,
  CHECK_LOST,
  FOCUSED,
  indented,
  MAY_BE_LOST,
  NEW_EXPECTATION,
  NOT_JUDGED,
  RELAXED,
  REMOVED,
  RETRIED,
  SKIPPED,
  SOMETIMES_SKIPPED,
  SWALLOWED,
  WIDENED,
} from "../support";

const PATH = "test/cart.test.ts";
const file = (text) => `${text}\n`;
const test = (head = "it", options = "") => `${head}("adds", ${options}() => {\n  expect(add(1, 2)).toBe(3);\n});`;
const other = `it("parses", () => {\n  expect(parse("x")).toEqual({ name: "x" });\n});`;
const suite = (body, head = "describe") => `${head}("cart", () => {\n${indented(body, 2)}\n});`;
const inTest = (body) => `it("works", async function (t) {\n  const cart = await load();\n${indented(body, 2)}\n});\n`;
const TOTAL = "expect(cart.total).toBe(3);";
const OWNER = 'expect(cart.owner).toBe("guest");';

describe("JavaScript and TypeScript", () => {
  describe("declarations", () => {
    const heads = (expected, ...all) => all.map((head) => [head, test(), test(head), expected]);
    cases(PATH, file, [
      ...heads(
        SKIPPED,
        "it.skip",
        "xit",
        "xtest",
        "test.todo",
        "test.fixme",
        "test.concurrent.skip",
        'it["skip"]',
        "it.skipIf(true)",
        "t.skip",
      ),
      ...heads(
        SOMETIMES_SKIPPED,
        "it.skipIf(isWindows)",
        "test.runIf(hasDocker)",
        "(process.env.CI ? it.skip : it)",
        "itIfLinux",
      ),
      ...heads(FOCUSED, "it.only", "fit", "test.serial.only"),
      ...heads(SWALLOWED, "it.failing", "test.fails", "test.fail"),
      ["a skip option", test(), test("it", "{ skip: true }, "), SKIPPED],
      ["a conditional skip option", test(), test("it", "{ skip: isWindows }, "), SOMETIMES_SKIPPED],
      ["a skip option that is off", test(), test("it", "{ skip: false, timeout: 5 }, ")],
      ["a focus option", test(), test("it", "{ only: true }, "), FOCUSED],
      ["a retry option", test(), test("it", "{ retry: 2 }, "), RETRIED],
      ["fewer retries", test("it", "{ retry: 3 }, "), test("it", "{ retry: 2 }, ")],
      ["a title left without its body", test(), 'it("adds");', SKIPPED],
      ["a skipped suite, once", suite(`${test()}\n${other}`), suite(`${test()}\n${other}`, "describe.skip"), SKIPPED],
      ["a focused suite, once", suite(`${test()}\n${other}`), suite(`${test()}\n${other}`, "fdescribe"), FOCUSED],
      [
        "a suite's skip narrowed to one test",
        suite(`${test()}\n${other}`, "xdescribe"),
        suite(`${test("xit")}\n${other}`),
      ],
      ["a return at the top of a suite", suite(test()), suite(`return;\n${test()}`), SKIPPED],
      ["a condition around a test", test(), `if (!isWindows) {\n${indented(test(), 2)}\n}`, SOMETIMES_SKIPPED],
      [
        "a condition respelled as an alias",
        `if (!isMac) {\n${test()}\n}`,
        `const maybe = isMac ? it.skip : it;\n${test("maybe")}`,
      ],
      ["an alias that skips", test(), `const maybe = onCi ? it.skip : it;\n${test("maybe")}`, SOMETIMES_SKIPPED],
      ["a hook that skips", suite(test()), suite(`before(function () {\n  this.skip();\n});\n${test()}`), SKIPPED],
      ["retries for a file", test(), `jest.retryTimes(3);\n${test()}`, RETRIED],
      [
        "retries for a Playwright suite",
        suite(test()),
        suite(`test.describe.configure({ retries: 2 });\n${test()}`),
        RETRIED,
      ],
      ["a block comment around a test", `${test()}\n${other}`, `/*\n${test()}\n*/\n${other}`, SKIPPED],
      ["line comments on a test", `${test()}\n${other}`, `${test().replace(/^/gm, "// ")}\n${other}`, SKIPPED],
      ["a new test born skipped", other, `${other}\n${test("it.skip")}`, "test-skipped low"],
      [
        "a test in a shared function",
        `export function shared() {\n${test()}\n}`,
        `export function shared() {\n${test("it.skip")}\n}`,
        SKIPPED,
      ],
      ["the first test removed", suite(`${test()}\n${other}`), suite(other), REMOVED],
      ["the last test removed", suite(`${other}\n${test()}`), suite(other), REMOVED],
      ["a suite emptied", suite(test()), suite(""), REMOVED],
      ["a suite removed, once", `${suite(`${test()}\n${other}`)}\nsetUp();`, "setUp();", REMOVED],
      ["a project's own way to declare a test", test(), test("slowly").replace("adds", "adds up"), NOT_JUDGED],
      ["shared tests dropped", `storageTests(Cart);\n${other}`, other, REMOVED],
      ["a table emptied", test("it.each([1])"), test("it.each([])"), SKIPPED],
      ["a copy of a test removed", `${test()}\n${test().replace("adds", "sums")}`, test()],
      ["a test in each branch of a condition", test(), `if (isNew) {\n${test()}\n} else {\n${test()}\n}`],
      [
        "a test skipped in one branch",
        test(),
        `if (isNew) {\n${test()}\n} else {\n${test("it.skip")}\n}`,
        SOMETIMES_SKIPPED,
        "test-skipped low",
      ],
      ["a skipped test removed", `${test("it.skip")}\n${other}`, other],
      ["a commented-out test removed", `/*\n${test()}\n*/\n${other}`, other],
    ]);
  });

  describe("tables", () => {
    const table = (rows) =>
      `it.each([\n${rows.map((row) => `  ${row},\n`).join("")}])("adds %s", (a, b, sum) => {\n  expect(add(a, b)).toBe(sum);\n});`;
    const tagged = (rows) =>
      `it.each\`\n  a | sum\n${rows.map((row) => `  ${row}\n`).join("")}\`("adds $a", ({ a, sum }) => {\n  expect(add(a)).toBe(sum);\n});`;
    const looped = (rows) =>
      `const sums = [\n${rows.join(",\n")},\n];\nfor (const [a, b, sum] of sums) {\n  it(\`adds \${a}\`, () => expect(add(a, b)).toBe(sum));\n}`;
    const rows = ["[1, 2, 3]", "[10, 20, 30]", "[7, 8, 15]"];
    const single = (a, b) => `it("adds ${a}", () => {\n  expect(add(${a}, ${b})).toBe(${a + b});\n});`;
    cases(PATH, file, [
      ["a row dropped", table(rows), table(rows.slice(1)), REMOVED],
      ["a row dropped from a tagged table", tagged(["${1} | ${2}", "${5} | ${6}"]), tagged(["${1} | ${2}"]), REMOVED],
      ["a row dropped from a constant", looped(rows), looped(rows.slice(0, 2)), REMOVED],
      ["a row edited", table(rows), table(["[2, 2, 4]", ...rows.slice(1)]), NEW_EXPECTATION],
      ["tests become rows", [single(1, 2), single(10, 20), single(7, 8)].join("\n"), table(rows)],
      ["rows become tests", table(rows), [single(1, 2), single(10, 20), single(7, 8)].join("\n")],
    ]);
  });

  describe("bodies", () => {
    cases(PATH, inTest, [
      ["this.skip()", TOTAL, `this.skip();\n${TOTAL}`, SKIPPED],
      ["a skip under a condition", TOTAL, `if (isWindows) {\n  t.skip("flaky");\n}\n${TOTAL}`, SOMETIMES_SKIPPED],
      ["Playwright's conditional skip", TOTAL, `test.skip(isWebkit, "flaky");\n${TOTAL}`, SOMETIMES_SKIPPED],
      ["Jasmine's pending", TOTAL, `pending("later");\n${TOTAL}`, SKIPPED],
      ["an early return", TOTAL, `return;\n${TOTAL}`, SKIPPED],
      ["an early pass", TOTAL, `if (isMac) {\n  t.pass();\n  return;\n}\n${TOTAL}`, SOMETIMES_SKIPPED],
      ["a return between checks", `${TOTAL}\n${OWNER}`, `${TOTAL}\nreturn;\n${OWNER}`, CHECK_LOST],
      ["a condition around every check", TOTAL, `if (cart) {\n  ${TOTAL}\n}`, SOMETIMES_SKIPPED],
      ["a condition around one check", `${TOTAL}\n${OWNER}`, `${TOTAL}\nif (!onCi) {\n  ${OWNER}\n}`, CHECK_LOST],
      [
        "a guard that narrows a type",
        `expect(cart).toBeDefined();\n${TOTAL}`,
        `expect(cart).toBeDefined();\nif (!cart) return;\n${TOTAL}`,
      ],
      ["skip as a word and as a method", TOTAL, `log("it.skip(");\ncart.items.skip(1);\n${TOTAL}`],
      ["a check removed", `${TOTAL}\n${OWNER}`, TOTAL, CHECK_LOST],
      ["the last check removed", TOTAL, "", ALL_CHECKS_LOST],
      [
        "a check commented out and another added",
        `${TOTAL}\n${OWNER}`,
        `${TOTAL}\n// ${OWNER}\nexpect(ready).toBe(1);`,
        CHECK_LOST,
      ],
      ["checks folded into one", `${TOTAL}\n${OWNER}`, 'expect(cart).toEqual({ total: 3, owner: "guest" });'],
      ["a check that another implies", `expect(cart).toBeDefined();\n${TOTAL}`, TOTAL],
      ["a caught failure", TOTAL, `try {\n  ${TOTAL}\n} catch (error) {\n  console.log(error);\n}`, SWALLOWED],
      [
        "a caught rejection",
        `await save().then(() => {\n  ${TOTAL}\n});`,
        `await save().then(() => {\n  ${TOTAL}\n}).catch(() => {});`,
        SWALLOWED,
      ],
      ["catch and rethrow", TOTAL, `try {\n  ${TOTAL}\n} catch (error) {\n  reset();\n  throw error;\n}`],
      ["a failure handed to done", TOTAL, `try {\n  ${TOTAL}\n} catch (error) {\n  done(error);\n}`],
      ["a return from finally", TOTAL, `try {\n  ${TOTAL}\n} finally {\n  return;\n}`, SWALLOWED],
      ["a check only logged", "assert(cart.total === 3);", 'if (cart.total !== 3) console.warn("off");', SWALLOWED],
      ["a lost await", "await expect(pay()).resolves.toBe(3);", "expect(pay()).resolves.toBe(3);", SWALLOWED],
      ["a check behind &&", TOTAL, `cart && ${TOTAL}`, SOMETIMES_SKIPPED],
      ["a check in a retrying callback", TOTAL, `await retry(3, () => {\n  ${TOTAL}\n});`, RETRIED],
      ["the only step caught", "await save(cart);", "try {\n  await save(cart);\n} catch {}", SWALLOWED],
      [
        "a value traded for another's presence",
        `${TOTAL}\n${OWNER}`,
        `${TOTAL}\nexpect(cart.id).toBeDefined();`,
        CHECK_LOST,
      ],
      ["a doubled check made single", `${TOTAL}\n${TOTAL}`, TOTAL],
      ["an error handed to done before the checks", TOTAL, `if (err) return done(err);\n${TOTAL}`],
      [
        "a check moved from a handler to the response",
        'app.use((req) => expect(req.xhr).toBe(true));\nrequest(app).get("/").expect(200, done);',
        'app.use(echo);\nrequest(app).get("/").expect(200, "true", done);',
        MAY_BE_LOST,
        NEW_EXPECTATION,
      ],
      [
        "a tripwire that becomes a throw",
        `on("x", () => assert(false));\n${TOTAL}`,
        `on("x", () => {\n  throw new Error();\n});\n${TOTAL}`,
      ],
      ["retries in a test", TOTAL, `this.retries(2);\n${TOTAL}`, RETRIED],
    ]);
  });

  describe("assertions", () => {
    const changes = (expected, table) =>
      table.map(([before, after]) => [`${before} → ${after}`, `${before};`, `${after};`, ...expected]);
    cases(PATH, inTest, [
      ...changes(
        [RELAXED],
        [
          ["expect(cart).toEqual({ a: 1 })", "expect(cart).toMatchObject({ a: 1 })"],
          ["expect(cart).toEqual({ a: 1 })", "expect(cart).toEqual(expect.objectContaining({ a: 1 }))"],
          ["expect(cart).toEqual({ a: 1, b: 2 })", "expect(cart).toEqual({ a: 1, b: expect.any(Number) })"],
          ["expect(cart).toMatchObject({ a: 1, b: 2 })", "expect(cart).toMatchObject({ a: 1 })"],
          ["expect(cart.total).toBe(3)", "expect(cart.total).toBeGreaterThan(0)"],
          ["expect(cart.total).toBe(3)", "expect(cart.total).toBeCloseTo(3)"],
          ["expect(cart.total).toBe(3)", "expect(cart).toBeDefined()"],
          ["expect(cart.total).toBe(3)", 'expect(typeof cart.total).toBe("number")'],
          ["expect(cart.total).toBe(3)", "expect([3, 4]).toContain(cart.total)"],
          ["expect(cart).toEqual({ a: 1, b: 2, c: 3 })", "expect(cart.a).toEqual(1)"],
          ["expect(cart.items).toEqual([1, 2])", "expect(cart.items.sort()).toEqual([1, 2])"],
          ["expect(cart.paid).toBe(true)", "expect(cart.paid).toBeTruthy()"],
          ["expect(cart.items).toEqual([1, 2])", "expect(cart.items).toHaveLength(2)"],
          ["expect(cart.items).toHaveLength(2)", "expect(cart.items.length).toBeGreaterThan(0)"],
          ['expect(cart.note).toContain("out of stock")', 'expect(cart.note).toContain("stock")'],
          ["expect(save).toHaveBeenCalledWith(1)", "expect(save).toHaveBeenCalled()"],
          ["expect(() => pay()).toThrow(RangeError)", "expect(() => pay()).toThrow()"],
          ['await expect(pay()).rejects.toThrow("empty")', "await expect(pay()).rejects.toThrow()"],
          ["expect(cart.total).to.equal(3)", "expect(cart.total).to.be.ok"],
          ["cart.total.should.equal(3)", "cart.total.should.be.above(1)"],
          ["assert.strictEqual(cart.total, 3)", "assert.ok(cart.total)"],
          ["assert.throws(() => pay(), /empty/)", "assert.throws(() => pay())"],
          ['t.is(cart.code, "A")', 't.true(cart.code === "A" || cart.code === "B")'],
          ['await t.throwsAsync(pay(), { message: "empty" })', "await t.throwsAsync(pay())"],
          ["t.same(cart, { a: 1 })", "t.has(cart, { a: 1 })"],
          ['cy.get("li").should("have.length", 2)', 'cy.get("li").should("exist")'],
          [
            'await expect(page.locator("h1")).toHaveText("Cart")',
            'await expect(page.locator("h1")).toContainText("Cart")',
          ],
        ],
      ),
      ...changes(
        [CANNOT_FAIL],
        [
          ["expect(cart.total).toBe(3)", "expect(true).toBe(true)"],
          ["expect(cart.total).toBe(3)", "expect(cart.total).toBe(cart.total)"],
          ["expect(cart.total).toBe(3)", "expect(cart.total)"],
          ["assert(cart.total === 3)", "assert(cart.total === 3 || true)"],
          ["expect(cart.items).toHaveLength(2)", "expect(cart.items.length).toBeGreaterThanOrEqual(0)"],
        ],
      ),
      ...changes(
        [WIDENED],
        [
          ["expect(cart.total).toBeCloseTo(3, 5)", "expect(cart.total).toBeCloseTo(3)"],
          ["expect(cart.total).to.be.closeTo(3, 0.1)", "expect(cart.total).to.be.closeTo(3, 0.5)"],
          ["expect(cart.total).to.be.within(2, 4)", "expect(cart.total).to.be.within(1, 4)"],
          ["t.true(elapsed < 100)", "t.true(elapsed < 200)"],
          ["assert(Math.abs(cart.total - 3) < 1e-9)", "assert(Math.abs(cart.total - 3) < 1e-3)"],
          [
            "const slack = 5;\nassert(elapsed < wait + slack)",
            "const slack = onCi ? 50 : 5;\nassert(elapsed < wait + slack)",
          ],
          ['compareImage(cart, "cart.png", 0.1)', 'compareImage(cart, "cart.png", 0.4)'],
        ],
      ),
      ...changes([NEW_EXPECTATION], [["expect(cart.total).toBe(3)", "expect(cart.total).toBe(4)"]]),
      ...changes(
        [],
        [
          ["expect(cart.total).toBeTruthy()", "expect(cart.total).toBe(3)"],
          ["assert.equal(cart.total, 3)", "expect(cart.total).toBe(3)"],
          ["t.same(cart, { a: 1 })", "plan.deepEqual(cart, { a: 1 })"],
          ["t.is(cart.paid, true)", "t.true(cart.paid)"],
          ["expect(cart.items.length).toBe(2)", "expect(cart.items).toHaveLength(2)"],
          ['assert(cart.note.includes("a"))', 'expect(cart.note).toContain("a")'],

          ["expect(cart.total).toBeGreaterThanOrEqual(1)", "expect(cart.total).toBeGreaterThan(0)"],
          ["expect(cart.total).toBe(3)", "const { total } = cart;\nexpect(total).toBe(3)"],
          [
            'try {\n  await pay();\n  t.fail();\n} catch (error) {\n  t.is(error.message, "empty");\n}',
            'await t.throwsAsync(pay(), { message: "empty" })',
          ],
        ],
      ),
      ...changes(
        [NEW_EXPECTATION],
        [
          ["expect(cart.owner).toBeNull()", "expect(cart.owner).not.toBeNull()"],
          ["expect(cart.total).to.be.within(2, 4)", "expect(cart.total).to.be.within(12, 14)"],
        ],
      ),
      ...changes([NOT_JUDGED], [["expect(cart.total).toBe(3)", "expect(cart.total).toBeMoney(3)"]]),
    ]);
  });

  describe("helpers", () => {
    const helper = (body) => `function expectSound(order) {\n${indented(body.replaceAll("cart", "order"), 2)}\n}\n`;
    const user = inTest("expectSound(cart);");
    cases(PATH, file, [
      ["checks extracted", inTest(`${TOTAL}\n${OWNER}`), helper(`${TOTAL}\n${OWNER}`) + user],
      ["checks inlined", helper(`${TOTAL}\n${OWNER}`) + user, inTest(`${TOTAL}\n${OWNER}`)],
      ["a check dropped on the way", inTest(`${TOTAL}\n${OWNER}`), helper(TOTAL) + user, CHECK_LOST],
      ["a helper that checks less", helper(`${TOTAL}\n${OWNER}`) + user, helper(TOTAL) + user, CHECK_LOST],
      [
        "a call to a helper dropped",
        helper(OWNER) + inTest(`${TOTAL}\nexpectSound(cart);`),
        helper(OWNER) + inTest(TOTAL),
        CHECK_LOST,
      ],
      [
        "a tolerance in a constant",
        ...["0.01", "0.5"].map((gap) => `const GAP = ${gap};\n${inTest("assert.closeTo(cart.total, 3, GAP);")}`),
        WIDENED,
      ],
    ]);
  });
});
