const OPENING = /^[ \t]*(?:\w+\.)?(?:class_|module_|instance_)?eval[ (]+<<[-~]?(["']?)(\w{3,})\1/;
const DECLARES_TESTS = /^[ \t]*(?:it|its|specify|test|def test_\w*)\b/;

/** Respells `class_eval <<~RUBY … RUBY` as `begin … end` where it holds tests, so that they are read like any other. */
export function withEvaluatedTests(text: string): string {
  if (!/eval[ (]+<</.test(text)) return text;
  const lines = text.split("\n");
  let open: { start: number; tag: string; holdsTests: boolean } | undefined;
  for (const [position, line] of lines.entries()) {
    if (!open) {
      const tag = OPENING.exec(line)?.[2];
      open = tag === undefined ? undefined : { start: position, tag, holdsTests: false };
    } else if (line.trim() === open.tag) {
      if (open.holdsTests) asBlock(lines, open.start, position);
      open = undefined;
    } else open.holdsTests ||= DECLARES_TESTS.test(line);
  }
  return lines.join("\n");
}

// What is interpolated becomes a name of the same length.
function asBlock(lines: string[], first: number, last: number): void {
  for (let at = first; at <= last; at++) {
    const line = lines[at] ?? "";
    if (at === first || at === last) lines[at] = (at === first ? "begin" : "end").padEnd(line.length);
    else lines[at] = line.replace(/#\{[^{}]*\}/g, (whole) => "_".repeat(whole.length));
  }
}
