// A git hook's location would point commands at the wrong repository; the editor's flag breaks Electron test runners.
const HOST_ONLY = /^(GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX|OBJECT_DIRECTORY)|ELECTRON_RUN_AS_NODE)$/;

const CREDENTIAL = /TOKEN|SECRET|PASS(WORD|WD|PHRASE)|CREDENTIAL|ASKPASS|APIKEY|(^|_)(KEY|AUTH|PAT)(_|\d|$)/i;
// Git settings in variables are how CI passes an authorization header; the editor's variables reach its sign-in.
const CREDENTIAL_CARRIER = /^(GIT_CONFIG_(COUNT|VALUE_\d+|PARAMETERS)$|VSCODE_GIT_)/;

/** The user's environment, as a repository's command should see it. */
export function commandEnvironment(extra: Record<string, string> = {}): NodeJS.ProcessEnv {
  return { ...without(process.env, HOST_ONLY), ...extra };
}

/** For someone else's code: drops each variable whose name suggests that it holds a token, key or password. */
export function withoutCredentials(environment: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return without(without(environment, CREDENTIAL), CREDENTIAL_CARRIER);
}

function without(environment: NodeJS.ProcessEnv, names: RegExp): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(environment).filter(([name]) => !names.test(name)));
}
