import { postToEditor } from "../host";
import type { CompareMessage } from "./protocol";

export const post: (message: CompareMessage) => void = postToEditor;
