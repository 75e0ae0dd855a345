import { CHECK_LOST, MAY_BE_REMOVED, NOT_JUDGED, REMOVED, SKIPPED, SOMETIMES_SKIPPED } from "../support";
import { braced, edits } from "./forms";

describe("Further forms of PHP", () => {
  const PATH = "tests/CartTest.php";
  const inClass = (head) => (body) => `<?php\n${braced(`${head} CartTest extends TestCase`, body)}\n`;
  const TOTAL = "$this->assertSame(3, $cart->total());";
  const method = (body = TOTAL, head = "public function testAdds()") => braced(head, body);
  const EXPECT = "$this->expectException(Late::class);";
  const SKIP = 'if (!ready()) {\n  $this->markTestSkipped("later");\n}';
  const setUp = (name) => `${method(SKIP, `protected function ${name}()`)}\n${method()}`;
  const fed = (rows) =>
    `/** @dataProvider provideSizes */\n${method()}\n${method(rows, "public static function provideSizes()")}`;
  const gated = (version) => `/** @requires PHP >= ${version} */\n${method()}`;
  const stub = (name) => method(`$cart->expects($this->once())->method("${name}")->willReturn(3);\n${TOTAL}`);
  const pairs = (guard) =>
    fed(braced("foreach (sizes() as $a)", braced("foreach (sizes() as $b)", `${guard}yield [$a, $b];`)));

  edits(PATH, inClass("class"), [
    [setUp("setup"), setUp("setUp")],
    [
      method("return $this->size;", "private function testSize()"),
      method("return $this->size;", "private function sizeOfTest()"),
    ],
    [method(), method(TOTAL, "private function testAdds()"), SKIPPED],
    [fed("return [[11], [22], [33]];"), fed("yield from Sizes::all();"), MAY_BE_REMOVED, NOT_JUDGED],
    [fed("yield from [[11], [22], [33]];"), fed("yield from [[11], [22]];"), REMOVED],
    [pairs(""), pairs("if ($a === $b) {\n  continue;\n}\n"), NOT_JUDGED],
    [stub("getSize"), method()],
    [stub("save"), method(), CHECK_LOST],
    [gated("8.10"), gated("8.9")],
    [gated("8.9"), gated("8.10"), SOMETIMES_SKIPPED],
    [method(`${EXPECT}\n$cart->pay();\n${TOTAL}`), method(`${EXPECT}\n$cart->pay();`)],
    [method(`${TOTAL}\n${EXPECT}\n$cart->pay();`), method(`${EXPECT}\n$cart->pay();`), CHECK_LOST],
  ]);
  edits(PATH, inClass("abstract class"), [[method(), fed("return [];")]]);
  edits(PATH, inClass("final class"), [[method(), fed("return [];"), SKIPPED]]);
});
