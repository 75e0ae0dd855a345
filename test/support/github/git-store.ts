import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";

const OPTIONS = { maxBuffer: 2 ** 29, stdio: "pipe" } as const;
const CONFIG =
  "[core]\nbare = true\n[uploadpack]\nallowFilter = true\nallowAnySHA1InWant = true\n[gc]\nauto = 0\n[maintenance]\nauto = false\n";
const data = (content) => [`data ${Buffer.byteLength(content)}\n`, content, "\n"];

/** The bare repository behind a hosted one. Answers about commits never change, so they are kept. */
export class GitStore {
  private readonly answers = new Map();

  constructor(readonly path: string) {
    // All that git needs of a bare repository, made without starting it.
    for (const folder of ["objects/info", "objects/pack", "refs/heads"])
      mkdirSync(join(path, folder), { recursive: true });
    writeFileSync(join(path, "HEAD"), "ref: refs/heads/main\n");
    writeFileSync(join(path, "config"), CONFIG);
  }

  bytes(args, input?) {
    return execFileSync("git", args, { ...OPTIONS, cwd: this.path, input });
  }

  text(...args) {
    return this.bytes(args).toString().trim();
  }

  /** Each branch's SHA, by its full name. Read from the files, as this happens before every request. */
  refs() {
    const folder = join(this.path, "refs/heads");
    const names = readdirSync(folder, { recursive: true }).filter((name) => statSync(join(folder, name)).isFile());
    const shaOf = (name) => readFileSync(join(folder, name), "utf8").trim();
    return new Map(names.map((name) => [`refs/heads/${name.replaceAll(sep, "/")}`, shaOf(name)]));
  }

  setRef(ref, sha) {
    mkdirSync(dirname(join(this.path, ref)), { recursive: true });
    writeFileSync(join(this.path, ref), `${sha}\n`);
  }

  /** Files are `{ path: content }`: null deletes one, and `{ mode, content }` makes a symlink or a submodule. */
  commit(ref, parent, files, { message, author, at }) {
    const person = `${author} <${author}@example.com> ${Math.floor(Date.parse(at) / 1000)} +0000`;
    const changes = Object.entries(files).flatMap(([path, file]) => {
      if (file === null) return [`D ${JSON.stringify(path)}\n`];
      const { mode, content } = file.mode ? file : { mode: "100644", content: file };
      if (mode === "160000") return [`M ${mode} ${content} ${JSON.stringify(path)}\n`];
      return [`M ${mode} inline ${JSON.stringify(path)}\n`, ...data(content)];
    });
    const header = [
      `commit ${ref}\nmark :1\ncommitter ${person}\n`,
      ...data(message),
      parent ? `from ${parent}\n` : "",
    ];
    const input = Buffer.concat([...header, ...changes, "\nget-mark :1\n"].map((part) => Buffer.from(part)));
    const oid = this.bytes(["fast-import", "--quiet", "--force"], input).toString().trim();
    this.answers.set(oid, { oid, type: "commit" });
    return oid;
  }

  resolve(expression) {
    if (this.answers.has(expression)) return this.answers.get(expression);
    const line = this.bytes(["cat-file", "--batch-check"], `${expression}\n`).toString();
    const [, oid, type] = /^([0-9a-f]{40}) (\w+) \d+$/m.exec(line) ?? [];
    if (oid === expression) this.answers.set(oid, { oid, type });
    return oid && { oid, type };
  }

  blob(oid) {
    return this.kept(["blob", oid], () => this.bytes(["cat-file", "blob", oid]));
  }

  /** Each entry below a commit, by path. */
  tree(sha) {
    return this.kept(["tree", sha], () => {
      const entries = this.text("ls-tree", "-r", "-t", "-z", sha).matchAll(/(\d+) (\w+) (\w+)\t([^\0]+)/g);
      return new Map([...entries].map(([, mode, type, oid, path]) => [path, { mode, type, oid, path }]));
    });
  }

  /** The commits of a range, oldest first. */
  log(...range) {
    return this.kept(["log", ...range], () => {
      const records = this.text("log", "-z", "--reverse", "--format=%H%n%ct%n%an%n%B", ...range).split("\0");
      return records.filter(Boolean).map((record) => {
        const [oid, seconds, author, ...lines] = record.split("\n");
        const date = new Date(Number(seconds) * 1000).toISOString().replace(".000", "");
        return { oid, date, author, message: lines.join("\n").trim() };
      });
    });
  }

  mergeBase(base, head) {
    return this.kept(["merge-base", base, head], () => this.text("merge-base", base, head));
  }

  conflicts(base, head) {
    const merge = () => spawnSync("git", ["merge-tree", "--write-tree", base, head], { cwd: this.path }).status === 1;
    return this.kept(["conflicts", base, head], merge);
  }

  /** What a pull request from `head` into `base` changes. */
  changedFiles(base, head) {
    return this.kept(["diff", base, head], () => {
      const diff = (format) => this.text("diff-tree", "-r", "-z", "-M", format, this.mergeBase(base, head), head);
      const counts = [...diff("--numstat").matchAll(/([\d-]+)\t([\d-]+)\t(?:\0[^\0]+\0)?[^\0]+/g)];
      const entries = diff("--raw").matchAll(/:\d+ \d+ (\w+) (\w+) (?:R\d+\0([^\0]+)|([A-Z]))\0([^\0]+)/g);
      return [...entries].map(([, oldOid, oid, oldPath, letter, path], index) => ({
        path,
        oldPath,
        oid: letter === "D" ? oldOid : oid,
        status: oldPath ? "renamed" : ({ A: "added", D: "removed", T: "changed" }[letter] ?? "modified"),
        additions: Number(counts[index][1]) || 0,
        deletions: Number(counts[index][2]) || 0,
      }));
    });
  }

  private kept(key, compute) {
    const name = key.join(" ");
    if (!this.answers.has(name)) this.answers.set(name, compute());
    return this.answers.get(name);
  }
}
