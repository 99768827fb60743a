// https://nodejs.org/api/events.html#class-eventemitter

/** @typedef {string | symbol} EventType */
/** @typedef {Function & {listener?: Function}} Listener `listener` is what a `once` wraps */
/**
 * @typedef {object} State
 * @property {Map<EventType, Listener[]>} lists none is empty
 * @property {number} [most]
 * @property {Set<EventType>} [warned]
 * @property {boolean} capturesRejections
 * @property {(type: EventType, hasListeners: boolean) => void} [changed]
 */

const { apply } = Reflect;
const errorMonitor = Symbol("events.errorMonitor");
const captureRejectionSymbol = Symbol.for("nodejs.rejection");
const errors = () => require("./errors.js");

/** @type {WeakMap<object, State>} */
const states = new WeakMap();

/**
 * An object may borrow these methods without ever calling the constructor.
 * @param {object} emitter
 */
function stateOf(emitter) {
    let state = states.get(emitter);
    if (state === undefined) {
        state = { lists: new Map(), capturesRejections: EventEmitter.captureRejections };
        states.set(emitter, state);
    }
    return state;
}

/**
 * A function, not a class, because older code calls it on objects of its own.
 * @constructor
 * @param {{captureRejections?: boolean}} [options]
 */
function EventEmitter(options) {
    stateOf(this).capturesRejections ||= Boolean(options?.captureRejections);
}
EventEmitter.defaultMaxListeners = 10;
EventEmitter.captureRejections = false;
EventEmitter.errorMonitor = errorMonitor;
EventEmitter.captureRejectionSymbol = captureRejectionSymbol;

/** @param {unknown} listener @returns {asserts listener is Listener} */
function checkListener(listener) {
    if (typeof listener !== "function") throw errors().wrongType("listener", "function", listener);
}

/** @param {any} emitter @param {EventType} type @param {number} count */
function warnOfLeak(emitter, type, count) {
    const warned = (stateOf(emitter).warned ??= new Set());
    if (warned.has(type)) return;
    warned.add(type);
    const message =
        "Possible EventEmitter memory leak detected. " + `${count} ${String(type)} listeners added`;
    const warning = Object.assign(new Error(message), { emitter, type, count });
    warning.name = "MaxListenersExceededWarning";
    require("./process.js").process.emitWarning(warning);
}

/**
 * @param {any} emitter
 * @param {EventType} type
 * @param {unknown} listener
 * @param {'push' | 'unshift'} end
 */
function add(emitter, type, listener, end) {
    checkListener(listener);
    const { lists, most = EventEmitter.defaultMaxListeners, changed } = stateOf(emitter);
    if (lists.has("newListener")) emitter.emit("newListener", type, listener.listener ?? listener);
    const list = lists.get(type) ?? [];
    lists.set(type, list);
    list[end](listener);
    if (list.length === 1) changed?.(type, true);
    else if (most > 0 && list.length > most) warnOfLeak(emitter, type, list.length);
    return emitter;
}

/** @param {any} emitter @param {EventType} type @param {unknown} listener */
function forOneEvent(emitter, type, listener) {
    checkListener(listener);
    let hasFired = false;
    const wrapper = (/** @type {unknown[]} */ ...values) => {
        if (hasFired) return undefined;
        hasFired = true;
        emitter.removeListener(type, wrapper);
        return apply(listener, emitter, values);
    };
    wrapper.listener = listener;
    return wrapper;
}

/** @param {any} emitter @param {any} result @param {EventType} type @param {unknown[]} values */
function captureRejection(emitter, result, type, values) {
    if (typeof result?.then !== "function") return;
    /** @param {unknown} reason */
    const report = (reason) => {
        if (emitter[captureRejectionSymbol]) {
            return emitter[captureRejectionSymbol](reason, type, ...values);
        }
        const state = stateOf(emitter);
        state.capturesRejections = false;
        try {
            return emitter.emit("error", reason);
        } finally {
            state.capturesRejections = true;
        }
    };
    result.then(undefined, (/** @type {unknown} */ reason) =>
        native.nextTick(() => report(reason), "captured rejection"),
    );
}

/** @param {unknown} value */
function unhandledError(value) {
    if (value instanceof Error) return value;
    const message = `Unhandled error. (${require("../library/inspect.js").inspect(value)})`;
    return Object.assign(errors().codedError(Error, "ERR_UNHANDLED_ERROR", message), {
        context: value,
    });
}

const methods = {
    /** @param {EventType} type @param {unknown} listener */
    on(type, listener) {
        return add(this, type, listener, "push");
    },
    /** @param {EventType} type @param {unknown} listener */
    prependListener(type, listener) {
        return add(this, type, listener, "unshift");
    },
    /** @param {EventType} type @param {unknown} listener */
    once(type, listener) {
        return this.on(type, forOneEvent(this, type, listener));
    },
    /** @param {EventType} type @param {unknown} listener */
    prependOnceListener(type, listener) {
        return this.prependListener(type, forOneEvent(this, type, listener));
    },

    /** @param {EventType} type @param {unknown} listener */
    removeListener(type, listener) {
        checkListener(listener);
        const { lists, changed } = stateOf(this);
        const list = lists.get(type) ?? [];
        let at = list.length - 1;
        while (at >= 0 && list[at] !== listener && list[at].listener !== listener) at--;
        if (at < 0) return this;
        const [removed] = list.splice(at, 1);
        if (list.length === 0) {
            lists.delete(type);
            changed?.(type, false);
        }
        if (lists.has("removeListener")) {
            this.emit("removeListener", type, removed.listener ?? removed);
        }
        return this;
    },

    /** @param {EventType} [type] */
    removeAllListeners(type) {
        const others = this.eventNames().filter((each) => each !== "removeListener");
        for (const each of type === undefined ? [...others, "removeListener"] : [type]) {
            for (const listener of this.rawListeners(each).reverse()) {
                this.removeListener(each, listener);
            }
        }
        return this;
    },

    /** @param {EventType} type @param {unknown[]} values */
    emit(type, ...values) {
        const state = stateOf(this);
        if (type === "error" && state.lists.has(errorMonitor)) this.emit(errorMonitor, ...values);
        const listeners = state.lists.get(type)?.slice();
        if (listeners === undefined) {
            if (type === "error") throw unhandledError(values[0]);
            return false;
        }
        for (let index = 0; index < listeners.length; index++) {
            const result = apply(listeners[index], this, values);
            if (state.capturesRejections) captureRejection(this, result, type, values);
        }
        return true;
    },

    /** @param {EventType} type */
    rawListeners(type) {
        return stateOf(this).lists.get(type)?.slice() ?? [];
    },
    /** @param {EventType} type */
    listeners(type) {
        return this.rawListeners(type).map((each) => each.listener ?? each);
    },
    /** @param {EventType} type @param {Function} [listener] */
    listenerCount(type, listener) {
        if (listener === undefined) return stateOf(this).lists.get(type)?.length ?? 0;
        return this.listeners(type).filter((each) => each === listener).length;
    },
    eventNames() {
        return [...stateOf(this).lists.keys()];
    },
    /** @param {number} most */
    setMaxListeners(most) {
        stateOf(this).most = most;
        return this;
    },
    getMaxListeners() {
        return stateOf(this).most ?? EventEmitter.defaultMaxListeners;
    },
};

Object.assign(EventEmitter.prototype, methods, {
    addListener: methods.on,
    off: methods.removeListener,
});

/**
 * @param {State['changed']} changed is told when an event gets its first listener or loses its last
 * @returns {typeof methods}
 */
function watchedEmitter(changed) {
    const emitter = Object.create(EventEmitter.prototype);
    stateOf(emitter).changed = changed;
    return emitter;
}

module.exports = { EventEmitter, watchedEmitter };
