// https://nodejs.org/api/globals.html#class-abortcontroller

const { DOMException } = require("../library/dom-exception.js");
const { Event, stateOf } = require("../library/event.js");
const { EventTarget, defineHandler, dispatch, listenersOf } = require("./event-target.js");

/** @type {(signal: AbortSignal, reason: unknown) => void} */
let abort;

/** Orders the signals that `any` makes, and the aborts. */
let sequence = 0;

/**
 * A source knows a signal from `any` only while that has listeners, so that it does not keep the
 * others alive. They look at their sources when they are asked.
 */
class AbortSignal extends EventTarget {
    #abortedAt = Infinity;
    /** @type {unknown} */
    #reason;
    /** For a signal from `any`: those that can abort it. @type {AbortSignal[] | undefined} */
    #sources;
    #madeAt = 0;
    /** For a source, until its abort is over. @type {Set<AbortSignal> | undefined} */
    #dependents;

    static {
        // https://dom.spec.whatwg.org/#abortsignal-signal-abort
        abort = (signal, reason = new DOMException("This operation was aborted", "AbortError")) => {
            if (signal.#cause()) return;
            signal.#abortedAt = ++sequence;
            signal.#reason = reason;
            signal.#fire();
            signal.#fireDependents();
            signal.#dependents = undefined;
        };
    }

    /** The signal itself, or its first source to be aborted. @returns {AbortSignal | undefined} */
    #cause() {
        /** @type {AbortSignal} */
        let first = this;
        for (const source of this.#sources ?? []) {
            if (source.#abortedAt < first.#abortedAt) first = source;
        }
        return first.#abortedAt < Infinity ? first : undefined;
    }

    #fire() {
        const event = new Event("abort");
        stateOf(event).isTrusted = true;
        dispatch(this, event);
    }

    /** Oldest first. A listener may give a later one its first listener. */
    #fireDependents() {
        /** @type {AbortSignal[]} */
        let due = [];
        for (let last = 0; due.length > 0 || this.#dependents?.size;) {
            if (this.#dependents?.size) {
                due = [...due, ...this.#dependents].sort((a, b) => b.#madeAt - a.#madeAt);
                this.#dependents.clear();
            }
            const next = /** @type {AbortSignal} */ (due.pop());
            if (next.#madeAt > last && next.#cause() === this) {
                last = next.#madeAt;
                next.#follow(false);
                next.#fire();
            }
        }
    }

    /** @param {boolean} hasListeners */
    #follow(hasListeners) {
        const cause = hasListeners && this.#cause();
        for (const source of cause ? [cause] : (this.#sources ?? [])) {
            source.#dependents?.[hasListeners ? "add" : "delete"](this);
        }
    }

    get aborted() {
        return this.#cause() !== undefined;
    }

    /** @returns {unknown} */
    get reason() {
        return (this.#cause() ?? this).#reason;
    }

    throwIfAborted() {
        const cause = this.#cause();
        if (cause) throw cause.#reason;
    }

    /** @param {unknown} [reason] */
    static abort(reason) {
        const signal = new AbortSignal();
        abort(signal, reason);
        return signal;
    }

    /** Its timer does not keep the loop alive. @param {number} delay */
    static timeout(delay) {
        if (typeof delay !== "number") {
            throw require("./errors.js").wrongType("delay", "number", delay);
        }
        const signal = new AbortSignal();
        const expire = () =>
            abort(
                signal,
                new DOMException("The operation was aborted due to timeout", "TimeoutError"),
            );
        native.setRef(native.setTimer(expire, "AbortSignal.timeout", delay, false), false);
        return signal;
    }

    /** @param {Iterable<AbortSignal>} signals */
    static any(signals) {
        const given = [...signals];
        const aborted = given.map((each) => each.#cause()).find(Boolean);
        if (aborted) return AbortSignal.abort(aborted.#reason);
        const signal = new AbortSignal();
        signal.#madeAt = ++sequence;
        signal.#sources = [...new Set(given.flatMap((each) => each.#sources ?? [each]))];
        for (const source of signal.#sources) source.#dependents ??= new Set();
        listenersOf(signal, "abort").changed = (hasListeners) => signal.#follow(hasListeners);
        return signal;
    }
}
defineHandler(AbortSignal.prototype, "abort");

class AbortController {
    #signal = new AbortSignal();

    get signal() {
        return this.#signal;
    }

    /** @param {unknown} [reason] */
    abort(reason) {
        abort(this.#signal, reason);
    }
}

/**
 * Listens as Node's own APIs do, whom no other listener can stop.
 * @param {AbortSignal} signal
 * @param {() => void} listener
 * @returns {() => void} stops listening
 */
function watch(signal, listener) {
    const listeners = listenersOf(signal, "abort");
    listeners.add({ listener, once: true, ignoresStop: true });
    return () => listeners.remove(listener);
}

module.exports = { AbortController, AbortSignal, watch };
