import { NOT_JUDGED, RELAXED, SWALLOWED } from "../support";
import { braced, edits } from "./forms";

describe("Further forms of Java", () => {
  const PATH = "src/test/java/CartTest.java";
  const test = (body, head = "@Test") => braced(`${head}\npublic void adds()`, body);
  const file = (header) => (body) => `${header}\n${braced("class CartTest", body)}\n`;
  const TOTAL = "assertEquals(3, cart.total);";
  const caught = (type) => `try {\n  ${TOTAL}\n} catch (${type} e) {\n}`;
  const RULE = 'thrown.expect(Late.class);\nthrown.expectMessage("too");\nthrown.expectMessage("late");';
  const NAME = 'assertEquals("guest", cart.name());';

  edits(PATH, (body) => file("")(test(body)), [
    [TOTAL, caught("Exception")],
    [TOTAL, caught("Throwable"), SWALLOWED],
    [
      NAME,
      `await().until(() -> {\n  try {\n    ${NAME}\n    return true;\n  } catch (Exception e) {\n    return false;\n  }\n});`,
    ],
    [
      `${RULE}\nverify(cart).pay();`,
      'assertThatThrownBy(() -> verify(cart).pay()).isInstanceOf(Late.class).hasMessageContainingAll("too", "late");',
    ],
    [NAME, 'assertThat(cart.name()).matches("guest");'],
    [NAME, 'assertThat(cart.name()).matches("g.*");', RELAXED],
  ]);
  edits(PATH, file(""), [
    [test(NAME, "@Test(expected = Late.class)"), test("assertThrows(Late.class, () -> cart.name());"), NOT_JUDGED],
    [test("assertThat(true).isTrue();"), ""],
  ]);

  const UNWRAPPED = ["assertThat(cart.size(), is(3));", "assertThat(cart.size(), hasValue(3));"].map((body) =>
    test(body),
  );
  edits(PATH, file("import static shop.Optionals.hasValue;"), [[...UNWRAPPED, NOT_JUDGED]]);
  edits(PATH, file("import static org.hamcrest.Matchers.hasValue;"), [[...UNWRAPPED, RELAXED]]);
});
