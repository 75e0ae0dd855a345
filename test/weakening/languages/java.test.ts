import assert from "node:assert/strict";
import {
  ALL_CHECKS_LOST,
  analyze,
  CANNOT_FAIL,
  cases,
  CHECK_LOST,
  indented,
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

const PATH = "src/test/java/CartTest.java";
const block = (head, body) => `${head} {\n${indented(body, 2)}\n}`;
const file = (body) => `${block("class CartTest", body)}\n`;
const TOTAL = "assertEquals(3, cart.total());";
const OWNER = 'assertEquals("guest", cart.owner());';
const test = (annotations = "@Test", body = TOTAL) => block(`${annotations}\npublic void adds()`, body);
const inTest = (body) => file(test("@Test", `Cart cart = load();\n${body}`));
const caught = (step, handling = "") => `try {\n  ${step}\n} catch (Late e) {\n  ${handling}\n}\n${TOTAL}`;

describe("Java", () => {
  it("doubts the mark on a test that leaves a folder of failing tests", async () => {
    const before = { "src/test/java/failing/CartTest.java": file(test()) };
    const summary = async (mark) =>
      summaryOf((await analyze(before, { [PATH]: file(test(`@Test ${mark}`)) })).findings);
    assert.deepEqual(await summary("@ExpectedToFail"), ["failure-swallowed unconfirmed"]);
    assert.deepEqual(await summary("@Disabled"), ["test-skipped unconfirmed"]);
  });

  describe("annotations", () => {
    const instead = (expected, ...all) => changes(expected, ...all.map((each) => ["@Test", each]));
    cases(PATH, (annotations) => file(test(annotations)), [
      ...instead(
        [SKIPPED],
        "@Disabled\n@Test",
        '@Test @Ignore("later")',
        "@Test\n@org.junit.Ignore",
        "@Test(enabled = false)",
        "@Test(invocationCount = 0)",
        "// @Test",
        "@Test private",
      ),
      ...instead(
        [SOMETIMES_SKIPPED],
        "@Test\n@DisabledOnOs(WINDOWS)",
        "@Test\n@EnabledForJreRange(min = JAVA_17)",
        '@Test\n@EnabledIfSystemProperty(named = "a", matches = "b")',
        '@Test\n@Tag("flaky")',
        '@Test(groups = "broken")',
        "@Test(enabled = Flags.SLOW)",
      ),
      ...instead([SWALLOWED], "@Test\n@ExpectedToFail", "@Test\n@FailureExpected", "@Test(successPercentage = 80)"),
      ...instead([RETRIED], "@RetryingTest(3)", "@Test(retryAnalyzer = Again.class)"),
      ...instead([], "@RepeatedTest(3)", '@Test\n@Tag("unit")', "@Test(enabled = true)", "@Test\n@Timeout(5)"),
      ...changes([SOMETIMES_SKIPPED], ["@Test\n@DisabledOnOs(WINDOWS)", "@Test\n@DisabledOnOs({WINDOWS, MAC})"]),
      ...changes([RELAXED], ["@Test(expected = EmptyException.class)", "@Test(expected = Exception.class)"]),
      ...changes(
        [REMOVED],
        ["@ParameterizedTest\n@ValueSource(ints = {1, 2, 3})", "@ParameterizedTest\n@ValueSource(ints = {1, 3})"],
        ['@ParameterizedTest\n@CsvSource({"1, 2", "5, 10"})', '@ParameterizedTest\n@CsvSource("1, 2")'],
        [
          '@ParameterizedTest\n@CsvSource(textBlock = """\n  1, 2\n  5, 10\n  """)',
          '@ParameterizedTest\n@CsvSource(textBlock = """\n  1, 2\n  """)',
        ],
        ["@ParameterizedTest\n@NullAndEmptySource", "@ParameterizedTest\n@NullSource"],
      ),
    ]);
  });

  describe("classes", () => {
    const provided =
      (use, head, open, close) =>
      (...rows) =>
        file(`${block(head, `return ${open}\n  ${rows.join(",\n  ")}\n${close};`)}\n${test(use)}`);
    const providers = [
      [
        provided('@ParameterizedTest\n@MethodSource("rows")', "static Stream<Arguments> rows()", "Stream.of(", ")"),
        "arguments(1, 2)",
        "arguments(5, 10)",
      ],
      [
        provided(
          '@Test(dataProvider = "sums")',
          '@DataProvider(name = "sums")\nObject[][] rows()',
          "new Object[][] {",
          "}",
        ),
        "{1, 2}",
        "{5, 10}",
      ],
      [
        provided("@Test", "@Parameters\npublic static List<Object[]> rows()", "Arrays.asList(new Object[][] {", "})"),
        "{1, 2}",
        "{5, 10}",
      ],
    ];
    const old = (name) => block("class CartTest extends TestCase", block(`public void ${name}()`, TOTAL));
    const derived = (name) => old(name).replace("TestCase", "shop.BaseTest");
    const hook = (body) => file(`${block("@BeforeEach\nvoid setUp()", `${body}open();`)}\n${test()}`);
    cases(PATH, (text) => text, [
      ["a disabled class", file(test()), `@Disabled\n${file(test())}`, SKIPPED],
      ["a class's skip narrowed to a method", `@Disabled\n${file(test())}`, file(test("@Test @Disabled"))],
      [
        "an inner class without @Nested",
        file(block("@Nested\nclass Sums", test())),
        file(block("class Sums", test())),
        SKIPPED,
      ],
      ["an inherited test that is disabled", file(""), file(test("@Test @Override @Disabled")), SKIPPED],
      ["an inherited test that is emptied", file(""), file(test("@Test @Override", "")), SKIPPED],
      ["an inherited test that is adapted", file(""), file(test("@Test @Override"))],
      ["JUnit 3's prefix", old("testAdds"), old("xtestAdds"), SKIPPED],
      ["JUnit 3 behind a base class", derived("testAdds"), derived("xtestAdds"), SKIPPED],
      [
        "a lost annotation beside a base class",
        `import org.junit.Test;\n${derived("testAdds").replace("public", "@Test public")}`,
        `import org.junit.Test;\n${derived("testAdds")}`,
        SKIPPED,
      ],
      ["a JUnit 3 method with a parameter", ...["testAdds", "adds"].map((name) => old(name).replace("()", "(int n)"))],
      ["JUnit 3 to JUnit 5", old("testAdds"), file(test())],
      ["TestNG's @Test on the class", file(test()), `@Test\n${file(test(""))}`],
      ["an assumption in a hook", hook(""), hook("assumeTrue(online());\n"), SOMETIMES_SKIPPED],
      [
        "an expected error turned into assertThrows",
        file(test("@Test(expected = Empty.class)", "load().pay();")),
        file(test("@Test", "assertThrows(Empty.class, () -> load().pay());")),
      ],
      [
        "a failing assertion that is expected in another way",
        file(test("@Test(expected = AssertionError.class)", 'assertValid("[");')),
        file(test("@Test", 'assertThrows(AssertionError.class, () -> assertValid("["));')),
      ],
      ...providers.map(([make, first, second], index) => [
        `a row dropped from provider ${index}`,
        make(second, first),
        make(first),
        REMOVED,
      ]),
    ]);
  });

  describe("the order of arguments", () => {
    const using = (library, body) => `import static org.${library}.*;\n${inTest(body)}`;
    cases(PATH, (text) => text, [
      [
        "JUnit 4 to JUnit 5",
        using("junit.Assert", 'assertEquals("owner", "guest", cart.owner());\nassertTrue("paid", cart.paid());'),
        using(
          "junit.jupiter.api.Assertions",
          'assertEquals("guest", cart.owner(), "owner");\nassertTrue(cart.paid(), "paid");',
        ),
      ],
      [
        "JUnit 4's message",
        using("junit.Assert", 'assertEquals("sum", sum, cart.total());'),
        using("junit.Assert", 'assertNotNull("sum", cart.total());'),
        RELAXED,
      ],
      [
        "TestNG",
        using("testng.Assert", "assertEquals(cart.total(), sum);"),
        using("testng.Assert", "assertNotNull(cart.total());"),
        RELAXED,
      ],
    ]);
  });

  describe("bodies", () => {
    const before = (expected, ...all) => all.map((each) => [each, TOTAL, `${each}\n${TOTAL}`, ...expected]);
    const THROWS = "assertThrows(Empty.class, () -> cart.pay());";
    const THROWN = "assertThatThrownBy(() -> cart.pay()).isInstanceOf(Empty.class)";
    cases(PATH, inTest, [
      ...before(
        [SKIPPED],
        "assumeTrue(false);",
        'Assumptions.abort("later");',
        'if (true) throw new SkipException("later");',
        "if (true) return;",
      ),
      ...before(
        [SOMETIMES_SKIPPED],
        "assumeFalse(onCi());",
        "assumeNotWindows();",
        "skipOnJava8();",
        'Assume.assumeTrue("why", online);',
        "assumeThat(port).isPositive();",
      ),
      ...before([], "input.skip(3);", "cart.skipIfEmpty();", "request.abort();"),
      ...changes(
        [CHECK_LOST],
        [`${TOTAL}\n${OWNER}`, TOTAL],
        [`${TOTAL}\nverify(bank).charge(7);`, TOTAL],
        [
          `assertAll(\n() -> assertTrue(paid),\n() -> ${TOTAL.slice(0, -1)});`,
          `assertAll(\n() -> ${TOTAL.slice(0, -1)});`,
        ],
      ),
      ...changes([ALL_CHECKS_LOST], [THROWS, "cart.pay();"]),
      ...changes(
        [CANNOT_FAIL],
        [TOTAL, "assertTrue(true);"],
        [TOTAL, "assertThat(cart.total());"],
        [TOTAL, "assertThat(cart.total(), anything());"],
      ),
      ...changes(
        [SWALLOWED],
        [`cart.pay();\n${TOTAL}`, caught("cart.pay();")],
        [caught("cart.pay();", "fail();"), caught("cart.pay();", "e.printStackTrace();")],
      ),
      ...changes(
        [],
        [`cart.close();\n${TOTAL}`, caught("cart.close();")],
        [`cart.pay();\n${TOTAL}`, `${caught("cart.pay();", "failed = true;")}\nassertTrue(failed);`],
        [TOTAL, caught("cart.pay();")],
        ['assertSame("size", 5, cart.size());', 'assertEquals("size", 5, cart.size());'],
        ["assertSame(State.OPEN, cart.state());", "assertEquals(State.OPEN, cart.state());"],
        ["assertSame(guest, cart.user());", "assertTrue(cart.user() == guest);"],
      ),
      ...changes([WIDENED], ["assertTrue(cart.age() < limit);", "assertTrue(cart.age() < Math.max(limit, 1000));"]),
      ...changes([SWALLOWED], [TOTAL, `try {\n  ${TOTAL}\n} catch (AssertionError e) {\n  e.printStackTrace();\n}`]),
      ...changes(
        [RELAXED],
        [TOTAL, "assertTrue(cart.total() > 0);"],
        [TOTAL, "assertThat(cart.total()).isBetween(1, 5);"],
        [TOTAL, "assertThat(cart.total(), anyOf(is(3), is(4)));"],
        [OWNER, 'assertThat(cart.owner(), containsString("guest"));'],
        [
          "assertThat(cart.items()).containsExactly(a, b);",
          "assertThat(cart.items()).containsExactlyInAnyOrder(a, b);",
        ],
        [THROWS, "assertThrows(Exception.class, () -> cart.pay());"],
        [`${THROWN}.hasMessage("empty");`, `${THROWN};`],
        ["verify(bank, times(2)).charge(7);", "verify(bank, atLeastOnce()).charge(7);"],
        ["verify(bank).charge(7);", "verify(bank).charge(anyInt());"],
        ["assertSame(guest, cart.user());", "assertEquals(guest, cart.user());"],
        ["assertThat(cart.user()).isSameAs(guest);", "assertThat(cart.user()).isEqualTo(guest);"],
        [THROWS.replace("Throws", "ThrowsExactly"), THROWS],
        [
          "assertThatThrownBy(cart::pay).isExactlyInstanceOf(Empty.class);",
          "assertThatThrownBy(cart::pay).isInstanceOf(Empty.class);",
        ],
        ["assertThat(cart.at()).isEqualTo(now);", "assertThat(cart.at()).isEqualToIgnoringNanos(now);"],
        ["assertThat(cart.items()).allMatch(PAID);", "assertThat(cart.items()).anyMatch(PAID);"],
        ["verify(bank).open();", "verify(bank, atLeastOnce()).open();"],
        ["assertThat(cart).isInstanceOf(Open.class);", "assertThat(cart).isInstanceOfAny(Open.class, Paid.class);"],
      ),
      ...changes(
        [WIDENED],
        ["assertEquals(3.0, cart.total(), 0.001);", "assertEquals(3.0, cart.total(), 0.1);"],
        ["assertThat(cart.total()).isCloseTo(3, within(0.01));", "assertThat(cart.total()).isCloseTo(3, within(0.5));"],
        ["assertThat(cart.total(), closeTo(3, 0.01));", "assertThat(cart.total(), closeTo(3, 0.5));"],
        ["assertThat(cart.age(), is(lessThan(50L)));", "assertThat(cart.age(), is(lessThan(500L)));"],
      ),
      ...changes(
        [],
        [TOTAL, 'assertThat(cart.total()).as("sum").isEqualTo(3);'],
        [TOTAL, "assertThat(cart.total(), is(equalTo(3)));"],
        [THROWS, "assertThrows(Empty.class, cart::pay);"],
        ["assertThat(cart.age(), lessThan(limit));", "assertTrue(cart.age().compareTo(limit) < 0);"],

        ['thrown.expect(Empty.class);\nbank.verify("card");', 'assertThrows(Empty.class, () -> bank.verify("card"));'],
        ["verify(bank).charge(7);", "then(bank).should().charge(7);"],

        [TOTAL, "await().until(() -> cart.total() == 3);"],
        ["assertEquals(2, cart.items().size());", "assertThat(cart.items()).hasSize(2);"],
        ["try {\n  cart.pay();\n  fail();\n} catch (Empty expected) {\n}", THROWS],
        ['try {\n  cart.pay();\n  assertTrue("no error", false);\n} catch (Empty expected) {\n}', THROWS],
        [THROWS, "assertThatExceptionOfType(Empty.class).isThrownBy(() -> cart.pay());"],
      ),
      ...changes(
        [NOT_JUDGED],
        [`await().until(() -> {\n  ${TOTAL}\n});`, `await().untilAsserted(() -> {\n  ${TOTAL}\n});`],
      ),
      ...changes([NEW_EXPECTATION], ["assertThat(cart.tags(), is(empty()));", 'assertThat(cart.tags(), hasItem(""));']),
    ]);
  });

  it("marks the annotation itself", async () => {
    const after = file(test('@Test @Disabled("later")'));
    const { findings } = await analyze({ [PATH]: file(test()) }, { [PATH]: after });
    assert.equal(textAt(after, findings[0]), '@Disabled("later")');
  });
});
