// A git hook's location would point commands at the wrong repository; the editor's flag breaks Electron test runners.
const HOST_ONLY = /^(GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX|OBJECT_DIRECTORY)|ELECTRON_RUN_AS_NODE)$/;

const CREDENTIAL = /TOKEN|SECRET|PASSW(OR)?D|CREDENTIAL|ASKPASS|(^|_)(KEY|AUTH|PAT)(_(?!\d)|$)|^VSCODE_GIT_/i;

/** The user's environment, as a repository's command should see it. */
export function commandEnvironment(extra: Record<string, string> = {}): NodeJS.ProcessEnv {
  return { ...without(process.env, HOST_ONLY), ...extra };
}

/** For someone else's code: drops each variable whose name suggests a token, key or password. */
export function withoutCredentials(environment: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return without(environment, CREDENTIAL);
}

function without(environment: NodeJS.ProcessEnv, names: RegExp): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(environment).filter(([name]) => !names.test(name)));
}
