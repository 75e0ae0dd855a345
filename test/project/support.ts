import { readProject } from "../../src/project/read";

/** The project that some files make, given as `{ path: text }`. */
export const projectOf = (files) =>
  readProject({
    paths: new Set(Object.keys(files)),
    read: async (paths) => new Map(paths.filter((path) => path in files).map((path) => [path, files[path]])),
  });
