import { TestRepository } from "../support/repository";

const lines = (...each) => `${each.join("\n")}\n`;

/** In each `base`, the branch replaces `edit[0]` with `edit[1]`. `comment` is what acknowledges it, around `…`. */
export const WEAKENED_FILES = [
  {
    path: "web/cart.test.ts",
    base: lines('it("adds", () => {', "  expect(total([1, 2]) as number).toBe(3);", "});"),
    edit: ["toBe(3)", "toBeTruthy()"],
    rule: "assertion-relaxed",
    marked: "expect(total([1, 2]) as number).toBeTruthy()",
    comment: "  // …",
  },
  {
    path: "tests/test_cart.py",
    base: lines("class TestCart:", "    def test_adds(self):", "        assert total([1, 2]) == 3"),
    edit: ["    def", "    @pytest.mark.skip\n    def"],
    rule: "test-skipped",
    marked: "@pytest.mark.skip",
    comment: "    # …",
  },
  {
    path: "cart/cart_test.go",
    base: lines("package cart", "", "func TestAdds(t *testing.T) {", "\tassert.Equal(t, 3, Total(1, 2))", "}"),
    edit: ["\tassert", '\tt.Skip("später 🛒")\n\tassert'],
    rule: "test-skipped",
    marked: 't.Skip("später 🛒")',
    comment: "\t// …",
  },
  {
    path: "src/test/java/CartTest.java",
    base: lines("class CartTest {", "  @Test", "  void adds() {", "    assertEquals(3.0, total(), 0.001);", "  }", "}"),
    edit: ["0.001", "0.5"],
    rule: "tolerance-widened",
    marked: "assertEquals(3.0, total(), 0.5)",
    comment: "    // …",
  },
  {
    path: "src/cart.rs",
    base: lines("#[cfg(test)]", "mod tests {", "    #[test]", "    fn adds() { assert_eq!(total(), 3); }", "}"),
    edit: ["    fn", "    #[ignore]\n    fn"],
    rule: "test-skipped",
    marked: "#[ignore]",
    comment: "    // …",
  },
  {
    path: "spec/cart_spec.rb",
    base: lines("describe Cart do", '  it "adds" do', "    expect(total(1, 2)).to eq(3)", "  end", "end"),
    edit: ["  it", "  fit"],
    rule: "test-focused",
    marked: "fit",
    comment: "  # …",
  },
  {
    // As Visual Studio saves it.
    path: "Cart.Tests/CartTests.cs",
    base: "\uFEFFclass CartTests\r\n{\r\n    [Fact]\r\n    public void Adds() => Assert.Equal(3, Total());\r\n}\r\n",
    edit: ["[Fact]", '[Fact(Skip = "later")]'],
    rule: "test-skipped",
    marked: 'Skip = "later"',
    comment: "    // …",
  },
  {
    path: "tests/CartTest.php",
    base: lines(
      "<?php",
      "class CartTest extends TestCase {",
      "    public function testAdds() {",
      "        $this->assertSame(3, total(1, 2));",
      "        $this->assertSame(0, total());",
      "    }",
      "}",
    ),
    edit: ["        $this->assertSame(3, total(1, 2));\n", ""],
    rule: "assertion-removed",
    marked: "$this->assertSame(0, total());",
    comment: "        // …",
  },
  {
    path: ".github/workflows/ci.yml",
    base: lines("on: push", "jobs:", "  test:", "    runs-on: ubuntu-latest", "    steps:", "      - run: npm test"),
    edit: ["npm test\n", "npm test\n        continue-on-error: true\n"],
    rule: "ci-weakened",
    marked: "continue-on-error: true",
    comment: "        # …",
  },
  {
    path: "pyproject.toml",
    base: lines("[tool.coverage.report]", "fail_under = 95"),
    edit: ["95", "60"],
    rule: "threshold-lowered",
    marked: "60",
    comment: "# …",
  },
  {
    path: "pom.xml",
    base: lines("<project>", "  <properties>", "    <skipTests>false</skipTests>", "  </properties>", "</project>"),
    edit: ["false", "true"],
    rule: "suite-excluded",
    marked: "<skipTests>true</skipTests>",
    comment: "    <!-- … -->",
  },
];

export default function prepare() {
  const files = (textOf) => Object.fromEntries(WEAKENED_FILES.map((file) => [file.path, textOf(file)]));
  const { root } = TestRepository.withBranch(
    files(({ base }) => base),
    files(({ base, edit }) => base.replace(...edit)),
  );
  // The editor's own checkers would complain of these fragments.
  const settings = { "files.autoSave": "off", "typescript.validate.enable": false, "php.validate.enable": false };
  return { folders: [root], settings };
}
