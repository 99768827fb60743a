// What `require` and `import` can load.

const { unmodelled } = require("../library/globals.js");
const { refusingTheRest } = require("./partial.js");

const version = native.nodeVersion();

function timers() {
    const { functions } = require("./timers.js");
    return { ...functions, ...(version >= 18 && { promises: builtIn("timers/promises") }) };
}

function util() {
    const isPromise = (/** @type {unknown} */ value) => native.promiseState(value) !== undefined;
    return {
        ...require("./util.js"),
        format: require("../library/format.js").format,
        inspect: require("../library/inspect.js").inspect,
        types: refusingTheRest("util.types", { isPromise }),
    };
}

function workerThreads() {
    const { MessageChannel, MessagePort, receiveMessageOnPort } = require("./ports.js");
    const Worker = unmodelled("Worker", "a YAML scenario can have worker threads, as `agents`");
    const thread = { isMainThread: true, threadId: 0, parentPort: null, workerData: null };
    return { MessageChannel, MessagePort, receiveMessageOnPort, Worker, ...thread };
}

/**
 * Each with the first version that has it, and either all of it or the members that are modelled.
 * @type {Record<string, {since?: number, whole?: () => object, members?: () => object}>}
 */
const modules = {
    assert: { whole: () => require("./assert.js").assert },
    "assert/strict": { since: 15, whole: () => require("./assert.js").strict },
    buffer: { members: () => require("./buffer.js") },
    console: { whole: () => require("../library/console.js").console },
    events: { whole: () => require("./events.js").events },
    fs: { whole: () => require("./fs.js").fs },
    "fs/promises": { since: 14, whole: () => require("./fs.js").promises },
    module: { since: 12, members: () => ({ createRequire: () => builtIn }) },
    os: { members: () => ({ EOL: "\n", platform: () => "linux", tmpdir: () => "/tmp" }) },
    path: { members: () => require("./path.js") },
    perf_hooks: {
        members: () => ({ performance: require("../library/performance.js").performance }),
    },
    process: { whole: () => require("./process.js").process },
    timers: { members: timers },
    "timers/promises": { since: 15, members: () => require("./timer-promises.js") },
    url: { members: () => require("./url.js") },
    util: { members: util },
    worker_threads: { since: 11, members: workerThreads },
};

/** @type {Map<string, object | undefined>} */
const loaded = new Map();

/** @param {unknown} specifier @returns {any} */
function builtIn(specifier) {
    const name = `${specifier}`.replace(/^node:/, "");
    if (!loaded.has(name)) {
        if (!Object.hasOwn(modules, name)) {
            const help = `a script can load ${Object.keys(modules).join(", ")}`;
            native.refuse(`the module '${specifier}' is not modelled`, help);
        }
        const { since = 0, whole, members } = modules[name];
        if (version < since) {
            native.refuse(
                `${native.hostName()} has no module '${name}'`,
                `node${since} and later have it`,
            );
        }
        loaded.set(name, members ? refusingTheRest(name, { ...members() }) : whole?.());
    }
    return loaded.get(name);
}

module.exports = { builtIn };
