// What each function of `fs` does, one system call at a time.
// https://github.com/nodejs/node/blob/v24.x/lib/fs.js

const { reads, writes } = require("./accesses.js");
const { Buffer } = require("./buffer.js");
const { asFile, checkPath, existing, fault, find, link, namesIn, open } = require("./disk.js");
const { wrongType } = require("./errors.js");
const { refusingTheRest } = require("./partial.js");
const { dirname, resolve } = require("./path.js");

/** @typedef {Parameters<typeof asFile>[0]} Entry */
/**
 * A call whose arguments have been checked.
 * @typedef {object} Operation
 * @property {(isPromised: boolean) => Iterator<void, unknown>} steps yields between system calls
 * @property {string[]} paths those that it touches, with all that is under them
 * @property {boolean} [changes] whether it may change anything
 * @property {boolean} [isOneTrip] a thread of the pool takes all its steps in one go
 */

const wholeFilesTakeOneTrip = native.doesWholeFilesInOneTrip();
const readsPastTheEnd = native.readsPastTheEnd();

/** @param {any} options an encoding, or an object */
function settingsOf(options) {
    if (options?.signal) native.refuse("aborting a call to fs is not modelled");
    return typeof options === "string" ? { encoding: options } : (options ?? {});
}

/** @param {() => unknown} perform @returns {Operation["steps"]} */
const oneStep = (perform) => () => ({ next: () => ({ done: true, value: perform() }) });

/**
 * An operation of one system call on a path.
 * @param {(path: string, ...rest: any[]) => unknown} perform
 */
function onPath(perform, changes = false) {
    return (/** @type {unknown} */ path, /** @type {unknown[]} */ ...rest) => {
        checkPath(path);
        return { paths: [path], changes, steps: oneStep(() => perform(path, ...rest)) };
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
        paths: [path],
        isOneTrip: wholeFilesTakeOneTrip,
        *steps(isPromised) {
            const entry = open(path, "r");
            try {
                yield;
                // A file that is empty just then is read to its end, wherever that is by then.
                const size = new Stats(entry).size || Infinity;
                const end = isPromised && readsPastTheEnd ? Infinity : size;
                const chunks = [];
                for (let position = 0; position < end; ) {
                    yield;
                    const chunk = asFile(entry, "read").read(position, end);
                    if (chunk.length === 0) break;
                    chunks.push(chunk);
                    position += chunk.length;
                }
                const bytes = Buffer.concat(chunks);
                return encoding ? bytes.toString(encoding) : bytes;
            } finally {
                // To close it.
                yield;
            }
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
            paths: [path],
            changes: true,
            isOneTrip: wholeFilesTakeOneTrip,
            *steps(isPromised) {
                const entry = open(path, flag);
                if (part.length > 0 || !isPromised) {
                    yield;
                    asFile(entry, "write").write(part, flag.startsWith("a") ? undefined : 0);
                }
                // To close it.
                yield;
            },
        };
    };
}

/** @param {string} path */
function makeFolder(path) {
    if (find(path)) throw fault("EEXIST", "mkdir", path);
    link(path, "mkdir", new Map());
}

/**
 * Node tries the innermost first, then works out and back. One that exists costs a stat.
 * https://github.com/nodejs/node/blob/v24.x/src/node_file.cc, MKDirpAsync
 * @param {string} path
 */
function* makeFolders(path) {
    const pending = [];
    let first;
    for (let next = resolve(path); ; next = /** @type {string} */ (pending.pop())) {
        if (find(next)) {
            yield;
            if (!(find(next) instanceof Map)) throw fault("EEXIST", "mkdir", path);
        } else if (find(dirname(next))) {
            makeFolder(next);
            first ??= next;
        } else {
            pending.push(next, dirname(next));
        }
        if (pending.length === 0) return first;
        yield;
    }
}

/** @param {unknown} path @param {any} [options] @returns {Operation} */
function mkdir(path, options) {
    checkPath(path);
    return options?.recursive
        ? { paths: ["/"], changes: true, steps: () => makeFolders(path) }
        : onPath(makeFolder, true)(path);
}

/** @param {string} path */
function unlink(path) {
    if (existing(path, "unlink") instanceof Map) throw fault("EISDIR", "unlink", path);
    link(path, "unlink");
}

/** @param {string} path */
function rmdir(path) {
    if (namesIn(path, "rmdir").length > 0) throw fault("ENOTEMPTY", "rmdir", path);
    link(path, "rmdir");
}

/** @param {string} path @param {any} [options] */
function readdir(path, options) {
    if (options?.recursive) native.refuse("a recursive readdir is not modelled");
    const names = namesIn(path, "scandir");
    if (!options?.withFileTypes) return names;
    return names.map((name) =>
        Object.assign(new Stats(existing(`${path}/${name}`, "scandir")), { name }),
    );
}

/** @param {unknown} from @param {unknown} to @returns {Operation} */
function rename(from, to) {
    checkPath(from);
    checkPath(to);
    const steps = oneStep(() => {
        const entry = existing(from, "rename");
        if (resolve(to).startsWith(`${resolve(from)}/`)) throw fault("EINVAL", "rename", from);
        link(to, "rename", entry);
        if (resolve(to) !== resolve(from)) link(from, "rename");
    });
    return { paths: [from, to], changes: true, steps };
}

/** @param {unknown} from @param {unknown} to @returns {Operation} */
function copyFile(from, to) {
    checkPath(from);
    checkPath(to);
    return {
        paths: [from, to],
        changes: true,
        isOneTrip: true,
        *steps() {
            const source = asFile(existing(from, "copyfile"), "copyfile");
            if (find(to) === source) return;
            const copy = asFile(open(to, "w"), "copyfile");
            yield;
            copy.write(source.read(), 0);
        },
    };
}

/** @type {Map<unknown, Entry>} */
const descriptors = new Map();
/** Those below it are the standard streams' and Node's own. */
let nextDescriptor = 17;

/** @param {unknown} descriptor @param {string} syscall */
function opened(descriptor, syscall) {
    reads(descriptors);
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
    unlink: onPath(unlink, true),
    rmdir: onPath(rmdir, true),
    rename,
    copyFile,
    open: onPath((path, flags = "r") => {
        if (typeof flags !== "string") native.refuse("numeric flags in fs.open are not modelled");
        writes(descriptors);
        descriptors.set(nextDescriptor, open(path, flags));
        return nextDescriptor++;
    }, true),
    fstat: (descriptor) => ({
        paths: ["/"],
        steps: oneStep(() => new Stats(opened(descriptor, "fstat"))),
    }),
    close: (descriptor) => ({
        paths: [],
        steps: oneStep(() => {
            opened(descriptor, "close");
            writes(descriptors);
            descriptors.delete(descriptor);
        }),
    }),
};

module.exports = { operations };
