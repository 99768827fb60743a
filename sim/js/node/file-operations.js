// What each function of `fs` does, and how many trips through the thread pool it takes.

const { Buffer } = require("./buffer.js");
const { asFile, checkPath, existing, fault, find, open, placeOf } = require("./disk.js");
const { wrongType } = require("./errors.js");
const { refusingTheRest } = require("./partial.js");
const { dirname, resolve } = require("./path.js");

/** @typedef {Parameters<typeof asFile>[0]} Entry */
/**
 * A call whose arguments have been checked.
 * @typedef {object} Operation
 * @property {() => unknown} perform gives the result, or throws
 * @property {(isPromised: boolean) => number} [trips] one, unless it says otherwise
 */

/** @param {any} options an encoding, or an object */
function settingsOf(options) {
    if (options?.signal) native.refuse("aborting a call to fs is not modelled");
    return typeof options === "string" ? { encoding: options } : (options ?? {});
}

/**
 * An operation of one trip on a path.
 * @param {(path: string, ...rest: any[]) => unknown} perform
 */
function onPath(perform) {
    return (/** @type {unknown} */ path, /** @type {unknown[]} */ ...rest) => {
        checkPath(path);
        return { perform: () => perform(path, ...rest) };
    };
}

class Stats {
    #isFolder;

    /** @param {Entry} entry */
    constructor(entry) {
        this.#isFolder = entry instanceof Map;
        this.size = entry instanceof Map ? 4096 : entry.size;
    }

    isFile() {
        return !this.#isFolder;
    }

    isDirectory() {
        return this.#isFolder;
    }

    isSymbolicLink() {
        return false;
    }
}
refusingTheRest("stats", Stats.prototype);

/** @param {unknown} path @param {unknown} [options] @returns {Operation} */
function readFile(path, options) {
    checkPath(path);
    const { encoding } = settingsOf(options);
    return {
        perform() {
            const bytes = asFile(open(path, "r"), "read").bytes();
            return encoding ? bytes.toString(encoding) : bytes;
        },
        trips(isPromised) {
            const entry = find(path);
            if (entry === undefined) return 1;
            // Where the promise takes a trip more, it is to find the end after the last byte.
            const hasBytes = !(entry instanceof Map) && entry.size > 0;
            return native.readFileTrips(isPromised && hasBytes);
        },
    };
}

/** @param {string} usualFlag */
function writer(usualFlag) {
    /**
     * @param {unknown} path
     * @param {unknown} data
     * @param {unknown} [options]
     * @returns {Operation}
     */
    return (path, data, options) => {
        checkPath(path);
        if (typeof data !== "string" && !(data instanceof Uint8Array)) {
            throw wrongType("data", "string", data);
        }
        const { encoding, flag = usualFlag } = settingsOf(options);
        const part = Buffer.from(data, encoding);
        return {
            perform: () => void asFile(open(path, flag), "write").append(part),
            trips(isPromised) {
                const entry = find(path);
                const opens = entry
                    ? !(entry instanceof Map || flag.includes("x"))
                    : find(dirname(path)) instanceof Map;
                const skipsWrite = isPromised && part.length === 0;
                return opens ? Math.max(1, native.writeFileTrips() - (skipsWrite ? 1 : 0)) : 1;
            },
        };
    };
}

/** @param {string} path */
function makeFolder(path) {
    const { folder, name } = placeOf(path, "mkdir");
    if (find(path)) throw fault("EEXIST", "mkdir", path);
    folder.set(name, new Map());
}

/** The folders on the way to a path that are not there, outermost first. @param {string} path */
function missingFolders(path) {
    const missing = [];
    for (let at = resolve(path); find(at) === undefined; at = dirname(at)) missing.push(at);
    return missing.reverse();
}

/** @param {unknown} path @param {any} [options] @returns {Operation} */
function mkdir(path, options) {
    checkPath(path);
    if (!options?.recursive) return { perform: () => makeFolder(path) };
    return {
        perform() {
            const missing = missingFolders(path);
            missing.forEach(makeFolder);
            return missing[0];
        },
        // Node tries the innermost first, then works out and back. One that exists costs a stat.
        trips: () => (find(path) ? 2 : 2 * missingFolders(path).length - 1),
    };
}

/** @param {string} path @param {string} syscall */
function remove(path, syscall) {
    const { folder, name } = placeOf(path, syscall);
    folder.delete(name);
}

/** @param {string} path */
function unlink(path) {
    if (existing(path, "unlink") instanceof Map) throw fault("EISDIR", "unlink", path);
    remove(path, "unlink");
}

/** @param {string} path @param {string} syscall */
function folderAt(path, syscall) {
    const entry = existing(path, syscall);
    if (!(entry instanceof Map)) throw fault("ENOTDIR", syscall, path);
    return entry;
}

/** @param {string} path */
function rmdir(path) {
    if (folderAt(path, "rmdir").size > 0) throw fault("ENOTEMPTY", "rmdir", path);
    remove(path, "rmdir");
}

/** @param {string} path @param {any} [options] */
function readdir(path, options) {
    if (options?.recursive) native.refuse("a recursive readdir is not modelled");
    const folder = folderAt(path, "scandir");
    const names = [...folder.keys()].sort();
    if (!options?.withFileTypes) return names;
    return names.map((name) =>
        Object.assign(new Stats(existing(`${path}/${name}`, "scandir")), { name }),
    );
}

/** @param {string} from @param {string} to */
function rename(from, to) {
    const entry = existing(from, "rename");
    const { folder, name } = placeOf(to, "rename");
    if (resolve(to).startsWith(`${resolve(from)}/`)) throw fault("EINVAL", "rename", from);
    remove(from, "rename");
    folder.set(name, entry);
}

/** @param {string} from @param {string} to */
function copyFile(from, to) {
    const bytes = asFile(existing(from, "copyfile"), "copyfile").bytes();
    asFile(open(to, "w"), "copyfile").append(bytes);
}

/** @type {Map<unknown, Entry>} */
const descriptors = new Map();
/** Those below it are the standard streams' and Node's own. */
let nextDescriptor = 17;

/** @param {unknown} descriptor @param {string} syscall */
function opened(descriptor, syscall) {
    const entry = descriptors.get(descriptor);
    if (entry === undefined) throw fault("EBADF", syscall);
    return entry;
}

/** @type {Record<string, (...values: any[]) => Operation>} */
const operations = {
    readFile,
    writeFile: writer("w"),
    appendFile: writer("a"),
    mkdir,
    stat: onPath((path) => new Stats(existing(path, "stat"))),
    lstat: onPath((path) => new Stats(existing(path, "lstat"))),
    access: onPath((path) => void existing(path, "access")),
    readdir: onPath(readdir),
    unlink: onPath(unlink),
    rmdir: onPath(rmdir),
    rename: onPath(rename),
    copyFile: onPath(copyFile),
    open: onPath((path, flags = "r") => {
        if (typeof flags !== "string") native.refuse("numeric flags in fs.open are not modelled");
        descriptors.set(nextDescriptor, open(path, flags));
        return nextDescriptor++;
    }),
    fstat: (descriptor) => ({ perform: () => new Stats(opened(descriptor, "fstat")) }),
    close: (descriptor) => ({
        perform() {
            opened(descriptor, "close");
            descriptors.delete(descriptor);
        },
    }),
};

module.exports = { operations };
