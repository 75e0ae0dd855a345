import type { Repository } from "../git/repository";
import { type Changed, type Commits, keyOf, readLatest, storeOf } from "../prove/record";
import type { RecordFormat } from "../store/records";
import { type Mutation, STATUSES } from "./model";

const FOLDER = "mutations";

const FORMAT: RecordFormat<Mutation> = {
  version: 1,
  parse(data) {
    const { base, head, summary, mutants, losses, gaps } = data as Mutation;
    const texts = [
      ...[base, head, summary, ...gaps.map((it) => it.reason), ...losses.map((it) => it.finding.message)],
      ...[...mutants, ...losses].flatMap(({ path, original, replacement }) => [path, original, replacement]),
    ];
    const isWhole = texts.every((it) => typeof it === "string") && mutants.every((it) => STATUSES.includes(it.status));
    if (!isWhole) throw new Error("No record of planted bugs");
    return data as Mutation;
  },
};

export const saveMutation = (repository: Repository, mutation: Mutation) =>
  storeOf(repository).write(keyOf(mutation, FOLDER), FORMAT, mutation);

export const readMutations = (repository: Repository, change: Changed, warn: (message: string) => void) =>
  readLatest(repository, change, (commits) => storeOf(repository, warn).read(keyOf(commits, FOLDER), FORMAT));

export const mutationLogPath = (repository: Repository, commits: Commits) =>
  storeOf(repository).pathOf(keyOf(commits, FOLDER)).replace(/json$/, "log");
