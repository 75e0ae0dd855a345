import { indented, NOT_JUDGED, RELAXED, REMOVED, SKIPPED, SWALLOWED, WIDENED } from "../support";
import { edits } from "./forms";

describe("Further forms of Python", () => {
  const PATH = "tests/test_cart.py";
  const inTest = (body) => `def test_works():\n    cart = load()\n${indented(body, 4)}\n`;
  const TOTAL = "assert cart.total == 3";
  const caught = (body, type) => `try:\n${indented(body, 4)}\nexcept ${type}:\n    pass`;
  const FETCH = "total = fetch()\nassert total == 3";
  const FOUND = 'for line in cart.log:\n    if "paid" in line:\n        assert line.level == 2\n        ';
  const FIRST = 'line = cart.log[0]\nassert "paid" in line\nassert line.level == 2';

  edits(PATH, inTest, [
    [TOTAL, caught(TOTAL, "KeyError")],
    [TOTAL, caught(TOTAL, "Exception"), SWALLOWED],
    [TOTAL, caught(TOTAL, "(KeyError, AssertionError)"), SWALLOWED],
    ["assert cart.fetch() == 3", caught("assert cart.fetch() == 3", "TimeoutError"), SWALLOWED],
    [FETCH, caught(FETCH, "TimeoutError"), SWALLOWED],
    [FIRST, `${FOUND}return\nraise AssertionError("none")`, NOT_JUDGED],
    ...["check_like=True", "check_less_precise=True", "ignore_row_order=True"].map((option) => [
      "assert_table_equal(cart, expected)",
      `assert_table_equal(cart, expected, ${option})`,
      RELAXED,
    ]),
    [
      "assert_frame_equal(cart, expected, check_dtype=False)",
      "assert_frame_equal(cart, expected, check_dtype=False, check_like=True)",
      RELAXED,
    ],
    ["assert_array_equal(cart, expected, strict=True)", "assert_array_equal(cart, expected)", RELAXED],
    ["assert_frame_equal(cart, expected, check_like=True)", "assert_frame_equal(cart, expected)", NOT_JUDGED],
    ["ids = cart.ids\nassert ids == [1, 2]", "ids = sorted(cart.ids)\nassert ids == [1, 2]", RELAXED],
  ]);

  edits(
    PATH,
    (rows) => `${rows}\n\n@pytest.mark.parametrize("size", ROWS)\ndef test_packs(size):\n    assert pack(size)\n`,
    [
      ["ROWS = [11, 22, 33]", "ROWS = [11]\nif big:\n    ROWS += [22]\n    ROWS.append(33)"],
      ["ROWS = [11]\nROWS.append(22)\nROWS.append(33)", "ROWS = [11]\nROWS.append(22)", REMOVED],
    ],
  );

  edits(
    PATH,
    (limit) => `def limit(factor):\n    return ${limit} * factor\n\n${inTest("assert cart.age < limit(2)")}`,
    [
      ["5", "50", WIDENED],
      ["50", "5"],
    ],
  );

  describe("with a stub", () => {
    const suite = (base) => (more) =>
      `class TestCart(${base}):\n    def test_total(self):\n        ${TOTAL}\n\n${indented(more, 4)}\n`;
    const STUB = '@pytest.mark.skip("later")\ndef test_fills(self):\n    pass';
    edits(PATH, suite("shared.StoreTests"), [["", STUB, SKIPPED]]);
    edits(PATH, suite("BaseTest"), [["", STUB, "test-skipped low"]]);
  });
});
