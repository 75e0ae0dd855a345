import { isolateEnvironment } from "./environment";
import { removeTemporaryFolders } from "./temporary";

isolateEnvironment();

export const mochaHooks = { afterAll: removeTemporaryFolders };
