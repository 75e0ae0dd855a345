import assert from "node:assert/strict";
import {
  ALL_CHECKS_LOST,
  analyze,
  CANNOT_FAIL,
  cases,
  CHECK_LOST,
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
  textAt,
  WIDENED,
} from "../support";
import { changes } from "./rows";

const PATH = "tests/CartTests.cs";
const block = (head, body) => `${head}\n{\n${indented(body, 4)}\n}`;
const file = (body, attribute = "") =>
  `${block("namespace Shop", block(`${attribute}public class CartTests`, body))}\n`;
const TOTAL = "Assert.Equal(3, cart.Total);";
const OWNER = 'Assert.Equal("guest", cart.Owner);';
const test = (attributes = "[Fact]", body = TOTAL) => block(`${attributes}\npublic async Task Adds()`, body);
const inTest = (body) => file(test("[Fact]", `var cart = await Load();\n${body}`));

describe("C#", () => {
  const withHelper = (action) =>
    file(`${block("void AssertPaid()", TOTAL)}\n${test("[Fact]", `Assert.Throws<Empty>(${action});`)}`);
  cases(PATH, withHelper, [["a lambda that becomes a method group", "() => AssertPaid()", "AssertPaid"]]);

  describe("attributes", () => {
    const instead = (expected, ...all) => changes(expected, ...all.map((each) => ["[Fact]", each]));
    cases(PATH, (attributes) => file(test(attributes), "[TestClass]\n"), [
      ...instead(
        [SKIPPED],
        '[Fact(Skip = "later")]',
        "[Fact(Explicit = true)]",
        '[Test]\n[Ignore("later")]',
        "[Test, Explicit]",
        "[TestMethod]\n[IgnoreAttribute]",
        "// [Fact]",
        "#if false\n[Fact]\n#endif",
      ),
      ...instead(
        [SOMETIMES_SKIPPED],
        "[SkippableFact(Features.Tls)]",
        '[Fact(Skip = "later", SkipUnless = nameof(IsOnline))]',
        '[Test]\n[Platform(Exclude = "Win")]',
        "[TestMethod]\n[OSCondition(OperatingSystems.Linux)]",
        "[WindowsOnlyFact]",
        "[FactSkipOnMono]",
        '[Fact]\n[MinimumServerVersion("7")]',
        '[Fact]\n[Trait("Category", "Flaky")]',
        "#if DEBUG\n[Fact]\n#endif",
        '#if NET48\n[Fact(Skip = "old")]\n#else\n[Fact]\n#endif',
      ),
      ...instead([], "[Theory]\n#if NET\n[InlineData(1)]\n[InlineData(2)]\n#endif"),
      ...instead([RETRIED], "[Test]\n[Retry(3)]", "[RetryFact]"),
      ...instead(
        [],
        "[Test]",
        "[SkippableFact]",
        "[Fact(Skip = null)]",
        '[Fact, Trait("Category", "Unit")]',
        "[Test, Repeat(3)]",
      ),
      ...changes(
        [REMOVED],
        ["[Theory]\n[InlineData(1, 2)]\n[InlineData(5, 10)]", "[Theory]\n[InlineData(1, 2)]"],
        ["[TestCase(1, 2)]\n[TestCase(5, 10)]", "[TestCase(5, 10)]"],
        ["[TestMethod]\n[DataRow(1, 2)]\n[DataRow(5, 10)]", "[TestMethod]\n[DataRow(1, 2)]"],
      ),
      ...changes(
        [SOMETIMES_SKIPPED],
        ["[TestCase(1, 2)]\n[TestCase(5, 10)]", '[TestCase(1, 2)]\n[TestCase(5, 10, Ignore = "later")]'],
      ),
      ...changes(
        [RELAXED],
        ["[TestMethod, ExpectedException(typeof(Empty))]", "[TestMethod, ExpectedException(typeof(Exception))]"],
      ),
    ]);
  });

  describe("classes", () => {
    const provided =
      (provider) =>
      (...rows) =>
        file(`${provider(rows)}\n${test("[Theory]\n[MemberData(nameof(Rows))]")}`);
    const providers = [
      provided((rows) => `public static object[][] Rows =>\n[\n${rows.map((row) => `    [${row}],\n`).join("")}];`),
      provided(
        (rows) =>
          `${block("public static TheoryData<int, int> Rows => new()", rows.map((row) => `{ ${row} },`).join("\n"))};`,
      ),
      provided((rows) =>
        block(
          "public static IEnumerable<object[]> Rows()",
          rows.map((row) => `yield return new object[] { ${row} };`).join("\n"),
        ),
      ),
    ];
    const hook = (body) => file(`${block("[SetUp]\npublic void Open()", `${body}Connect();`)}\n${test()}`);
    cases(PATH, (text) => text, [
      ["an ignored class", file(test()), file(test(), '[Ignore("later")]\n'), SKIPPED],
      ["a test behind a symbol", file(test()), file(`#if DEBUG\n${test()}\n#endif`), SOMETIMES_SKIPPED],
      ["a test that is compiled out", file(test()), file(`#if false\n${test()}\n#endif`), SKIPPED],
      ["a file behind a symbol", file(test()), `#if NET8_0\n${file(test())}#endif\n`, SOMETIMES_SKIPPED],
      [
        "a lost [TestClass]",
        file(test("[TestMethod]"), "[TestClass]\n"),
        file(test("[TestMethod]")),
        SOMETIMES_SKIPPED,
      ],
      ["a base class", file(test("[TestMethod]"), "[TestClass]\n"), file(test("[TestMethod]"), "abstract ")],
      [
        "a dropped fixture",
        file(test(), "[TestFixture(1)]\n[TestFixture(5)]\n"),
        file(test(), "[TestFixture(1)]\n"),
        REMOVED,
      ],
      [
        "an inherited test that is skipped",
        file(""),
        file(test('[Fact(Skip = "later")]').replace("async", "override")),
        SKIPPED,
      ],
      [
        "a result that the rows expect",
        file(test("[TestCaseSource(nameof(Rows))]")),
        file(test("[TestCaseSource(nameof(Rows))]", "return cart.Total;").replace("Task", "Task<int>")),
        NEW_EXPECTATION,
      ],
      ["a further symbol", file(`#if NET6\n${test()}\n#endif`), file(`#if NET6 || NET8\n${test()}\n#endif`)],
      ["a region", file(test()), file(`#region Sums\n${test()}\n#endregion`)],
      ["a file-scoped namespace", file(test()), `namespace Shop;\n${block("public class CartTests", test())}\n`],
      [
        "a skip in the constructor",
        file(test()),
        file(`${block("public CartTests()", "Assert.SkipUnless(online, Why);")}\n${test()}`),
        SOMETIMES_SKIPPED,
      ],
      ["an assumption in a hook", hook(""), hook("Assume.That(IsOnline);\n"), SOMETIMES_SKIPPED],
      ...providers.map((make, index) => [
        `a row dropped from provider ${index}`,
        make("1, 2", "5, 10"),
        make("1, 2"),
        REMOVED,
      ]),
    ]);
  });

  describe("in a file whose path says nothing of tests", () => {
    const OTHER = test("[Fact]", 'Assert.Empty(Parse(""));').replace("Adds", "Parses");
    cases("projects/Unit/Carts.cs", file, [
      ["a skip", test(), test('[Fact(Skip = "later")]'), SKIPPED],
      ["a removed test", `${OTHER}\n${test("[Fact]", "Assert.Equal(3, cart.GrandTotal);")}`, OTHER, REMOVED],
    ]);
  });

  describe("bodies", () => {
    const before = (expected, ...all) => all.map((each) => [each, TOTAL, `${each}\n${TOTAL}`, ...expected]);
    const AGE = "var age = Math.Abs((now - cart.Time).TotalMilliseconds);\nAssert.True(age < 5000);";
    const THROWS = "Assert.Throws<Empty>(() => cart.Pay());";
    cases(PATH, inTest, [
      ...before(
        [SKIPPED],
        'Assert.Skip("later");',
        "Assert.Ignore();",
        "Assert.Inconclusive();",
        "Assert.Pass();",
        'throw new SkipException("later");',
        "return;",
      ),
      ...before(
        [SOMETIMES_SKIPPED],
        'Assert.SkipWhen(onCi, "slow");',
        "Skip.IfNot(online);",
        "TestUtil.IgnoreOnBuildServer();",
        "Assume.That(port, Is.Positive);",
      ),
      ...before(
        [],
        "var rest = items.Skip(1).Take(2);",
        "await Flush(async: true);",
        'Run(@$"use ""{name}""");',
        "void Fill(params IEnumerable<int> sizes) { }",
        "Sample((ref size) => size);",
        "var first = cart is List<Pair<int, int>> list && list.Any();",
        'cart.Fill([], [item], ["]", ..more]);',
        "var size =\n#if NET\n    1;\n#else\n    2;\n#endif",
      ),
      ...changes(
        [CHECK_LOST],
        [`${TOTAL}\n${OWNER}`, TOTAL],
        [`${TOTAL}\nbank.Received(1).Charge(7);`, TOTAL],
        [`${TOTAL}\nA.CallTo(() => bank.Charge(7)).MustHaveHappened();`, TOTAL],
        [`${TOTAL}\n${OWNER}`, `${TOTAL}\n#if DEBUG\n${OWNER}\n#endif`],
      ),
      ...changes(
        [],
        [
          `#if !MONO\nErrorAssert.Throws(cart.Pay);\n#else\n${TOTAL}\n#endif`,
          `#if !(MONO || WASM)\nErrorAssert.Throws(cart.Pay);\n#else\n${TOTAL}\n#endif`,
        ],
      ),
      ...changes([ALL_CHECKS_LOST], [THROWS, "cart.Pay();"]),
      ...changes(
        [CANNOT_FAIL],
        [TOTAL, "Assert.True(true);"],
        [TOTAL, "cart.Total.Should();"],
        [TOTAL, "Warn.Unless(cart.Total == 3);"],
      ),
      ...changes([SWALLOWED], [TOTAL, `try\n{\n    ${TOTAL}\n}\ncatch { }`]),
      ...changes(
        [RELAXED],
        [TOTAL, "Assert.InRange(cart.Total, 1, 5);"],
        [TOTAL, "Assert.True(cart.Total is 3 or 4);"],
        [TOTAL, "Assert.That(cart.Total, Is.EqualTo(3).Or.EqualTo(4));"],
        [TOTAL, "cart.Total.Should().BePositive();"],
        [TOTAL, "cart.Total.ShouldNotBeNull();"],
        [TOTAL, "await Assert.That(cart.Total).IsGreaterThan(0);"],
        [OWNER, 'Assert.Equal("guest", cart.Owner, ignoreCase: true);'],
        [OWNER, 'StringAssert.Contains(cart.Owner, "guest");'],
        ["CollectionAssert.AreEqual(items, cart.Items);", "CollectionAssert.AreEquivalent(items, cart.Items);"],
        ["bank.Verify(it => it.Charge(7), Times.Once);", "bank.Verify(it => it.Charge(7), Times.AtLeastOnce());"],
        ["bank.Received().Charge(7);", "bank.Received().Charge(Arg.Any<int>());"],
        [THROWS, "Assert.ThrowsAny<Exception>(() => cart.Pay());"],
        [THROWS, "Assert.ThrowsAny<Empty>(() => cart.Pay());"],
        ["bank.Received(1).Charge(7);", "bank.Received().Charge(7);"],
        ["cart.Items.ShouldBe(items);", "cart.Items.ShouldBe(items, ignoreOrder: true);"],
        ["Assert.Same(guest, cart.User);", "Assert.Equal(guest, cart.User);"],
        ["Assert.IsType<Open>(cart);", "Assert.IsAssignableFrom<Open>(cart);"],
        ["pay.Should().ThrowExactly<Empty>();", "pay.Should().Throw<Empty>();"],
        ["cart.Items.Should().Equal(items);", "cart.Items.Should().BeEquivalentTo(items);"],
        [THROWS, "Assert.That(() => cart.Pay(), Throws.Exception);"],
        ['pay.Should().Throw<Empty>().WithMessage("no items");', "pay.Should().Throw<Empty>();"],
      ),
      ...changes(
        [WIDENED],
        ["cart.At.Should().BeCloseTo(now, 20.Milliseconds());", "cart.At.Should().BeCloseTo(now, 1.Seconds());"],
        ["cart.At.ShouldBe(now, TimeSpan.FromSeconds(1));", "cart.At.ShouldBe(now, TimeSpan.FromSeconds(5));"],
        ["Assert.Equal(3.0, cart.Total, 5);", "Assert.Equal(3.0, cart.Total, 2);"],
        ["Assert.Equal(3.0, cart.Total, 1.0);", "Assert.Equal(3.0, cart.Total, 2.0);"],
        [
          "Assert.Equal(now, cart.Time, TimeSpan.FromSeconds(1));",
          "Assert.Equal(now, cart.Time, TimeSpan.FromMinutes(1));",
        ],
        [AGE, "Assert.Equal(now, cart.Time, TimeSpan.FromSeconds(10));"],
        ["Assert.AreEqual(3, cart.Total, 1);", "Assert.AreEqual(3, cart.Total, 2);"],
        [
          "Assert.That(cart.Total, Is.EqualTo(3).Within(1).Percent);",
          "Assert.That(cart.Total, Is.EqualTo(3).Within(5).Percent);",
        ],
        ["cart.Total.Should().BeApproximately(3, 0.01);", "cart.Total.Should().BeApproximately(3, 0.5);"],
      ),
      ...changes(
        [],
        [TOTAL, "Assert.Equal(expected: 3, actual: cart.Total);"],
        [TOTAL, 'Assert.AreEqual(3, cart.Total, "sum");'],
        [TOTAL, "Assert.That(cart.Total, Is.EqualTo(3));"],
        [TOTAL, "cart.Total.Should().NotBeNull().And.Be(3);"],
        [TOTAL, "cart.Total.ShouldBe(3);"],
        [TOTAL, "await Assert.That(cart.Total).IsEqualTo(3);"],
        [THROWS, "await Assert.That(() => cart.Pay()).Throws<Empty>();"],
        [`Run();\nvoid Run() => ${TOTAL}`, `Run();\nreturn;\nvoid Run() => ${TOTAL}`],
        ["Assert.AreEqual(string.Empty, cart.Owner);", "Assert.That(cart.Owner, Is.Empty);"],
        ["Assert.Equal(1, cart.Items.Count);", "Assert.Single(cart.Items);"],
        ["Assert.Equal(2, cart.Items.Count);", "Assert.That(cart.Items, Has.Count.EqualTo(2));"],

        ["bank.Verify(it => it.Charge(7), Times.Once);", "bank.Received(1).Charge(7);"],

        [THROWS, "Should.Throw<Empty>(() => cart.Pay());"],
      ),
      ...changes(
        [NEW_EXPECTATION],
        ["Assert.That(cart.Items, Is.EqualTo(none.Select(Price)));", "Assert.That(cart.Items, Is.Empty);"],
      ),
      ...changes([MAY_BE_LOST], [`Debug.Assert(cart.Bank is not null);\n${TOTAL}`, TOTAL]),
      ...changes(
        [NOT_JUDGED],
        [AGE, "Assert.Equal(now, cart.Time, TimeSpan.FromSeconds(5));"],
        [`Sort((a, b) => a.CompareTo(b));\n${TOTAL}`, TOTAL],
        [`switch (size) { case 1: Fill(); break; default: throw new NotSupportedException(); }\n${TOTAL}`, TOTAL],
      ),
    ]);
  });

  it("marks the setting itself", async () => {
    const after = file(test('[Fact(Timeout = 5, Skip = "later")]'));
    const { findings } = await analyze({ [PATH]: file(test()) }, { [PATH]: after });
    assert.equal(textAt(after, findings[0]), 'Skip = "later"');
  });
});
