// https://wicg.github.io/scheduling-apis/#sec-scheduler

const { checkCallback } = require("../library/globals.js");

/**
 * A promise that the host settles. What `request` throws rejects it.
 * @param {(settle: Receiver) => void} request
 */
const settledByHost = (request) =>
    new Promise((resolve, reject) =>
        request((value, _, isFailure) => (isFailure ? reject(value) : resolve(value))),
    );

const scheduler = {
    /**
     * @param {unknown} callback
     * @param {{priority?: string, signal?: unknown, delay?: number}} [options]
     */
    postTask: (callback, options) =>
        settledByHost((settle) => {
            checkCallback(callback, "postTask");
            const { priority, signal, delay = 0 } = options ?? {};
            if (!(delay > -1 && delay < Infinity)) {
                throw new TypeError("postTask: the delay is out of range");
            }
            native.postTask(
                callback,
                settle,
                priority === undefined ? undefined : require("./signals.js").priorityOf(priority),
                signal === undefined ? undefined : require("./signals.js").signalId(signal),
                Math.trunc(delay),
            );
        }),
    yield: () => settledByHost(native.yield),
};

module.exports = { scheduler };
