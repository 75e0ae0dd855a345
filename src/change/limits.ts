export const MEGABYTE = 1024 * 1024;

/** Past one of these, files are reported as unread rather than read slowly. */
export const LIMITS = {
  files: 20_000,
  fileBytes: 2 * MEGABYTE,
  lockfileBytes: 20 * MEGABYTE,
  totalBytes: 200 * MEGABYTE,
  commits: 1000,
};
