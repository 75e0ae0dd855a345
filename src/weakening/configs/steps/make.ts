import { type Data, keyed, leaf } from "../data/tree";
import { linesOf, narrow, type Place, type Source, textAt, wholeOf } from "../place";
import type { Job, Limit, Step, Variables } from "./model";
import { dashedStep, scriptJob, scriptStep } from "./scripts";

const ASSIGNMENT = /^(?:(?:export|override)\s+)?([\w.-]+)\s*([:?+]*)=\s*/;
const RULE = /^@?([^\s:#][^:#]*)::?(?!=)([^#;]*)(?:;(.*))?/;

/** The targets of a Makefile or the recipes of a justfile. Both branches of a conditional count. */
export function readRecipes(runner: "make" | "just", source: Source): { jobs: Job[]; variables: Data[] } {
  const variables = new Map<string, Data>();
  const jobs = new Map<string, Job>();
  const indented = runner === "make" ? /^\t/ : /^\s/;
  let current: Job[] = [];
  const ignored = /^\.IGNORE\s*:\s*$/m.test(source.text)
    ? [limitAt("tolerated", narrow(wholeOf(source), ".IGNORE"))]
    : [];
  const conditions: Limit[] = [];
  for (const line of logicalLines(source)) {
    const text = textAt(line).replace(/ ?\\\n\s*/g, " ");
    if (indented.test(text)) {
      const step = recipeStep(text, line, variables);
      const limits = [...step.limits, ...ignored, ...conditions];
      for (const job of current) job.steps.push({ ...step, limits, title: job.name });
    } else if (/^\s*ifn?(?:eq|def)\b/.test(text)) conditions.push(limitAt("open", line));
    else if (/^\s*endif\b/.test(text)) conditions.pop();
    else if (ASSIGNMENT.test(text)) assign(variables, text, line);
    else {
      const [, heads, needs = "", inline] = RULE.exec(text) ?? [];
      if (heads === undefined) continue;
      const names = heads
        .trim()
        .split(/\s+/)
        .slice(0, runner === "just" ? 1 : undefined)
        .filter((name) => !/^\.|%/.test(name));
      current = names.map((name) => jobs.get(name) ?? scriptJob(runner, name, line, []));
      const needed = needs.includes("=") ? [] : needs.split(/\s+/).filter((name) => /^[\w:-]+$/.test(name));
      for (const job of current) {
        jobs.set(job.name, job);
        job.steps.push(...needed.map((name) => scriptStep(`${runner} ${name}`, narrow(line, name, heads.length))));
        if (inline !== undefined) job.steps.push(recipeStep(inline, line, variables));
      }
    }
  }
  return { jobs: [...jobs.values()], variables: [...variables.values()] };
}

const limitAt = (effect: Limit["effect"], place: Place): Limit => ({ effect, reason: textAt(place), place });

/** Lines, with those that end in a backslash joined to the next. */
function logicalLines(source: Source): Place[] {
  const lines: Place[] = [];
  for (const line of linesOf(source)) {
    const last = lines.at(-1);
    if (last && source.text[last.end - 1] === "\\") last.end = line.end;
    else lines.push(line);
  }
  return lines;
}

function assign(variables: Map<string, Data>, text: string, line: Place): void {
  const [head = "", name = "", operator] = ASSIGNMENT.exec(text) ?? [];
  const value = text
    .slice(head.length)
    .replace(/#.*/, "")
    .trim()
    .replace(/^"([^"]*)"$/, "$1");
  const earlier = operator === "+" ? `${variables.get(name)?.text ?? ""} ` : "";
  variables.set(name, keyed(name, leaf("scalar", earlier + value, narrow(line, value, head.length)), line));
}

function recipeStep(text: string, line: Place, variables: Variables): Step {
  const place = { ...line, start: line.start + Math.max(0, textAt(line).search(/\S/)) };
  return { ...dashedStep(text.replaceAll("$$", "$"), place), variables };
}
