// The standard lets an engine keep any object for ever. That keeps the collector out of results.
// https://tc39.es/ecma262/#sec-weakref-processing-model

const { checkCallback } = require("./globals.js");

class WeakRef {
    #target;

    /** @param {object} target */
    constructor(target) {
        if (Object(target) !== target) throw new TypeError("WeakRef: the target is not an object");
        this.#target = target;
    }

    deref() {
        return this.#target;
    }
}

class FinalizationRegistry {
    #tokens = new WeakSet();

    /** @param {unknown} cleanUp */
    constructor(cleanUp) {
        checkCallback(cleanUp, "FinalizationRegistry");
    }

    /** @param {object} target @param {unknown} held @param {object} [token] */
    register(target, held, token) {
        if (token !== undefined) this.#tokens.add(token);
    }

    /** @param {object} token */
    unregister(token) {
        return this.#tokens.delete(token);
    }
}

module.exports = { WeakRef, FinalizationRegistry };
