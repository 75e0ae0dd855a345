import { Worker } from "node:worker_threads";
import { cancelled, PremergeError } from "../../errors";
import type { TaskInput, TaskName, TaskOutput, TaskReply, TaskRequest } from "./protocol";

/** A worker thread that starts on first use, and again after a crash. */
export class Engine {
  private worker?: Worker;
  private disposed = false;
  private nextId = 0;
  private readonly waiting = new Map<number, { resolve(output: unknown): void; reject(error: Error): void }>();

  constructor(private readonly workerPath: string) {}

  run<Name extends TaskName>(name: Name, input: TaskInput<Name>): Promise<TaskOutput<Name>> {
    if (this.disposed) return Promise.reject(cancelled());
    const request: TaskRequest = { id: this.nextId++, name, input };
    return new Promise((resolve, reject) => {
      this.waiting.set(request.id, { resolve, reject });
      (this.worker ??= this.start()).postMessage(request);
    });
  }

  dispose(): void {
    this.disposed = true;
    this.stop(cancelled());
  }

  private start(): Worker {
    return new Worker(this.workerPath)
      .on("message", (reply: TaskReply) => this.settle(reply))
      .on("error", (error) => this.stop(error));
  }

  private settle(reply: TaskReply): void {
    const caller = this.waiting.get(reply.id);
    this.waiting.delete(reply.id);
    if ("output" in reply) caller?.resolve(reply.output);
    else
      caller?.reject(reply.code === undefined ? reply.error : new PremergeError(reply.code, reply.error.message, ""));
  }

  private stop(reason: Error): void {
    void this.worker?.terminate();
    this.worker = undefined;
    for (const caller of this.waiting.values()) caller.reject(reason);
    this.waiting.clear();
  }
}
