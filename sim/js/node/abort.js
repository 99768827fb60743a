// https://nodejs.org/api/globals.html#class-abortcontroller

const { DOMException } = require("../library/dom-exception.js");
const { Event, stateOf } = require("../library/event.js");
const { EventTarget, defineHandler, dispatch, listenersOf } = require("./event-target.js");

/** @type {(signal: AbortSignal, reason: unknown) => void} */
let abort;

const marksFollowersFirst = native.marksFollowersFirst();
const followsFromFirstListener = native.followsFromFirstListener();

/** Orders the followers, which are the signals that `any` makes, and the strides of all aborts. */
let sequence = 0;

/**
 * At the moment `at`, an abort had marked its followers up to the place `upTo`.
 * @typedef {{upTo: number, at: number}} Stride
 */

/** Infinity if it has yet to. @param {Stride[]} strides @param {number} place */
function momentOfReaching(strides, place) {
    let low = 0;
    for (let high = strides.length; low < high; ) {
        const middle = (low + high) >>> 1;
        if (strides[middle].upTo < place) low = middle + 1;
        else high = middle;
    }
    return low < strides.length ? strides[low].at : Infinity;
}

/**
 * A source knows a follower only while that has listeners, so that it does not keep the others
 * alive. They look at how far their sources' aborts have come when they are asked.
 * https://github.com/nodejs/node/blob/main/lib/internal/abort_controller.js
 */
class AbortSignal extends EventTarget {
    /** For a source that has been aborted. @type {Stride[] | undefined} */
    #strides;
    /** @type {unknown} */
    #reason;
    /** For a follower: those that can abort it. @type {AbortSignal[] | undefined} */
    #sources;
    /** Among the followers of each source. Infinity until it has one. */
    #place = Infinity;
    /** For a source, until its abort is over. @type {Set<AbortSignal> | undefined} */
    #followers;

    static {
        // https://dom.spec.whatwg.org/#abortsignal-signal-abort
        abort = (signal, reason = new DOMException("This operation was aborted", "AbortError")) => {
            if (signal.#strides) return;
            signal.#strides = [];
            signal.#reason = reason;
            if (marksFollowersFirst) signal.#markUpTo(Infinity);
            signal.#fire();
            signal.#fireFollowers();
            signal.#markUpTo(Infinity);
            signal.#followers = undefined;
        };
    }

    /** @param {number} upTo */
    #markUpTo(upTo) {
        if (this.#strides?.at(-1)?.upTo !== Infinity) this.#strides?.push({ upTo, at: ++sequence });
    }

    /** The signal itself, or the source that aborted it. @returns {AbortSignal | undefined} */
    #cause() {
        if (this.#sources === undefined) return this.#strides && this;
        if (this.#place === Infinity) {
            // No abort reaches it, so it settles on the first in its list, when it is first asked.
            const source = this.#sources.find((each) => each.#strides);
            if (source) this.#sources = [source];
            return source;
        }
        let cause;
        let earliest = Infinity;
        for (const source of this.#sources) {
            const at = source.#strides ? momentOfReaching(source.#strides, this.#place) : Infinity;
            if (at < earliest) [cause, earliest] = [source, at];
        }
        return cause;
    }

    #fire() {
        const event = new Event("abort");
        stateOf(event).isTrusted = true;
        dispatch(this, event);
    }

    /** In order of place. A listener may give a later one its first listener. */
    #fireFollowers() {
        /** @type {AbortSignal[]} */
        let due = [];
        for (let last = 0; due.length > 0 || this.#followers?.size; ) {
            if (this.#followers?.size) {
                due = [...due, ...this.#followers].sort((a, b) => b.#place - a.#place);
                this.#followers.clear();
            }
            const next = /** @type {AbortSignal} */ (due.pop());
            if (next.#place <= last) continue;
            last = next.#place;
            this.#markUpTo(last);
            if (next.#cause() === this) {
                next.#follow(false);
                next.#fire();
            }
        }
    }

    /** @param {boolean} hasListeners */
    #follow(hasListeners) {
        const cause = hasListeners && this.#cause();
        if (this.#place === Infinity) {
            if (cause) return;
            this.#place = ++sequence;
        }
        for (const source of cause ? [cause] : (this.#sources ?? [])) {
            source.#followers?.[hasListeners ? "add" : "delete"](this);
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
        for (const each of given) {
            const cause = each.#cause();
            if (cause) return AbortSignal.abort(cause.#reason);
            // https://github.com/nodejs/node/issues/54601
            if (each.#sources?.some((source) => source.#strides)) {
                const message = "A source of this signal is still being aborted";
                throw require("./errors.js").codedError(Error, "ERR_INTERNAL_ASSERTION", message);
            }
        }
        const signal = new AbortSignal();
        if (!followsFromFirstListener) signal.#place = ++sequence;
        signal.#sources = [...new Set(given.flatMap((each) => each.#sources ?? [each]))];
        for (const source of signal.#sources) source.#followers ??= new Set();
        listenersOf(signal, "abort").changed = (hasListeners) => signal.#follow(hasListeners);
        return signal;
    }
}
defineHandler(AbortSignal.prototype, "abort");

const version = native.nodeVersion();
if (version < 18 || version === 19) Reflect.deleteProperty(AbortSignal, "any");
if (version < 16) {
    Reflect.deleteProperty(AbortSignal, "timeout");
    Reflect.deleteProperty(AbortSignal.prototype, "reason");
    Reflect.deleteProperty(AbortSignal.prototype, "throwIfAborted");
}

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
