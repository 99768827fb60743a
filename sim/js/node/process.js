// https://nodejs.org/api/process.html

const { refuseMembers } = require("../library/globals.js");
const { watchedEmitter } = require("./emitter.js");
const { mainFile, mainFolder } = require("./main-file.js");

const version = native.nodeVersion();
const errors = () => require("./errors.js");

/** Origin, in sim/node/process.h */
const origins = { exception: 0, rejection: 1 };

/** @param {unknown} reason */
function rejectionAsError(reason) {
    if (reason instanceof Error || Object.hasOwn(Object(reason), "stack")) return reason;
    const text =
        typeof reason === "object" && reason ? `#<${reason.constructor?.name}>` : String(reason);
    const message =
        "This error originated either by throwing inside of an async function without a " +
        "catch block, or by rejecting a promise which was not handled with .catch(). " +
        `The promise rejected with the reason "${text}".`;
    const error = errors().codedError(Error, "ERR_UNHANDLED_REJECTION", message);
    return Object.assign(error, { name: "UnhandledPromiseRejection" });
}

/** @param {unknown} thrown @param {number} origin */
function exceptionValues(thrown, origin) {
    const error = origin === origins.rejection ? rejectionAsError(thrown) : thrown;
    if (version < 12) return [error];
    return [error, origin === origins.exception ? "uncaughtException" : "unhandledRejection"];
}

/** @param {string} name @param {string} message */
const warning = (name, message) => Object.assign(new Error(message), { name });

/**
 * What the listeners get, from what the host gives, for each event that the host emits.
 * @type {Map<string | symbol, (value: unknown, number: number) => unknown[]>}
 */
const hostEvents = new Map()
    .set("uncaughtException", exceptionValues)
    .set("uncaughtExceptionMonitor", exceptionValues)
    .set("unhandledRejection", (/** @type {unknown} */ promise) => [
        native.promiseResult(promise),
        promise,
    ])
    .set("rejectionHandled", (/** @type {unknown} */ promise) => [promise])
    .set("beforeExit", codeValues)
    .set("exit", codeValues)
    .set("warning", warningValues);

/** @param {unknown} _ @param {number} code */
function codeValues(_, code) {
    return [code];
}

/** @param {unknown} _ @param {number} kind */
function warningValues(_, kind) {
    return [warning(native.warningName(kind), native.warningName(kind))];
}

/** One listener in the host stands for all of an event's here. @type {Map<unknown, HostId>} */
const relays = new Map();

const emitter = watchedEmitter((type, hasListeners) => {
    if (type === "multipleResolves") native.refuse("the event 'multipleResolves' is not modelled");
    const valuesOf = hostEvents.get(type);
    if (valuesOf === undefined) return;
    if (hasListeners) {
        /** @type {Receiver} */
        const relay = (value, number) => void emitter.emit(type, ...valuesOf(value, number));
        relays.set(type, native.listenToProcess(relay, String(type)));
    } else {
        native.stopListening(relays.get(type) ?? 0);
    }
});

/** @param {unknown} callback @param {unknown[]} values */
function nextTick(callback, ...values) {
    if (typeof callback !== "function") throw errors().wrongType("callback", "function", callback);
    native.nextTick(() => void callback(...values), callback);
}

/** @param {unknown} code */
function setExitCode(code) {
    const isSet = code !== undefined && code !== null;
    if (isSet && version >= 20 && (code === "" || !Number.isInteger(Number(code)))) {
        throw errors().wrongType("code", "number", code);
    }
    native.setExitCode(isSet, Number(code));
}

/** @param {unknown} [code] */
function exit(code) {
    if (code !== undefined) setExitCode(code);
    throw native.exit();
}

/**
 * @param {string | Error} message
 * @param {any} [type] a name, or `{type, code}`
 * @param {string} [code]
 */
function emitWarning(message, type = "Warning", code) {
    const options = typeof type === "object" ? type : { type, code };
    const error =
        message instanceof Error
            ? message
            : Object.assign(warning(options.type ?? "Warning", message), { code: options.code });
    native.nextTick(() => emitter.emit("warning", error), "process warning");
}

const now = () => require("../library/performance.js").now();

/** @param {[number, number]} [since] */
function hrtime(since = [0, 0]) {
    const nanoseconds = Number(hrtime.bigint()) - since[0] * 1e9 - since[1];
    return [Math.floor(nanoseconds / 1e9), nanoseconds % 1e9];
}
hrtime.bigint = () => BigInt(Math.round(now() * 1000)) * 1000n;

/** Each write is a line of the log. @param {unknown} text */
function print(text) {
    native.log(`${text}`.replace(/\n$/, ""));
}

const output = {
    /** @param {unknown} text @param {unknown[]} rest an encoding, a callback or both */
    write(text, ...rest) {
        print(text);
        if (typeof rest.at(-1) === "function") nextTick(rest.at(-1));
        return true;
    },
};
refuseMembers(output, "process.stdout", ["on", "once", "end", "cork", "uncork"]);

const process = Object.assign(emitter, {
    nextTick,
    exit,
    emitWarning,
    hrtime,
    uptime: () => now() / 1000,
    cwd: () => mainFolder,
    getBuiltinModule: (/** @type {string} */ name) =>
        require("./built-in-modules.js").builtIn(name),
    stdout: output,
    stderr: output,
    argv: ["/usr/bin/node", mainFile],
    execArgv: [],
    execPath: "/usr/bin/node",
    env: {},
    pid: 1,
    title: "node",
    platform: "linux",
    version: `v${version}.0.0`,
    versions: { node: `${version}.0.0` },
});
Object.defineProperties(process, {
    exitCode: { get: native.exitCode, set: setExitCode, enumerable: true },
    [Symbol.toStringTag]: { value: "process" },
});
refuseMembers(process, "process", [
    "_getActiveHandles",
    "_getActiveRequests",
    "_tickCallback",
    "abort",
    "binding",
    "chdir",
    "cpuUsage",
    "getActiveResourcesInfo",
    "kill",
    "memoryUsage",
    "resourceUsage",
    "setUncaughtExceptionCaptureCallback",
    "stdin",
]);

module.exports = { process, print };
