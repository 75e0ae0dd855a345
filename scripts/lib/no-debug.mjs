// Stands for the `debug` package in the build. simple-git sets up a dozen of its loggers for each command.
const log = Object.assign(() => undefined, { namespace: "", extend: () => log });

export default Object.assign(() => log, { formatters: {} });
