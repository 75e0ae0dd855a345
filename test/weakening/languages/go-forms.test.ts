import { NEW_EXPECTATION, RELAXED, SWALLOWED } from "../support";
import { braced, edits } from "./forms";

describe("Further forms of Go", () => {
  const PATH = "shop/cart_test.go";
  const inFunc =
    (head, end = "") =>
    (body) =>
      `package shop\n\n${braced(`func ${head}`, `err := pay()\n${body}${end}`)}\n`;
  const onError = (body) => braced("if err != nil", body);
  const AS_TYPE = braced("if _, ok := errors.AsType[*Late](err); !ok", 't.Fatal("other")');

  edits(PATH, inFunc("TestPay(t *testing.T)"), [
    [`var Late *Late\n${braced("if !errors.As(err, &Late)", 't.Fatal("other")')}`, AS_TYPE, NEW_EXPECTATION],
    [AS_TYPE, braced("if err == nil", 't.Fatal("none")'), RELAXED],
    [onError('require.Equal(t, "late", err.Error())'), onError("require.ErrorIs(t, err, ErrLate)"), NEW_EXPECTATION],
  ]);
  edits(PATH, inFunc("ExamplePay()", '\nfmt.Println("paid")\n// Output: paid'), [
    [onError("log.Fatal(err)"), onError("log.Print(err)\nreturn")],
    [onError("log.Fatal(err)"), onError("log.Print(err)"), SWALLOWED],
  ]);
});
