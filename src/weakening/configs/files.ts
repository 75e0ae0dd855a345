import { CONFIG_PATHS } from "../../change/related-paths";

export const isAttributes = (path: string) => /(?:^|\/)\.gitattributes$/.test(path);
export const isPolicy = (path: string) => CONFIG_PATHS.includes(path) || isAttributes(path);
