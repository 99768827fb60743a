// https://nodejs.org/api/timers.html#timers-promises-api

const { AbortError, checkSignal, wrongType } = require("./errors.js");
const { Immediate, Timeout, functions } = require("./timers.js");

/** @typedef {{signal?: any, ref?: boolean}} Options */

/** @param {Options} options @param {unknown} [delay] */
function check(options, delay) {
    if (delay !== undefined && typeof delay !== "number" && native.nodeVersion() >= 20) {
        throw wrongType("delay", "number", delay);
    }
    if (typeof options !== "object" || options === null) {
        throw wrongType("options", "object", options);
    }
    if (options.ref !== undefined && typeof options.ref !== "boolean") {
        throw wrongType("options.ref", "boolean", options.ref);
    }
    checkSignal(options.signal);
}

/**
 * Node takes its abort listener off in a `finally`, between two promises of its own.
 * @param {Promise<unknown>} promise
 * @param {() => void} cleanUp
 */
function followedBy(promise, cleanUp) {
    const inner = new Promise((resolve, reject) => promise.then(resolve, reject));
    return new Promise((resolve, reject) => inner.finally(cleanUp).then(resolve, reject));
}

/**
 * @template {{unref(): unknown}} Timer
 * @param {(fire: () => void) => Timer} start
 * @param {(timer: Timer) => void} clear
 * @param {{value: unknown, options: Options, delay?: unknown}} request
 */
function wait(start, clear, { value, options, delay }) {
    /** @type {(() => void) | undefined} */
    let stopWatching;
    const promise = new Promise((resolve, reject) => {
        check(options, delay);
        const timer = start(() => resolve(value));
        if (options.ref === false) timer.unref();
        if (options.signal !== undefined) {
            stopWatching = require("./abort.js").watch(options.signal, () => {
                clear(timer);
                reject(new AbortError(options.signal));
            });
        }
    });
    return stopWatching === undefined ? promise : followedBy(promise, stopWatching);
}

/** @param {unknown} [delay] @param {unknown} [value] @param {Options} [options] */
function setTimeout(delay, value, options = {}) {
    /** @param {() => void} fire */
    const start = (fire) => new Timeout(fire, delay, [], false, "promised setTimeout");
    return wait(start, functions.clearTimeout, { value, options, delay });
}

/** @param {unknown} [value] @param {Options} [options] */
function setImmediate(value, options = {}) {
    /** @param {() => void} fire */
    const start = (fire) => new Immediate(fire, [], "promised setImmediate");
    return wait(start, functions.clearImmediate, { value, options });
}

/** @param {unknown} [delay] @param {unknown} [value] @param {Options} [options] */
async function* setInterval(delay, value, options = {}) {
    check(options, delay);
    const { signal } = options;
    let periodsOwed = 0;
    /** @type {((outcome?: Promise<never>) => void) | undefined} */
    let wake;
    const count = () => {
        periodsOwed++;
        wake?.();
        wake = undefined;
    };
    const interval = new Timeout(count, delay, [], true, "promised setInterval");
    if (options.ref === false) interval.unref();
    const abort = () => {
        interval.close();
        wake?.(Promise.reject(new AbortError(signal)));
    };
    const stopWatching = signal && require("./abort.js").watch(signal, abort);
    try {
        while (!signal?.aborted) {
            if (periodsOwed === 0) await new Promise((resolve) => (wake = resolve));
            for (; periodsOwed > 0; periodsOwed--) yield value;
        }
        throw new AbortError(signal);
    } finally {
        interval.close();
        stopWatching?.();
    }
}

const scheduler = {
    /** @param {unknown} delay @param {Options} [options] */
    wait: (delay, options) => setTimeout(delay, undefined, options),
    yield: () => setImmediate(),
};

module.exports = { setTimeout, setImmediate, setInterval, scheduler };
