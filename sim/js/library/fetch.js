// https://fetch.spec.whatwg.org/#fetch-method, on the network of network.js.

const { Response, abortableWaits } = require("./bodies.js");
const { answerTo } = require("./network.js");

/**
 * Calls `answer` after `delay`, or `abort` if the signal is aborted first.
 * @callback Wait
 * @param {{name: string, delay: Takes, signal: any}} request
 * @param {() => void} answer
 * @param {(reason: unknown) => void} abort
 * @returns {void}
 */

/** @param {Wait} wait */
const fetchOn = (wait) =>
    /** @param {unknown} resource @param {{signal?: any}} [options] */
    function fetch(resource, options) {
        return new Promise((resolve, reject) => {
            const url = `${resource}`;
            const signal = options?.signal;
            signal?.throwIfAborted();
            const { delay, status, body, type, fails } = answerTo(url);
            const answer = () => {
                const response = new Response(body, { status, headers: { "content-type": type } });
                // https://fetch.spec.whatwg.org/#abort-fetch
                if (signal) {
                    abortableWaits.set(response, (name, read, abort) => {
                        signal.throwIfAborted();
                        wait({ name, delay: 0, signal }, read, abort);
                    });
                }
                if (fails) reject(new TypeError("Failed to fetch"));
                else resolve(Object.assign(response, { url }));
            };
            wait({ name: `fetch ${url}`, delay, signal }, answer, reject);
        });
    };

const fetch = fetchOn(({ name, delay, signal }, answer, abort) => {
    const onAbort = () => abort(signal.reason);
    const onResponse = () => {
        signal?.removeEventListener("abort", onAbort);
        answer();
    };
    signal?.addEventListener("abort", onAbort, { once: true });
    native.fetch(onResponse, name, delay);
});

module.exports = { fetch, fetchOn };
