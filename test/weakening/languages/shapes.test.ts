import assert from "node:assert/strict";
import {
  ALL_CHECKS_LOST,
  analyze,
  cases,
  CHECK_LOST,
  FOCUSED,
  indented,
  NEW_EXPECTATION,
  NOT_JUDGED,
  RELAXED,
  REMOVED,
  SKIPPED,
  SOMETIMES_SKIPPED,
  SWALLOWED,
  WIDENED,
} from "../support";
import { braced, edits } from "./forms";

const whole = (text) => `${text}\n`;
const js = (body) => `it("pays", async () => {\n${indented(body, 2)}\n});\n`;
const py = (body) => `def test_pays():\n${indented(body, 4)}\n`;
const go = (body) => `package cart\n\n${braced("func TestPays(t *testing.T)", body)}\n`;
const rust = (body) => `#[test]\n${braced("fn pays()", body)}\n`;
const inClass = (members) => `${braced("class CartTest", members)}\n`;
const java = (body) => inClass(`@Test\n${braced("void pays()", body)}`);
const ruby = (body) => `it "pays" do\n${indented(body, 2)}\nend\n`;

/** Rows of one file with a hole at `§`: `[path, text, [before, after, ...findings]…]`. */
function holes(table) {
  for (const [path, text, ...rows] of table) edits(path, (part) => whole(text.replace("§", part)), rows);
}

describe("Tests in a source file", () => {
  holes([
    [
      "src/contract.ts",
      'export function defineContract(store) {\n  describe("store", () => {\n    §\n  });\n}',
      [
        'it("reads", () => { expect(store.a).toBe(1); });',
        'it.only("reads", () => { expect(store.a).toBe(1); });',
        FOCUSED,
      ],
      [
        'it("reads", () => { expect(store.a).toBe(1); });',
        'it("reads", () => { expect(store.a).toBeDefined(); });',
        RELAXED,
      ],
    ],
    [
      "src/scaffold.ts",
      'export const SAMPLE = `\nit("works", () => { expect(1).toBe(1); });\n`;\nexport function check(a) {\n  §\n}',
      ["assert(a > 0);", "log(a);"],
    ],
    [
      "shop/contract.py",
      "import unittest\nclass Contract(unittest.TestCase):\n    def test_a(self):\n        assert §",
      ["cart.a == 1", "cart.a", RELAXED],
    ],
    [
      "shop/cart.py",
      "import pytest\nclass Cart:\n    def pay(self):\n        §\ndef test_a():\n    assert a",
      ["assert self.a == 1", "pass"],
    ],
    [
      "store/contract.go",
      'package store\nfunc Run(t *testing.T, s Store) {\n\tt.Run("reads", func(t *testing.T) {\n\t\t§\n\t\tassert.Equal(t, 1, s.A())\n\t})\n}',
      ["", "t.Skip()", SKIPPED],
    ],
    [
      "src/main/java/Contract.java",
      "import org.junit.Test;\nclass Contract {\n  §\n  @Test void a() { assertEquals(1, a()); }\n}",
      ["", "@Ignore", SKIPPED],
    ],
    [
      "lib/contract.rb",
      'RSpec.shared_examples "store" do\n  § "reads" do\n    expect(a).to eq(1)\n  end\nend',
      ["it", "xit", SKIPPED],
    ],
    [
      "src/Contract.php",
      "<?php\nabstract class Contract extends TestCase {\n  public function testA() {\n    §\n    $this->assertSame(1, a());\n  }\n}",
      ["", "$this->markTestSkipped();", SKIPPED],
    ],
  ]);
});

describe("A call of a function that declares tests", () => {
  const maker = 'function exercise(options) {\n  it("sends", () => { expect(send(options)).toBe(1); });\n}\n';
  edits("a.test.js", (calls) => `${maker}exercise({ tls: true });\n${calls}\n`, [
    ["exercise({ socket });", "", REMOVED],
    ["exercise({ socket });", "isUnix && exercise({ socket });", SOMETIMES_SKIPPED],
    ["exercise({ socket });", "exercise({ socket, retries: 1 });", NOT_JUDGED],
  ]);
  cases("a.test.js", whole, [
    ["is inlined", `${maker}exercise(options);`, 'it("sends", () => { expect(send(options)).toBe(1); });'],
  ]);
});

describe("The assertions of smaller libraries", () => {
  edits("a_test.go", go, [
    [
      "test.Equal(t, true, at < start+int64(time.Millisecond*50))",
      "test.Equal(t, true, at < start+int64(time.Millisecond*90))",
      WIDENED,
    ],
    ["testutil.Equals(t, 3, total)", "testutil.NotNil(t, total)", RELAXED],
    ["assertEqual(t, total, 3)", "assertEqual(t, total > 0, true)", RELAXED],
    ["is := is.New(t)\nis.Equal(total, 3)", "is := is.New(t)\nis.True(total > 0)", RELAXED],
    ["qt.Assert(t, qt.Equals(total, 3))", "qt.Assert(t, qt.IsNotNil(total))", RELAXED],
    ["assert.Check(t, is.Len(items, 2))", "assert.Len(t, items, 2)"],
    ["So(total, ShouldEqual, 3)", "So(total, ShouldBeGreaterThan, 0)", RELAXED],
  ]);
  edits("tests/a.rs", rust, [
    ["run();\ncmd.assert().success();", "run();", ALL_CHECKS_LOST],
    ['cmd.assert().success().stdout("paid");', "cmd.assert().success();", RELAXED],
    ['cmd.assert().stdout("paid in full");', 'cmd.assert().stdout(predicate::str::contains("paid"));', RELAXED],
    ['cmd.assert().stderr(contains("a"));', 'cmd.assert().stderr(contains("a").or(contains("b")));', RELAXED],
    ["cmd.assert().code(2);", "cmd.assert().failure();", RELAXED],
    ['cmd.assert().success().stdout("a");', 'let done = cmd.assert();\ndone.success().stdout("a");', NOT_JUDGED],
  ]);
  edits("a.test.js", js, [
    ["assertEquals(total, 3);", "assertExists(total);", RELAXED],
    ["should.equal(total, 3);", "should.exist(total);", RELAXED],
  ]);
  edits("test_a.py", py, [["eq_(total, 3)", "ok_(total)", RELAXED]]);
});

describe("A project's own marker", () => {
  holes([
    [
      "test_a.py",
      "§\ndef test_a():\n    assert a == 1",
      ["", "@broker_versions('>=2.1')", SOMETIMES_SKIPPED],
      ["", "@pytest.mark.min_server_version(12)", SOMETIMES_SKIPPED],
      ["", "@db_required", SOMETIMES_SKIPPED],
      ["@broker_versions('>=2.1')", "@broker_versions('>=2.4')", SOMETIMES_SKIPPED],
      ["@broker_versions('>=2.4')", "@broker_versions('>=2.1')"],
      ["", "@mock.patch('a.SPEC', '>=2.1')"],
    ],
    [
      "ATest.java",
      inClass("§\n@Test void a() { assertEquals(1, a()); }"),
      ["", '@SinceVersion(min = "7.2")', SOMETIMES_SKIPPED],
      ["", "@NeedsDocker", SOMETIMES_SKIPPED],
      ["", '@DisplayName(">= 2")'],
    ],
    [
      "ATests.cs",
      inClass("§\n[Fact] void A() { Assert.Equal(1, A()); }"),
      ["", '[Server(">=7.2")]', SOMETIMES_SKIPPED],
    ],
    ["tests/a.rs", "§\n#[test]\nfn a() { assert_eq!(a(), 1); }", ["", "#[needs_root]", SOMETIMES_SKIPPED]],
    [
      "a_spec.rb",
      'it "a"§ do\n  expect(a).to eq(1)\nend',
      ["", ', server: ">= 7.2"', SOMETIMES_SKIPPED],
      ["", ", :linux_only", SOMETIMES_SKIPPED],
    ],
    [
      "ATest.php",
      `<?php\n${inClass("function testA() {\n  §\n  $this->assertSame(1, a());\n}")}`,
      ["", "$this->skipIfOffline();", SOMETIMES_SKIPPED],
    ],
  ]);
});

describe("A handler that lets some errors pass", () => {
  const check = "const reply = await send();\nexpect(reply.status).toBe(200);";
  const handled = (body, handler) => `${braced("try", body)} ${braced("catch (error)", handler)}`;
  const unless = 'if (error.code !== "EPIPE") throw error;';
  cases("a.test.js", js, [
    ["throws the others", check, handled(check, unless), SWALLOWED],
    ["returns on its own", check, handled(check, 'if (error.code === "EPIPE") return;\nthrow error;'), SWALLOWED],
    ["throws them all", check, handled(check, "if (error.code) note(error);\nthrow error;")],
    ["only tidies up", `unlink(path);\n${check}`, `${handled("unlink(path);", unless)}\n${check}`],
  ]);
  edits("ATest.java", (more) => java(`try {\n  connect();\n  fail();\n} catch (TimeoutException e) {\n}\n${more}`), [
    ["", "catch (UnknownHostException e) {\n}", RELAXED],
    ["", "catch (UnknownHostException e) {\n  fail();\n}"],
  ]);
});

describe("A choice among listed values", () => {
  const some = (list, how = "some") => `expect([${list}].${how}((part) => text.includes(part))).toBe(true);`;
  edits("a.test.js", js, [
    ['expect(text).toMatch("a");', some('"a", "b"'), RELAXED],
    [some('"a", "b"'), some('"a", "b", "c"'), RELAXED],
    [some('"a", "b", "c"'), some('"a", "b"'), NEW_EXPECTATION],
    [some('"a", "b"', "every"), 'expect(text).toContain("a");\nexpect(text).toContain("b");'],
    ["expect(status).toBe(400);", "const codes = [400, 415];\nexpect(codes).toContain(status);", RELAXED],
  ]);
  edits("test_a.py", py, [
    ['assert "a" in text', 'assert any(part in text for part in ["a", "b"])', RELAXED],
    ['assert text.startswith("a")', 'assert text.startswith(("a", "b"))', RELAXED],
  ]);
  edits("ATest.java", java, [
    ["assertEquals(400, status);", "assertTrue(Set.of(400, 415).contains(status));", RELAXED],
    ['assertTrue(text.contains("a"));', 'assertTrue(Stream.of("a", "b").anyMatch(it -> text.contains(it)));', RELAXED],
  ]);
  edits("a_test.rb", ruby, [
    ['assert text.include?("a")', 'assert(["a", "b"].any? { |part| text.include?(part) })', RELAXED],
  ]);
  edits("tests/a.rs", rust, [
    ['assert!(text.contains("a"));', 'assert!(["a", "b"].iter().any(|part| text.contains(part)));', RELAXED],
  ]);
});

describe("A limit that a hook sets", () => {
  holes([
    [
      "test_a.py",
      "class TestA:\n    def setup_method(self):\n        self.limit = §\n    def test_a(self):\n        assert took() < self.limit",
      ["2", "5", WIDENED],
      ["5", "2"],
      ["5 if SLOW else 2", "5", WIDENED],
    ],
    [
      "a.test.js",
      'let limit;\nbeforeEach(() => { limit = §; });\nit("a", () => { expect(took()).toBeLessThan(limit); });',
      ["2", "5", WIDENED],
    ],
    [
      "ATest.php",
      `<?php\n${inClass("private $limit;\nfunction setUp() { $this->limit = §; }\nfunction testA() { $this->assertLessThan($this->limit, took()); }")}`,
      ["2", "5", WIDENED],
    ],
    [
      "ATest.java",
      inClass("long limit;\n@Before void start() { limit = §; }\n@Test void a() { assertTrue(took() < limit); }"),
      ["2", "5", WIDENED],
    ],
  ]);
});

describe("Rows", () => {
  holes([
    [
      "ATests.cs",
      "class Sizes : IEnumerable<object[]> {\n  List<object[]> rows = new List<object[]> {\n    new object[] { 1 },\n    §\n  };\n  public IEnumerator<object[]> GetEnumerator() => rows.GetEnumerator();\n}",
      ["new object[] { 4096 },", "", REMOVED],
    ],
    [
      "ATests.cs",
      "class Sizes : TheoryData<int> {\n  public Sizes() {\n    Add(1);\n    §\n  }\n}",
      ["Add(4096);", "", REMOVED],
    ],
    [
      "ATest.java",
      inClass("Stream<Arguments> provideArguments(Context c) {\n  return Stream.of(\n    §\n    arguments(1));\n}"),
      ["arguments(4096),", "", REMOVED],
    ],
    [
      "test_a.py",
      py("for solver in SOLVERS:\n    §\n    assert solve(solver) == 1"),
      ['if solver in ["a"]: continue', 'if solver in ["a", "b"]: continue', SOMETIMES_SKIPPED],
      ["", 'if solver == "b": continue', SOMETIMES_SKIPPED],
      ['if solver in ["a", "b"]: continue', 'if solver == "b": continue'],
    ],
    [
      "a.test.js",
      js("solvers.forEach((solver) => {\n  §\n  expect(solve(solver)).toBe(1);\n});"),
      ["", 'if (["b"].includes(solver)) return;', SOMETIMES_SKIPPED],
    ],
  ]);
  cases("test_a.py", py, [
    [
      "of a new loop",
      "assert a == 1",
      'assert a == 1\nfor key in keys:\n    if key == "id": continue\n    assert key in b',
    ],
  ]);
});

describe("A build tag beside a platform in the file's name", () => {
  edits("a_darwin_test.go", (tag) => `${tag}\n\n${go("assert.Equal(t, 1, a())")}`, [
    ["", "//go:build darwin"],
    ["", "//go:build darwin || linux"],
    ["", "//go:build !windows"],
    ["", "//go:build darwin && cgo", SOMETIMES_SKIPPED],
  ]);
});

describe("A line that a pattern counts as an assertion", () => {
  const PATH = "src/test/groovy/CartSpec.groovy";
  const EDITED = "not-judged low";
  for (const [line, ...expected] of [
    ["assert total == 3", CHECK_LOST],
    ["total should be (3)", CHECK_LOST],
    ["expect:", EDITED],
    ["// it should be three"],
    ["/*\nassert total == 3\n*/"],
    ['def script = """\nassert total == 3\n"""', EDITED],
    ['log("it should be three")', EDITED],
    ["expect(store.total()).andReturn(3)", EDITED],
  ]) {
    it(`${expected.includes(CHECK_LOST) ? "is" : "is not"} ${line}`, async () => {
      const { findings } = await analyze({ [PATH]: `pay()\n${line}\n` }, { [PATH]: "pay()\n" });
      assert.deepEqual(
        findings.map(({ rule, priority }) => `${rule} ${priority}`),
        expected,
      );
    });
  }
});
