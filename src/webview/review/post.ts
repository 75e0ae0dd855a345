import { createContext } from "preact";
import { postToEditor } from "../host";
import type { PanelMessage } from "./protocol";

export const post: (message: PanelMessage) => void = postToEditor;

/** Where rows of evidence send their clicks. A page that shows several reviews says which one is meant. */
export const EvidencePost = createContext(post);
