import { parentPort } from "node:worker_threads";
import { messageOf, PremergeError } from "../../errors";
import type { TaskReply, TaskRequest } from "./protocol";
import { tasks } from "./tasks";

async function perform({ id, name, input }: TaskRequest): Promise<TaskReply> {
  try {
    return { id, output: await tasks[name](input as never) };
  } catch (error) {
    const code = error instanceof PremergeError ? error.code : undefined;
    return { id, code, error: error instanceof Error ? error : new Error(messageOf(error)) };
  }
}

parentPort?.on("message", (request: TaskRequest) => {
  void perform(request).then((reply) => parentPort?.postMessage(reply));
});
