import { cases, CHECK_LOST, indented, MAY_BE_LOST, NEW_EXPECTATION, NOT_JUDGED, RELAXED, REMOVED } from "./support";

describe("Two ways to assert the same", () => {
  describe("in JavaScript", () => {
    const polling = (most) => `for (let tries = 0; !up(); tries++) if (tries > ${most}) throw new Error("down");`;
    cases("test/a.test.js", (body) => `it("works", () => {\n${body}\n});\n`, [
      ["no calls", "expect(spy).toHaveBeenCalledTimes(0);", "expect(spy).not.toHaveBeenCalled();"],
      ["a spy's own field", "expect(spy.called).to.be.true;", "expect(spy).toHaveBeenCalled();"],
      [
        "one call and its arguments",
        "expect(spy).toHaveBeenCalledTimes(1);\nexpect(spy).toHaveBeenCalledWith(2);",
        "expect(spy).toHaveBeenCalledExactlyOnceWith(2);",
      ],
      [
        "but not the arguments alone",
        "expect(spy).toHaveBeenCalledExactlyOnceWith(2);",
        "expect(spy).toHaveBeenCalledWith(2);",
        RELAXED,
      ],
      ["an absent element", "expect(query()).toBeNull();", "expect(query()).not.toBeInTheDocument();"],
      [
        "a wildcard for what was empty",
        "expect(a).toEqual({ b: undefined });",
        "expect(a).toEqual({ b: expect.anything() });",
        "expectation-changed unconfirmed",
      ],
      [
        "an empty field for what had a value",
        "expect(a).toEqual({ b: 1 });",
        "expect(a).toEqual({ b: undefined });",
        "expectation-changed unconfirmed",
      ],
      [
        "a callback's error and an await",
        "load((error, text) => {\nassert.equal(error, undefined);\nassert.equal(text, 1);\n});",
        "const text = load();\nassert.equal(text, 1);",
        NOT_JUDGED,
      ],
      [
        "a listener that is now shared",
        'a.on("data", (chunk) => expect(chunk).toBe("x"));\nb.on("data", (chunk) => expect(chunk).toBe("x"));',
        'const listen = (chunk) => expect(chunk).toBe("x");\na.on("data", listen);\nb.on("data", listen);',
        NOT_JUDGED,
      ],
      [
        "an error expected by a failure after the handler",
        "expect(() => run()).toThrow();",
        "try {\nrun();\n} catch (error) {\nreturn;\n}\nassert.fail();",
      ],
      [
        "a check made twice, and once",
        "expect(a).toBe(1);\nexpect(b).toBe(2);\nexpect(a).toBe(1);",
        "expect(a).toBe(1);\nexpect(b).toBe(2);",
      ],
      [
        "one expected error in a variable, and another",
        "t.throws(run, expectedError);",
        "t.throws(run, expectedSync);",
        NEW_EXPECTATION,
      ],
      [
        "but not an assertion that tape skips",
        "t.equal(a, 1);",
        "t.equal(a, 1, { skip: true });",
        "assertion-relaxed high",
      ],
      ["more patience in a polling loop", polling(5), polling(50)],
    ]);
  });

  describe("in Python", () => {
    cases("tests/test_a.py", (body) => `def test_works():\n${indented(body, 4)}\n`, [
      ["a list that is not empty", "assert len(items) > 0", "assert items"],
      [
        "one call and its arguments",
        "assert m.call_count == 1\nm.assert_called_with(2)",
        "m.assert_called_once_with(2)",
      ],
      [
        "two default tolerances",
        "assertAlmostEqual(a, 1.5)",
        "assert a == pytest.approx(1.5)",
        "tolerance-widened low",
      ],
      [
        "an empty pattern and none",
        'with pytest.raises(KeyError, match=""):\n    run()',
        "with pytest.raises(KeyError):\n    run()",
      ],
      [
        "no warnings",
        "with pytest.warns(None) as seen:\n    run()\nassert len(seen) == 0",
        'with warnings.catch_warnings():\n    warnings.simplefilter("error")\n    run()',
        MAY_BE_LOST,
      ],
      [
        "no warnings, in one line",
        'with warnings.catch_warnings():\n    warnings.simplefilter("error")\n    run()',
        'with warnings.catch_warnings(action="error"):\n    run()',
        NOT_JUDGED,
      ],
      [
        "a warning expected inside an error",
        "with pytest.raises(KeyError):\n    assert a == 1\n    run()",
        "with pytest.raises(KeyError), pytest.warns(Old):\n    assert a == 1\n    run()",
        NEW_EXPECTATION,
      ],
      [
        "an expectation with a name",
        "with pytest.raises(KeyError):\n    run()\nwith pytest.raises(KeyError):\n    walk()",
        "fails = pytest.raises(KeyError)\nwith fails:\n    run()\nwith fails:\n    walk()",
      ],
    ]);
  });

  describe("in PHP", () => {
    const mock = "$bank->expects($this->exactly(2))->method('pay')";
    cases(
      "tests/ATest.php",
      (body) => `<?php\nclass ATest {\n  function testWorks() {\n${body}\n$this->assertSame(1, run());\n  }\n}\n`,
      [
        [
          "rounding that is under test",
          "$this->assertSame(4, $calc->round(3.5, UP));",
          "$this->assertSame(4, $calc->round('3.5', UP));",
          NEW_EXPECTATION,
        ],
        [
          "assertions in a chain",
          "$page->assertOk();\n$page->assertSee('a');",
          "$page->assertOk()->assertSee('a');",
          NOT_JUDGED,
        ],
        [
          "arguments in a map",
          `${mock}->withConsecutive([1], [2]);`,
          `${mock}->willReturnMap([[1, true], [2, true]]);`,
          NOT_JUDGED,
        ],
        ["a Mockery stub and none", "$bank->shouldReceive('pay')->andReturn(1);", "", NOT_JUDGED],
        [
          "but not a Mockery expectation",
          "$bank->shouldReceive('pay')->once();",
          "$bank->shouldReceive('pay');",
          CHECK_LOST,
        ],
      ],
    );
  });

  describe("in a Python file", () => {
    const test = "def test_works():\n    assert run() == 1\n";
    cases("tests/test_a.py", (text) => text, [
      ["a marker that is built but not used", test, `on_unix = pytest.mark.skipif(WINDOWS)(pytest.mark.slow)\n${test}`],
    ]);
  });

  describe("in Pest", () => {
    cases("tests/ATest.php", (body) => `<?php\ntest('pays', ${body});\n`, [
      ["a body that a call builds", "fn () => expect(pay())->toBe(1)", "withBank(fn () => expect(pay())->toBe(1))"],
    ]);
  });

  describe("in Ruby", () => {
    const generated = (examples) =>
      `describe Status do\n  CODES.each do |code|\n    class_eval <<~RUBY\n      context "with #{code}" do\n        let(:code) { #{code} }\n${indented(examples, 8)}\n      end\n    RUBY\n  end\nend\n`;
    const [valid, frozen] = ["it { is_expected.to be_valid }", "it { is_expected.to be_frozen }"];
    cases("spec/a_spec.rb", generated, [
      ["examples in an evaluated heredoc, reordered", `${valid}\n${frozen}`, `${frozen}\n${valid}`],
      ["but not with one gone", `${valid}\n${frozen}`, valid, REMOVED],
    ]);
    const CLASS = "assert_equal Shop::Cart, cart.class";
    cases("test/a_test.rb", (body) => `class ATest < Minitest::Test\n  def test_works\n    ${body}\n  end\nend\n`, [
      ["an exact class", CLASS, "assert_instance_of Shop::Cart, cart"],
      ["the same in RSpec", "expect(cart.class).to eq(Cart)", "expect(cart).to be_an_instance_of(Cart)"],
      ["but not any subclass", CLASS, "assert_kind_of Shop::Cart, cart", RELAXED],
    ]);
  });
});
