import assert from "node:assert/strict";
import {
  ALL_CHECKS_LOST,
  analyze,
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
  summaryOf,
  SWALLOWED,
  textAt,
  WIDENED,
} from "../support";
import { changes } from "./rows";

const PATH = "shop/cart_test.go";
const file = (text) => `package shop\n\n${text}\n`;
const func = (head, body) => `func ${head} {\n${indented(body, 2)}\n}`;
const test = (body, name = "TestCart") => func(`${name}(t *testing.T)`, body);
const inTest = (body) => file(test(`cart, err := load()\n${body}`));
const unless = (condition, action = 't.Fatal("wrong")') => `if ${condition} {\n  ${action}\n}`;
const TOTAL = "assert.Equal(t, 3, cart.Total)";
const OWNER = 'assert.Equal(t, "guest", cart.Owner)';
const OTHER = test('require.Len(t, parse("x y"), 2)', "TestParse");

describe("Go", () => {
  describe("declarations", () => {
    const table = (...rows) =>
      test(
        `cases := []struct{ in, want int }{\n${rows.map((row) => `  ${row},\n`).join("")}}\nfor _, tc := range cases {\n  tc := tc\n  t.Run(tc.name, func(t *testing.T) {\n    assert.Equal(t, tc.want, double(tc.in))\n  })\n}`,
      );
    const switched = (...rows) => table(...rows).replace("tc := tc", unless("tc.skip", "t.Skip()"));
    const sub = (name, body) => `t.Run("${name}", func(t *testing.T) {\n${indented(body, 2)}\n})`;
    const method = (name, body) => func(`(s *CartSuite) ${name}()`, body);
    const example = (ending) => func("ExampleCart()", `fmt.Println(total())${ending}`);
    const helper = func("needsDocker(t *testing.T)", unless("!hasDocker()", "t.Skip()"));
    const main = (body) => `${func("TestMain(m *testing.M)", `${body}os.Exit(m.Run())`)}\n${OTHER}`;
    cases(PATH, file, [
      ["a removed test", `${test(TOTAL)}\n\n${OTHER}`, OTHER, REMOVED],
      [
        "a loop that passes if one attempt does",
        test(`cart := load()\n${TOTAL}`),
        test(`for i := 0; i < 9; i++ {\ncart := load()\n${unless("cart.Total == 3", "return")}\n}\nt.Error("never")`),
        RETRIED,
      ],
      ["a renamed test", test(TOTAL), test(TOTAL, "TestBasket")],
      ["a test that loses its prefix", test(TOTAL), test(TOTAL, "xTestCart"), SKIPPED],
      ["a name that go test passes over", test(TOTAL), test(TOTAL, "Testcart"), SKIPPED],
      ["a removed benchmark", `${func("BenchmarkCart(b *testing.B)", TOTAL)}\n${OTHER}`, OTHER],
      ["a dropped row", table("{1, 2}", "{5, 10}"), table("{1, 2}"), REMOVED],
      [
        "a row that sets skip",
        switched("{in: 1}", "{in: 5}"),
        switched("{in: 1}", "{in: 5, skip: true}"),
        SOMETIMES_SKIPPED,
      ],
      ["a new row that sets skip", switched("{in: 1}"), switched("{in: 1}", "{in: 5, skip: true}")],
      ["a subtest with no name", table("{1, 2}"), table("{1, 2}").replace("tc.name", '""')],
      ["a switch that no row sets", table("{in: 1}"), switched("{in: 1}")],
      ["a benchmark's helper", func("open(b *testing.B)", `${TOTAL}\n${OWNER}`), func("open(b *testing.B)", TOTAL)],
      ["an added row", table("{1, 2}"), table("{1, 2}", "{5, 10}")],
      [
        "checks turned into a table",
        test("assert.Equal(t, 2, double(1))\nassert.Equal(t, 10, double(5))"),
        table("{1, 2}", "{5, 10}"),
      ],
      [
        "a test that became a row",
        `${table('{"a b", 2}')}\n${test(`reader := open("x y z")\nwords := reader.Scan()\n${unless("words.Size() != 3")}`, "TestScan")}`,
        table('{"a b", 2}', '{"x y z", 3}'),
        "test-removed unconfirmed",
      ],
      ["a removed subtest", test(`${sub("a", TOTAL)}\n${sub("b", OWNER)}`), test(sub("a", TOTAL)), REMOVED],
      ["a skipped subtest", test(sub("a", TOTAL)), test(sub("a", `t.Skip()\n${TOTAL}`)), SKIPPED],
      ["checks split into subtests", test(`${TOTAL}\n${OWNER}`), test(`${sub("a", TOTAL)}\n${sub("b", OWNER)}`)],
      [
        "a suite's method",
        method("TestCart", "s.Equal(3, total())"),
        method("TestCart", "s.T().Skip()\ns.Equal(3, total())"),
        SKIPPED,
      ],
      [
        "a suite's assertion",
        method("TestCart", "s.Require().Equal(3, total())"),
        method("TestCart", "s.NotZero(total())"),
        RELAXED,
      ],
      ["an example without its output", example("\n// Output: 3"), example(""), REMOVED],
      [
        "a helper that skips",
        `${helper}\n${test(TOTAL)}`,
        `${helper}\n${test(`needsDocker(t)\n${TOTAL}`)}`,
        SOMETIMES_SKIPPED,
      ],
      ["a TestMain that leaves early", main(""), main(`${unless("onCI()", "os.Exit(0)")}\n`), SOMETIMES_SKIPPED],
    ]);
  });

  describe("build constraints", () => {
    cases(PATH, (line) => `${line}${file(test(TOTAL))}`, [
      ["ignore", "", "//go:build ignore\n\n", SKIPPED],
      ["a tag", "", "//go:build integration\n\n", SOMETIMES_SKIPPED],
      ["the old spelling", "", "// +build !race\n\n", SOMETIMES_SKIPPED],
      ["a very old version", "", "//go:build go1.10\n\n"],
      ["a further term", "//go:build linux\n\n", "//go:build linux && !race\n\n", SOMETIMES_SKIPPED],
      ["a further platform", "//go:build linux\n\n", "//go:build linux || darwin\n\n"],
      [
        "the new spelling of the same",
        "// +build linux,!race\n\n",
        "//go:build linux && !race\n// +build linux,!race\n\n",
      ],
    ]);

    for (const [path, expected] of [
      ["shop/cart_linux_test.go", SOMETIMES_SKIPPED],
      ["shop/_cart_test.go", SKIPPED],
    ]) {
      it(`a rename to ${path}`, async () => {
        const { findings } = await analyze(
          { [PATH]: inTest(TOTAL) },
          { [path]: inTest(TOTAL) },
          { renames: { [path]: PATH } },
        );
        assert.deepEqual(summaryOf(findings), [expected]);
      });
    }
  });

  describe("bodies", () => {
    const before = (expected, ...all) => all.map((each) => [each, TOTAL, `${each}\n${TOTAL}`, ...expected]);
    const SET_UP = `${unless("isNew", unless("err != nil"))}\nrun(t, cart)`;
    const receive = (action) => `select {\ncase <-cart.Done:\ncase <-time.After(time.Second):\n  ${action}\n}`;
    cases(PATH, inTest, [
      ...before([SKIPPED], 't.Skip("later")', 't.Skipf("%d", 1)', "t.SkipNow()", "return"),
      ...before(
        [SOMETIMES_SKIPPED],
        unless("testing.Short()", "t.Skip()"),
        unless("onCI", "return"),
        unless("onCI", 't.Log("not here")\nreturn'),
        "testutil.SkipIfShort(t)",
        "requireDocker(t)",
        'skipSQLite(t, "it has no arrays")',
        "testutil.MaybeSkip(t, Slow)",
        'skip.If(t, onCI, "slow")',
        "server.SkipIfOld(t)",
        'SkipBeforeServerVersion(7, "no streams")',
        'requireServerVersion(t, "7")',
      ),
      ...before([], "reader.Skip(3)", 't.Log("skip")', "t.Parallel()", "requireStatus(t, 200)"),
      ...changes(
        [SOMETIMES_SKIPPED],
        [SET_UP, `${unless("offline", "t.Skip()")}\n${SET_UP}`],
        [unless("online", TOTAL), unless("online", `if isOld { t.Skip() }\n  ${TOTAL}`)],
      ),
      ...changes([CHECK_LOST], [`${TOTAL}\n${OWNER}`, TOTAL], [`${unless("cart.Size != 2")}\n${TOTAL}`, TOTAL]),
      ...changes(
        ["assertion-removed unconfirmed"],
        [`${unless('!strings.Contains(err.Error(), "22P02")')}\n${TOTAL}`, `mustBe(t, err, InvalidText)\n${TOTAL}`],
        [`assertDone(t, cart)\n${TOTAL}`, `receipt := assertDone(t, cart)\n${TOTAL}`],
      ),
      ...changes([CHECK_LOST], [`_, ok := cart.Items["tea"]\n${unless("!ok")}\n${TOTAL}`, TOTAL]),
      ...changes(
        [CHECK_LOST],
        [`${TOTAL}\n${unless("cart.Size != 2")}`, `${TOTAL}\n${unless('cart.Size != 2 && runtime.GOOS != "js"')}`],
      ),
      ...changes([ALL_CHECKS_LOST], [TOTAL, "_ = cart"]),
      ...changes([CANNOT_FAIL], [TOTAL, "assert.Equal(t, cart.Total, cart.Total)"]),
      ...changes(
        [SWALLOWED],
        [unless("cart.Total != 3"), unless("cart.Total != 3", 't.Logf("wrong")')],
        ["require.NoError(t, cart.Pay())", "_ = cart.Pay()"],
        [`sum, err := cart.Sum()\n${unless("err != nil")}`, "sum, _ := cart.Sum()"],
        [receive('t.Fatal("late")'), receive('t.Log("late")')],
        [receive('t.Error("late")\n  cancel()'), receive('t.Log("late")\n  cancel()')],
        [
          receive('t.Error("late")\n  require.NoError(t, stop())'),
          receive('t.Log("late")\n  require.NoError(t, stop())'),
        ],
      ),
      ...changes(
        [RELAXED],
        ["c.Assert(cart.Total, Equals, 3)", "c.Assert(cart.Total, Not(Equals), 0)"],
        ["qt.Assert(t, err, qt.ErrorIs, ErrEmpty)", "qt.Assert(t, err, qt.IsNotNil)"],
        [TOTAL, "assert.Positive(t, cart.Total)"],
        [unless("err != nil"), unless("!os.IsNotExist(err) && err != nil")],
        ["require.NoError(t, err)", unless("err != nil", "require.ErrorIs(t, err, io.EOF)")],
        ["require.NoError(t, err)", unless("!errors.Is(err, io.EOF)", "require.NoError(t, err)")],
        [unless("err != nil"), unless('err != nil && !strings.Contains(err.Error(), "closed")')],
        [unless('cart.Owner != "guest"'), unless('!strings.EqualFold(cart.Owner, "guest")')],
        ["assert.Equal(t, want, cart.Items)", "assert.EqualValues(t, want, cart.Items)"],
        [unless("err != nil"), unless("err != nil && !errors.Is(err, io.EOF)")],
        ["require.NoError(t, err)", unless("err != nil", unless("err != ErrClosed"))],
        [TOTAL, "assert.InDelta(t, 3, cart.Total, 0.5)"],
        [OWNER, 'assert.Contains(t, cart.Owner, "guest")'],
        [unless("cart.Total != 3"), unless("cart.Total < 3")],
        [unless("cart.Total != 3"), unless("cart.Total != 3 && cart.Total != 4")],
        ["require.ErrorIs(t, err, ErrEmpty)", "require.Error(t, err)"],
        [unless("!errors.Is(err, ErrEmpty)"), unless("err == nil")],
        ['assert.EqualError(t, err, "no cart")', 'assert.ErrorContains(t, err, "cart")'],
        ["assert.Equal(t, want, cart.Items)", "assert.ElementsMatch(t, want, cart.Items)"],
        ['assert.PanicsWithValue(t, "empty", pay)', "assert.Panics(t, pay)"],
      ),
      ...changes(
        [WIDENED],
        ["assert.InDelta(t, 3, cart.Total, 0.01)", "assert.InDelta(t, 3, cart.Total, 0.1)"],
        ["assert.InEpsilonf(t, 3, cart.Total, 0.01, `x`)", "assert.InEpsilonf(t, 3, cart.Total, 0.1, `x`)"],
        [unless("cart.Age < limit"), unless("cart.Age+5*time.Millisecond < limit")],
        [unless("cart.Age > limit"), unless("cart.Age > time.Duration(float64(limit)*1.5)")],
        [unless("!almostEqual(cart.Total, 3, 0.01)"), unless("!almostEqual(cart.Total, 3, 0.1)")],
        [unless("cart.Age > 50*time.Millisecond"), unless("cart.Age > time.Second")],
        [unless("math.Abs(cart.Total-3) > 1e-9"), unless("math.Abs(cart.Total-3) > 1e-3")],
      ),
      ...changes(
        [],
        [unless("cart.Total != 3"), TOTAL],
        [unless("cart.Total != 3"), unless("cart.Total != 3", 'errs <- fmt.Errorf("expected 3")')],
        [unless("cart.Total != 3"), unless("cart.Total != 3", 'errs <- fmt.Errorf("got %d", cart.Total)')],
        [unless("err != nil && !errors.Is(err, ErrEmpty)"), unless("err != nil", unless("!errors.Is(err, ErrEmpty)"))],
        [unless("!reflect.DeepEqual(cart, want)"), unless("!proto.Equal(cart, want)")],
        [unless('!strings.Contains(err.Error(), "cart")'), unless('!check.ErrorContains(err, "cart")')],

        [unless("cart.Total != 3"), `for range 5 {\n${unless("cart.Total == 3", "return")}\n}\nt.Fatal("wrong")`],
        [
          `go func() {\n${unless("err != ErrDone", "log.Fatal(err)")}\n}()`,
          `go func() {\n${unless("err != ErrDone", "panic(err)")}\n}()`,
        ],

        [unless("err != ErrDone"), unless("err != ErrDone", "errs <- err")],
        [
          `${unless("err != nil")}\n${TOTAL}`,
          `err = cart.Close()\n${unless("err == nil", 't.Log("closed")')}\n${TOTAL}`,
        ],

        [unless("err != nil"), unless('tc.failure == "" && err != nil')],

        [unless("got := cart.Total; got != 3"), TOTAL],
        [unless("!reflect.DeepEqual(cart, want)"), unless('diff := cmp.Diff(want, cart); diff != ""')],
        [unless("err != nil"), "require.NoError(t, err)"],
        [`require.True(t, ready())\n${TOTAL}`, unless("assert.True(t, ready())", TOTAL)],
        [unless(`!${TOTAL}`, "t.FailNow()"), TOTAL.replace("assert", "require")],
        [unless("len(cart.Items) != 2"), "require.Len(t, cart.Items, 2)"],
        ['assert.Contains(t, err.Error(), "cart")', 'assert.ErrorContains(t, err, "cart")'],
        [TOTAL, "is := assert.New(t)\nis.Equal(3, cart.Total)"],
        [TOTAL, "Expect(cart.Total).To(Equal(3))"],
        [TOTAL, 'switch cart.Total {\ncase 3:\ndefault:\n  t.Fatal("wrong")\n}'],
      ),
      ...changes([NOT_JUDGED], [`ok := assert.ObjectsAreEqual(3, cart.Total)\n${unless("!ok")}`, TOTAL]),
      ...changes(
        [MAY_BE_LOST],
        [unless("err != nil && !tc.fails"), unless('text != "" && !tc.fails')],
        ["c.Assert(err, IsNil)\nc.Check(cart.Total, Equals, 3)", TOTAL],
        [`reader, ok := cart.(io.Reader)\n${unless("!ok")}\n${TOTAL}`, TOTAL],
        [`util.Check(err)\n${TOTAL}`, TOTAL],
        [`expectOk(t, err)\n${TOTAL}`, TOTAL],
        [`assertNil(t, err)\n${TOTAL}`, TOTAL],
      ),
      ...changes(
        [NEW_EXPECTATION],
        [unless("err == nil || !os.IsExist(err)"), unless("err != nil")],
        [unless('err != nil && err.Error() != "closed"'), unless("err != nil && err.Error() != ErrClosed.Error()")],
      ),
      ...changes(
        [NOT_JUDGED],
        [
          unless("cart.Total != 3"),
          `poll(t, func() error {\n${unless("cart.Total != 3", 'return errors.New("want 3")')}\nreturn nil\n})`,
        ],
        [unless('err.Error() != "no cart"'), unless("!errors.As(err, &cause) || cause.Code != Empty")],
      ),
    ]);
  });

  describe("Ginkgo and Gomega", () => {
    const spec = ({ suite = "Describe", it = "It", more = "", body = "Expect(total()).To(Equal(3))" } = {}) =>
      `var _ = ${suite}("cart", func() {\n  ${it}("adds", ${more}func() {\n    ${body}\n  })\n})`;
    const specs = (expected, ...all) => all.map((each) => [JSON.stringify(each), spec(), spec(each), ...expected]);
    const table = (...entries) =>
      `var _ = DescribeTable("double", func(a, b int) {\n  Expect(double(a)).To(Equal(b))\n},\n${entries.map((each) => `  ${each},\n`).join("")})`;
    const [one, five] = ['Entry("one", 1, 2)', 'Entry("five", 5, 10)'];
    const near = (delta) => spec({ body: `Ω(total()).Should(BeNumerically("~", 3, ${delta}))` });
    cases(PATH, file, [
      ...specs(
        [SKIPPED],
        { it: "XIt" },
        { it: "ginkgo.PIt" },
        { suite: "PDescribe" },
        { more: "Pending, " },
        { body: 'Skip("later")\nExpect(total()).To(Equal(3))' },
      ),
      ...specs([SOMETIMES_SKIPPED], { more: 'Label("flaky"), ' }),
      ...specs([FOCUSED], { it: "FIt" }, { suite: "FContext" }, { more: "Focus, " }),
      ...specs([RETRIED], { more: "FlakeAttempts(3), " }),
      ...specs(
        [RELAXED],
        { body: "Expect(total()).NotTo(BeZero())" },
        { body: "Expect(total()).To(Or(Equal(3), Equal(4)))" },
      ),
      ...specs([CANNOT_FAIL], { body: "Expect(total())" }),
      ...specs([], { more: 'Label("fast"), ' }, { more: "MustPassRepeatedly(3), " }),
      ["a wider tolerance", near(0.1), near(1), WIDENED],
      ["a dropped entry", table(one, five), table(one), REMOVED],
      ["a pending entry", table(one, five), table(one, `P${five}`), SKIPPED],
    ]);
  });

  it("marks the skip itself", async () => {
    const after = inTest(`t.Skip("later")\n${TOTAL}`);
    const { findings } = await analyze({ [PATH]: inTest(TOTAL) }, { [PATH]: after });
    assert.equal(textAt(after, findings[0]), 't.Skip("later")');
  });
});
