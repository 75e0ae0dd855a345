import { RecordStore } from "../store/records";
import { notify } from "./messages";
import type { Services } from "./services";

/** Private records, under the extension's global storage. */
export function recordsOf({ context }: Pick<Services, "context">): RecordStore {
  return new RecordStore(context.globalStorageUri.fsPath, (message) => notify("warning", message));
}
