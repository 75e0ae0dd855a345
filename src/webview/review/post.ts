import { postToEditor } from "../host";
import type { PanelMessage } from "./protocol";

export const post: (message: PanelMessage) => void = postToEditor;
