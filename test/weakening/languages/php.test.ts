import {
  ALL_CHECKS_LOST,
  CANNOT_FAIL,
  cases,
  CHECK_LOST,
  FOCUSED,
  indented,
  RELAXED,
  REMOVED,
  SKIPPED,
  SOMETIMES_SKIPPED,
  SWALLOWED,
  WIDENED,
} from "../support";

const PATH = "tests/CartTest.php";
const inClass = (body) =>
  `<?php\nnamespace Shop;\n\nfinal class CartTest extends TestCase\n{\n${indented(body, 4)}\n}\n`;
const method = (body, name = "testWorks") =>
  `public function ${name}(): void\n{\n    $cart = load();\n${indented(body, 4)}\n}`;
const TOTAL = "$this->assertSame(3, $cart->total());";
const TEST = method(TOTAL);
const OTHER = 'public function testParses()\n{\n    self::assertEquals(["name" => "x"], parse("x"));\n}';
const changes = (expected, table) =>
  table.map(([before, after]) => [`${before} → ${after}`, `${before};`, `${after};`, ...expected]);

describe("PHP", () => {
  describe("PHPUnit's declarations", () => {
    const provided = (marker, rows) => `${marker}\n${TEST}\npublic static function sums()\n{\n${indented(rows, 4)}\n}`;
    const returned = (...rows) => `return [\n${rows.map((row) => `    ${row},\n`).join("")}];`;
    cases(PATH, inClass, [
      ["a requirement in a docblock", TEST, `/**\n * @requires extension intl\n */\n${TEST}`, SOMETIMES_SKIPPED],
      ["a requirement in an attribute", TEST, `#[RequiresPhp('9.0')]\n${TEST}`, SOMETIMES_SKIPPED],
      ["a lost test attribute", `#[Test]\n${method(TOTAL, "works")}`, method(TOTAL, "works"), SKIPPED],
      [
        "an annotation that becomes an attribute",
        `/** @test */\n${method(TOTAL, "works")}`,
        `#[Test]\n${method(TOTAL, "works")}`,
      ],
      ["a skip in setUp", TEST, `${method("$this->markTestSkipped();", "setUp")}\n${TEST}`, SKIPPED],
      ["a method removed", `${TEST}\n\n${OTHER}`, OTHER, REMOVED],
      [
        "a returned row dropped",
        provided("/** @dataProvider sums */", returned("[1, 2]", "[40, 80]")),
        provided("/** @dataProvider sums */", returned("[1, 2]")),
        REMOVED,
      ],
      [
        "a yielded row dropped",
        provided("#[DataProvider('sums')]", "yield [1, 2];\nyield 'big' => [40, 80];"),
        provided("#[DataProvider('sums')]", "yield [1, 2];"),
        REMOVED,
      ],
      [
        "an inline row dropped",
        `#[TestWith([1, 2])]\n#[TestWith([40, 80])]\n${TEST}`,
        `#[TestWith([1, 2])]\n${TEST}`,
        REMOVED,
      ],
      [
        "an expected exception dropped",
        `/**\n * @expectedException \\RangeException\n */\n${method("$cart->pay();")}`,
        method("$cart->pay();"),
        ALL_CHECKS_LOST,
      ],
      [
        "an expected exception respelled",
        `/**\n * @expectedException \\RangeException\n */\n${method("$cart->pay();")}`,
        method("$this->expectException(\\RangeException::class);\n$cart->pay();"),
      ],
    ]);
  });

  describe("PHPUnit's assertions", () => {
    cases(PATH, (body) => inClass(method(body)), [
      ["markTestSkipped", TOTAL, `$this->markTestSkipped('x');\n${TOTAL}`, SKIPPED],
      [
        "markTestIncomplete under a condition",
        TOTAL,
        `if (PHP_OS === 'WINNT') {\n    self::markTestIncomplete();\n}\n${TOTAL}`,
        SOMETIMES_SKIPPED,
      ],
      ["a caught failure", TOTAL, `try {\n    ${TOTAL}\n} catch (\\Throwable $e) {\n}`, SWALLOWED],
      [
        "an expected message dropped",
        "$this->expectException(E::class);\n$this->expectExceptionMessage('empty');",
        "$this->expectException(E::class);",
        CHECK_LOST,
      ],
      ...changes(
        [RELAXED],
        [
          ["$this->assertSame(3, $cart->total())", "$this->assertNotNull($cart->total())"],
          ["$this->assertSame(3, $cart->total())", "$this->assertGreaterThan(0, $cart->total())"],
          ["$this->assertSame(3, $cart->total())", "$this->assertContains($cart->total(), [3, 4])"],
          ["$this->assertEquals('sold out', $cart->note)", "$this->assertStringContainsString('sold', $cart->note)"],
          ["$this->assertSame([1, 2], $cart->items)", "$this->assertCount(2, $cart->items)"],
          ["$this->expectException(RangeException::class)", "$this->expectException(\\Exception::class)"],
          ["$bank->expects($this->once())->method('pay')->with(3)", "$bank->expects($this->once())->method('pay')"],
        ],
      ),
      ...changes(
        [CANNOT_FAIL],
        [
          ["$this->assertSame(3, $cart->total())", "$this->assertTrue(true)"],
          ["$bank->expects($this->once())->method('pay')", "$bank->expects($this->any())->method('pay')"],
        ],
      ),
      ...changes(
        [WIDENED],
        [
          [
            "$this->assertEqualsWithDelta(3, $cart->total(), 0.1)",
            "$this->assertEqualsWithDelta(3, $cart->total(), 1)",
          ],
        ],
      ),
      ...changes(
        [],
        [
          ["$this->assertEquals(2, count($cart->items))", "self::assertCount(2, $cart->items)"],

          ["$this->assertTrue($cart instanceof Cart)", "$this->assertInstanceOf(Cart::class, $cart)"],
          ["$this->assertSame(3, $cart->total())", "expect($cart->total())->toBe(3)"],
        ],
      ),
      ...changes(
        [],
        [["$this->assertEquals(1, preg_match('/a/', $cart->note))", "$this->assertRegExp('/a/', $cart->note)"]],
      ),
    ]);
  });

  describe("Pest", () => {
    const test = (suffix = "", check = "toBe(3)") =>
      `it('adds', function () {\n    expect(add(1, 2))->${check};\n})${suffix};`;
    const suffixes = (expected, ...all) => all.map((suffix) => [suffix, test(), test(suffix), ...expected]);
    cases(PATH, (text) => `<?php\n\n${text}\n`, [
      ...suffixes([SKIPPED], "->skip()", "->skip('later')", "->todo()"),
      ...suffixes([SOMETIMES_SKIPPED], "->skip($onCi, 'flaky')", "->skipOnWindows()", "->onlyOnLinux()"),
      ...suffixes([FOCUSED], "->only()"),
      ...suffixes([SWALLOWED], "->fails()"),
      ...suffixes([], "->group('slow')"),
      ["a row dropped", test("->with([1, 20, 300])"), test("->with([1, 20])"), REMOVED],
      ["a weaker expectation", test(), test("", "not->toBeNull()"), RELAXED],
      ["part of a chain dropped", test("", "toBe(3)->and(count())->toBe(1)"), test(), RELAXED],
    ]);
  });
});
