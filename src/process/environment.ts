import { delimiter } from "node:path";

// A git hook's location would point commands at the wrong repository; the editor's flag breaks Electron test runners.
const HOST_ONLY = /^(GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX|OBJECT_DIRECTORY)|ELECTRON_RUN_AS_NODE)$/;

// They say where programs and their files are, and how to print. Windows ignores the case of a name.
const ALLOWED = new RegExp(
  `^(?:${[
    "PATH|HOME|USER|LOGNAME|SHELL|TMPDIR|TZ|LANG|LANGUAGE|LC_(?:ALL|CTYPE|COLLATE|MESSAGES|NUMERIC|TIME)|TERM|NO_COLOR|CI",
    "XDG_(?:CACHE|CONFIG|DATA|STATE)_HOME|SSL_CERT_(?:FILE|DIR)|NODE_EXTRA_CA_CERTS|(?:REQUESTS|CURL)_CA_BUNDLE",
    "SYSTEM(?:ROOT|DRIVE)|WINDIR|COMSPEC|PATHEXT|TE?MP|USER(?:NAME|PROFILE)|(?:LOCAL)?APPDATA|PROGRAM(?:DATA|FILES)",
    "GIT_(?:AUTHOR|COMMITTER)_(?:NAME|EMAIL)|GIT_CONFIG_(?:GLOBAL|SYSTEM|NOSYSTEM)",
    "(?:JAVA|CARGO|RUSTUP|PNPM|VOLTA|GEM)_HOME|GO(?:ROOT|PATH|CACHE|MODCACHE|TOOLCHAIN)|NODE_PATH|NVM_DIR",
    "VIRTUAL_ENV|CONDA_(?:PREFIX|DEFAULT_ENV)|PYENV_(?:ROOT|VERSION)|PYTHONPATH",
  ].join("|")})$`,
  "i",
);

/** The user's environment, as a repository's command should see it. */
export function commandEnvironment(extra: Record<string, string> = {}): NodeJS.ProcessEnv {
  return { ...only((name) => !HOST_ONLY.test(name)), ...extra };
}

/** For someone else's code: the few variables that tools need to start, and those that the user names. */
export function restrictedEnvironment(named: readonly string[]): NodeJS.ProcessEnv {
  return only((name) => ALLOWED.test(name) || (named.includes(name) && !HOST_ONLY.test(name)));
}

function only(keeps: (name: string) => boolean): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => keeps(name)));
}

/** An environment with folders put first in one of its search paths, however Windows spells that name. */
export function prependedTo(env: NodeJS.ProcessEnv, variable: string, folders: readonly string[]): NodeJS.ProcessEnv {
  const name = Object.keys(env).find((it) => it.toUpperCase() === variable) ?? variable;
  return { ...env, [name]: [...folders, env[name]].filter(Boolean).join(delimiter) };
}
