import { RELAXED, SKIPPED, SOMETIMES_SKIPPED, SWALLOWED, WIDENED } from "../support";
import { braced, edits } from "./forms";

describe("Further forms of C#", () => {
  const PATH = "tests/CartTests.cs";
  const TOTAL = "Assert.AreEqual(3, cart.Total);";
  const test = (body = TOTAL, head = "[Fact]") => braced(`${head}\npublic void Adds()`, body);
  const file = (body) => `${braced("[TestClass]\npublic class CartTests", body)}\n`;
  const caught = (type) => `try {\n  ${TOTAL}\n} catch (${type}) {\n}`;
  const within = (ms) => `Assert.True(took < limit.Add(TimeSpan.FromMilliseconds(${ms})));`;

  edits(PATH, (body) => file(test(body)), [
    ['prices["tea"].Should().Be(3);', 'prices.ShouldContainKeyAndValue("tea", 3);'],
    ['prices.ShouldContainKeyAndValue("tea", 3);', 'prices.ShouldContainKey("tea");', RELAXED],
    [TOTAL, "Assert.AreEqual(3, cart.Total, cart.Describe());"],
    [TOTAL, "Assert.AreEqual(3, cart.Total, slack);", RELAXED],
    [TOTAL, caught("IOException")],
    [TOTAL, caught("Exception"), SWALLOWED],
    [within(200), within(500), WIDENED],
    ["Assert.True(took >= limit);", "Assert.True(took >= limit.Subtract(TimeSpan.FromSeconds(0.2)));", WIDENED],
    ["Assert.True(took < 10);", "var most = IsCi() ? Limits.Slow : 10;\nAssert.True(took < most);", WIDENED],
  ]);

  const HEADINGS = "#if MODERN\nprivate void Adds()\n#else\n[Fact]\npublic void Adds()\n#endif\n";
  edits(PATH, file, [
    [test(TOTAL, "[TestMethod]"), test(TOTAL, "[TestMethodWithTimeout(5)]")],
    [test(), test(TOTAL, '[Fact]\n[RequiresUnreferencedCode("reflects")]\n[RequiresDynamicCode("emits")]')],
    [test(), test(TOTAL, "[Fact]\n[RequiresDocker]"), SOMETIMES_SKIPPED],
    [test("Assert.Fail();"), ""],
    [braced(HEADINGS, TOTAL), braced("private void Adds()", TOTAL), SKIPPED],
    [test(), braced(HEADINGS, TOTAL), SOMETIMES_SKIPPED],
  ]);
});
