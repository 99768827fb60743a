// https://nodejs.org/api/util.html

const { codedError, wrongType } = require("./errors.js");

const custom = Symbol.for("nodejs.util.promisify.custom");

/** @param {any} original */
function promisify(original) {
    if (typeof original !== "function") throw wrongType("original", "function", original);
    if (original[custom]) return original[custom];
    /** @this {unknown} @param {unknown[]} values */
    return function promisified(...values) {
        return new Promise((resolve, reject) => {
            /** @param {unknown} error @param {unknown} value */
            const settle = (error, value) => (error ? reject(error) : resolve(value));
            original.call(this, ...values, settle);
        });
    };
}
promisify.custom = custom;

/** @param {unknown} reason */
function truthy(reason) {
    const message = "Promise was rejected with falsy value";
    return (
        reason || Object.assign(codedError(Error, "ERR_FALSY_VALUE_REJECTION", message), { reason })
    );
}

/**
 * The callback is called from a tick, so that what it throws rejects nothing.
 * @param {unknown} original
 */
function callbackify(original) {
    if (typeof original !== "function") throw wrongType("original", "function", original);
    /** @this {unknown} @param {unknown[]} values */
    return function callbackified(...values) {
        const callback = values.pop();
        if (typeof callback !== "function") throw wrongType("callback", "function", callback);
        const answer = (/** @type {unknown[]} */ ...outcome) =>
            native.nextTick(() => callback.apply(this, outcome), callback);
        original.apply(this, values).then(
            (/** @type {unknown} */ value) => answer(null, value),
            (/** @type {unknown} */ reason) => answer(truthy(reason)),
        );
    };
}

/** @param {Function} derived @param {Function} base */
function inherits(derived, base) {
    Object.defineProperty(derived, "super_", { value: base });
    Object.setPrototypeOf(derived.prototype, base.prototype);
}

module.exports = { promisify, callbackify, inherits };
