// The files that a script sees. They live in memory, and at first there is only the script itself.

const { reads, writes } = require("./accesses.js");
const { Buffer } = require("./buffer.js");
const { wrongType } = require("./errors.js");
const { mainFile, mainFolder } = require("./main-file.js");
const { basename, dirname, resolve } = require("./path.js");

/** @typedef {Map<string, Entry>} Folder */
/** @typedef {Folder | File} Entry */

class File {
    #size = 0;
    /** Joined only when they are read, so that appending copies nothing. @type {Uint8Array[]} */
    #parts = [];

    get size() {
        reads(this);
        return this.#size;
    }

    /** A gap before `position` is filled with zeros. @param {Uint8Array} bytes */
    write(bytes, position = this.#size) {
        writes(this);
        const size = Math.max(this.#size, position + bytes.length);
        if (position === this.#size) {
            this.#parts.push(bytes);
        } else {
            const whole = new Uint8Array(size);
            whole.set(Buffer.concat(this.#parts));
            whole.set(bytes, position);
            this.#parts = [whole];
        }
        this.#size = size;
    }

    truncate() {
        writes(this);
        this.#parts = [];
        this.#size = 0;
    }

    read(start = 0, end = Infinity) {
        reads(this);
        return Buffer.concat(this.#parts).subarray(start, end);
    }
}

/** @type {Folder} */
const root = new Map();
const script = new File();
script.write(Buffer.from(native.source()));
root.set(basename(mainFolder), new Map([[basename(mainFile), script]]));
root.set("tmp", new Map());

/** Each with its errno on Linux, and libuv's words. */
const faults = {
    ENOENT: [-2, "no such file or directory"],
    EBADF: [-9, "bad file descriptor"],
    EEXIST: [-17, "file already exists"],
    ENOTDIR: [-20, "not a directory"],
    EISDIR: [-21, "illegal operation on a directory"],
    EINVAL: [-22, "invalid argument"],
    ENOTEMPTY: [-39, "directory not empty"],
};

/** @param {keyof typeof faults} code @param {string} syscall @param {string} [path] */
function fault(code, syscall, path) {
    const [errno, words] = faults[code];
    const message = `${code}: ${words}, ${syscall}${path === undefined ? "" : ` '${path}'`}`;
    return Object.assign(
        new Error(message),
        { errno, code, syscall },
        path !== undefined && { path },
    );
}

/** @param {unknown} path @returns {asserts path is string} */
function checkPath(path) {
    if (typeof path === "number") {
        native.refuse("a file descriptor in place of a path is not modelled");
    }
    if (typeof path !== "string") throw wrongType("path", "string", path);
}

/** @param {string} path */
function find(path) {
    /** @type {Entry | undefined} */
    let entry = path === "" ? undefined : root;
    let walked = "";
    for (const name of resolve(path).split("/").filter(Boolean)) {
        reads((walked += `/${name}`));
        entry = entry instanceof Map ? entry.get(name) : undefined;
    }
    return entry;
}

/** @param {string} path @param {string} syscall */
function existing(path, syscall) {
    const entry = find(path);
    if (entry === undefined) throw fault("ENOENT", syscall, path);
    return entry;
}

/** Where a path's entry is, or would be. @param {string} path @param {string} syscall */
function placeOf(path, syscall) {
    const folder = find(dirname(resolve(path)));
    if (!(folder instanceof Map)) throw fault(folder ? "ENOTDIR" : "ENOENT", syscall, path);
    return { folder, name: basename(resolve(path)) };
}

/**
 * Gives a path an entry, or takes its entry away.
 * @param {string} path
 * @param {string} syscall
 * @param {Entry} [entry]
 */
function link(path, syscall, entry) {
    const { folder, name } = placeOf(path, syscall);
    writes(resolve(path));
    if (entry === undefined) folder.delete(name);
    else folder.set(name, entry);
}

/** The names in a folder, sorted. @param {string} path @param {string} syscall */
function namesIn(path, syscall) {
    const folder = existing(path, syscall);
    if (!(folder instanceof Map)) throw fault("ENOTDIR", syscall, path);
    const names = [...folder.keys()].sort();
    for (const name of names) reads(resolve(path, name));
    return names;
}

/**
 * https://nodejs.org/api/fs.html#file-system-flags
 * @param {string} path
 * @param {string} flags
 */
function open(path, flags) {
    if (flags.startsWith("r")) return existing(path, "open");
    const found = find(path);
    if (found && flags.includes("x")) throw fault("EEXIST", "open", path);
    const file = found ?? new File();
    if (file instanceof Map) throw fault("EISDIR", "open", path);
    if (!found) link(path, "open", file);
    if (flags.startsWith("w")) file.truncate();
    return file;
}

/** @param {Entry} entry @param {string} syscall */
function asFile(entry, syscall) {
    if (entry instanceof Map) throw fault("EISDIR", syscall);
    return entry;
}

module.exports = { asFile, checkPath, existing, fault, find, link, namesIn, open, placeOf };
