// The first code to run in a realm: it gives the other files `require`, and starts the host's.

/**
 * Before Node 12, `await` wrapped even a native promise in another. The engine does that to any
 * promise whose constructor is not its own Promise, so there the script is given a stand-in.
 * https://tc39.es/ecma262/#sec-promise-resolve
 */
function hostsPromise() {
    const own = globalThis.Promise;
    if (!native.awaitsPromisesDirectly()) {
        own.prototype.constructor = globalThis.Promise = new Proxy(own, {});
    }
    return globalThis.Promise;
}

const promise = hostsPromise();
/** @type {Record<string, {exports: any}>} */
const loaded = Object.create(null);

/**
 * @param {string} folder
 * @param {string} file "./name.js" or "../folder/name.js"
 */
function load(folder, file) {
    const path = file[1] === "." ? file.slice("../".length) : folder + file.slice("./".length);
    if (loaded[path] === undefined) {
        const own = path.slice(0, path.lastIndexOf("/") + 1);
        loaded[path] = { exports: {} };
        native.load(path)(
            loaded[path],
            (/** @type {string} */ to) => load(own, to),
            native,
            promise,
        );
    }
    return loaded[path].exports;
}

load("library/", "./shared-globals.js");
load(native.nodeVersion() > 0 ? "node/" : "web/", "./main.js");
