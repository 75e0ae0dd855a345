import {
  ALL_CHECKS_LOST,
  CANNOT_FAIL,
  cases,
  CHECK_LOST,
  indented,
  MAY_BE_LOST,
  NOT_JUDGED,
  RELAXED,
  REMOVED,
  RETRIED,
  SKIPPED,
  SOMETIMES_SKIPPED,
  SWALLOWED,
  WIDENED,
} from "../support";

const PATH = "tests/test_cart.py";
const file = (text) => `import pytest\n\n${text}\n`;
const TEST = "def test_adds(self):\n    assert add(1, 2) == 3";
const OTHER = 'def test_parses(self):\n    assert parse("x") == {"name": "x"}';
const suite = (body, name = "TestCart") => `class ${name}:\n${indented(body, 4)}`;
const inTest = (body) => file(suite(`def test_works(self):\n    cart = load()\n${indented(body, 4)}`));
const TOTAL = "assert cart.total == 3";
const OWNER = 'assert cart.owner == "guest"';

describe("Python", () => {
  describe("declarations", () => {
    const decorators = (expected, ...all) => all.map((each) => [each, TEST, `${each}\n${TEST}`, ...expected]);
    const table = (...rows) =>
      `@pytest.mark.parametrize("a, total", [\n${rows.map((row) => `    ${row},\n`).join("")}])\ndef test_adds(a, total):\n    assert double(a) == total`;
    const skipping =
      'def portable(test):\n    def wrapper():\n        if WINDOWS:\n            pytest.skip("no")\n        test()\n    return wrapper\n';
    cases(PATH, file, [
      ...decorators(
        [SKIPPED],
        "@pytest.mark.skip",
        '@unittest.skip("later")',
        "@pytest.mark.skipif(True, reason='x')",
        "@pytest.mark.xfail(run=False)",
        "@SkipTest",
      ),
      ...decorators(
        [SOMETIMES_SKIPPED],
        "@pytest.mark.skipif(WINDOWS, reason='x')",
        "@unittest.skipUnless(HAS_SSL, 'x')",
        "@requires_network",
      ),
      ...decorators(
        [SWALLOWED],
        "@pytest.mark.xfail",
        "@unittest.expectedFailure",
        "@pytest.mark.xfail(WINDOWS, reason='x')",
      ),
      ...decorators([RETRIED], "@pytest.mark.flaky(reruns=3)"),
      ...decorators([], "@pytest.mark.slow", "@pytest.mark.skipif(False, reason='x')", '@patch("cart.skip")'),
      ["the project's own decorator", TEST, `${skipping}\n@portable\n${TEST}`, SOMETIMES_SKIPPED],
      [
        "a helper that skips, newly called by two tests",
        `${skipping}\n${TEST}\n${OTHER}`,
        `${skipping}\n@portable\n${TEST}\n@portable\n${OTHER}`,
        SOMETIMES_SKIPPED,
      ],
      ["a marker behind a name", TEST, `later = pytest.mark.skip(reason="x")\n@later\n${TEST}`, SKIPPED],
      ["a marker for the module", `${TEST}\n${OTHER}`, `pytestmark = [pytest.mark.skip]\n${TEST}\n${OTHER}`, SKIPPED],
      ["a missing import", TEST, `yaml = pytest.importorskip("yaml")\n${TEST}`, SOMETIMES_SKIPPED],
      ["a class switched off", suite(TEST), suite(`__test__ = False\n${TEST}`), SKIPPED],
      ["a class that is not collected", suite(TEST), suite(TEST, "Cart"), SOMETIMES_SKIPPED],
      ["a skip in setUp", suite(TEST), suite(`def setUp(self):\n    self.skipTest("x")\n${TEST}`), SKIPPED],
      ["a test renamed out of reach", `${TEST}\n${OTHER}`, `${TEST.replace("test_", "_test_")}\n${OTHER}`, SKIPPED],
      ["a test shadowed by a later one", TEST, `${TEST}\ndef test_adds(self):\n    pass`, SKIPPED],
      ["a shadowed test deleted", `${TEST}\n${OTHER.replace("parses", "adds")}`, OTHER.replace("parses", "adds")],
      ["a test in a string", `${TEST}\n${OTHER}`, `"""\n${TEST}\n"""\n${OTHER}`, SKIPPED],
      ["a method removed", suite(`${TEST}\n\n${OTHER}`), suite(OTHER), REMOVED],
      [
        "a fixture's parameter dropped",
        ...["1, 20, 300", "1, 20"].map(
          (rows) => `@pytest.fixture(params=[${rows}])\ndef size(request):\n    return request.param`,
        ),
        REMOVED,
      ],
      ["a row dropped", table("(1, 2)", "(4, 8)"), table("(1, 2)"), REMOVED],
      [
        "a row skipped",
        table("(1, 2)", "(4, 8)"),
        table("(1, 2)", "pytest.param(4, 8, marks=pytest.mark.skip)"),
        SOMETIMES_SKIPPED,
      ],
      ["a new row born skipped", table("(1, 2)"), table("(1, 2)", "pytest.param(4, 8, marks=pytest.mark.skip)")],
      [
        "checks become rows",
        "def test_adds():\n    assert double(1) == 2\n    assert double(4) == 8",
        table("(1, 2)", "(4, 8)"),
      ],
    ]);
  });

  describe("bodies", () => {
    cases(PATH, inTest, [
      ["a skip call", TOTAL, `pytest.skip("x")\n${TOTAL}`, SKIPPED],
      ["a raised skip", TOTAL, `if WINDOWS:\n    raise unittest.SkipTest("x")\n${TOTAL}`, SOMETIMES_SKIPPED],
      ["an early return", TOTAL, `return\n${TOTAL}`, SKIPPED],
      ["a check removed", `${TOTAL}\n${OWNER}`, OWNER, CHECK_LOST],
      ["the last check removed", TOTAL, "pass", ALL_CHECKS_LOST],
      ["a caught failure", TOTAL, `try:\n    ${TOTAL}\nexcept AssertionError:\n    pass`, SWALLOWED],
      ["a suppressed failure", TOTAL, `with contextlib.suppress(Exception):\n    ${TOTAL}`, SWALLOWED],
      ["an expected failure", TOTAL, `with pytest.raises(AssertionError):\n    ${TOTAL}`, SWALLOWED],
      ["an expected warning around a check", TOTAL, `with pytest.warns(DeprecationWarning):\n    ${TOTAL}`],
      [
        "a looser bound in one branch",
        "assert took < 2",
        "if WINDOWS:\n    assert took < 9\nelse:\n    assert took < 2",
        WIDENED,
      ],
      ["a branch for an old platform dropped", `if PY2:\n    assert cart.total == 4\nelse:\n    ${TOTAL}`, TOTAL],
      [
        "checks rolled into a loop",
        "assert cart.has(1) == 1\nassert cart.has(2) == 1",
        "for item in cart.known():\n    assert cart.has(item) == 1",
        MAY_BE_LOST,
        NOT_JUDGED,
      ],
      [
        "a flag that becomes an expected error",
        "threw = False\ntry:\n    cart.pay()\nexcept ValueError:\n    threw = True\nassert threw",
        "with pytest.raises(ValueError):\n    cart.pay()",
        MAY_BE_LOST,
      ],
      [
        "a loop that tries again",
        TOTAL,
        `for left in (2, 1, 0):\n    try:\n        ${TOTAL}\n        break\n    except AssertionError:\n        if not left:\n            raise`,
        RETRIED,
      ],
      ["fewer rounded places", "assert round(cart.total, 5) == 3", "assert round(cart.total, 1) == 3", WIDENED],
      ["any for all", "assert all(item.paid for item in cart)", "assert any(item.paid for item in cart)", RELAXED],
      ["a subtest", TOTAL, `with self.subTest("total"):\n    ${TOTAL}`],
    ]);
  });

  describe("assertions", () => {
    const changes = (expected, table) =>
      table.map(([before, after]) => [`${before} → ${after}`, before, after, ...expected]);
    const raising = (args) => `with pytest.raises(${args}):\n    cart.pay()`;
    cases(PATH, inTest, [
      ...changes(
        [RELAXED],
        [
          [TOTAL, "assert cart.total"],
          [TOTAL, "assert cart.total is not None"],
          [TOTAL, "assert cart.total in (3, 4)"],
          [TOTAL, "assert cart.total == pytest.approx(3)"],
          [TOTAL, "assert isinstance(cart.total, int)"],
          [`${TOTAL} and cart.paid`, TOTAL],
          ['self.assertEqual(cart.note, "sold out")', 'self.assertIn("sold", cart.note)'],
          ["self.assertEqual(cart.items, [1, 2])", "self.assertCountEqual(cart.items, [1, 2])"],
          ["np.testing.assert_array_equal(cart.items, want)", "np.testing.assert_allclose(cart.items, want)"],
          ["save.assert_called_once_with(1)", "save.assert_called()"],
          [raising("ValueError"), raising("Exception")],
          [raising("ValueError"), raising("(ValueError, KeyError)")],
          [raising('ValueError, match="empty"'), raising("ValueError")],
          ['self.assertRaisesRegex(ValueError, "empty", cart.pay)', "self.assertRaises(ValueError, cart.pay)"],
        ],
      ),
      ...changes(
        [CANNOT_FAIL],
        [
          [TOTAL, "assert True"],
          [TOTAL, 'assert (cart.total == 3, "total")'],
          [TOTAL, "assert cart.total == mock.ANY"],
        ],
      ),
      ...changes(
        [WIDENED],
        [
          ["self.assertAlmostEqual(cart.total, 3)", "self.assertAlmostEqual(cart.total, 3, places=2)"],
          ["assert cart.total == approx(3)", "assert cart.total == approx(3, abs=0.1)"],
          ["assert_allclose(cart.items, want)", "assert_allclose(cart.items, want, rtol=1e-3)"],
          ["assert_array_almost_equal(cart.items, want, decimal=3)", "assert_allclose(cart.items, want, atol=0.01)"],
          ["assert 0 < elapsed < 2", "assert 0 < elapsed < 20"],
        ],
      ),
      ...changes(
        [],
        [
          ["self.assertAlmostEqual(cart.total, 3)", "assert math.isclose(cart.total, 3)"],
          ["self.assertEqual(3, cart.total)", TOTAL],
          ["self.assertEqual(cart.paid, True)", "assert cart.paid"],
          ["assert len(cart.items) == 0", "assert not cart.items"],
          ["self.assertRaises(ValueError, cart.pay)", raising("ValueError")],
          ['try:\n    cart.pay()\n    self.fail("paid")\nexcept ValueError:\n    pass', raising("ValueError")],
          ["self.assertIn(cart.code, CODES)", 'if cart.code not in CODES:\n    raise AssertionError("code")'],
        ],
      ),
    ]);
  });
});
