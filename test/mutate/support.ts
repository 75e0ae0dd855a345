import assert from "node:assert/strict";
import { join } from "node:path";
import { openRepository } from "../../src/git/repository";
import { mutate } from "../../src/mutate/mutate";
import { branchSubject } from "../../src/prove/subject";
import { createGrammars } from "../../src/syntax/parser";
import { analyzer } from "../prove/projects";

export const grammars = createGrammars(join(__dirname, "../../dist/grammars"));

export async function mutateIn({ root }, request = {}, signal?) {
  const repository = await openRepository(root, { signal });
  const ignore = () => undefined;
  const subject = await branchSubject(repository, {}, ignore);
  const dialogue = { consent: assert.fail, onProgress: ignore, onWarning: assert.fail };
  return mutate(repository, analyzer, subject, { ...dialogue, grammars, budgetMs: 600_000, ...request });
}

const label = ({ line, original, replacement }) => `${line}: ${original} → ${replacement}`.trim();

export const statuses = ({ mutants }) => Object.fromEntries(mutants.map((it) => [label(it), it.status]));
