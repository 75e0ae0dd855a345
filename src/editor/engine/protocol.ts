import type { tasks } from "./tasks";

export type TaskName = keyof typeof tasks;
export type TaskInput<Name extends TaskName> = Parameters<(typeof tasks)[Name]>[0];
export type TaskOutput<Name extends TaskName> = Awaited<ReturnType<(typeof tasks)[Name]>>;

export interface TaskRequest {
  id: number;
  name: TaskName;
  input: unknown;
}

/** Cloning an error between threads drops its class, so a `PremergeError`'s code travels beside it. */
export type TaskReply = { id: number; output: unknown } | { id: number; error: Error; code?: string };
