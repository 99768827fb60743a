// https://dom.spec.whatwg.org/#interface-eventtarget. The host keeps the listeners and dispatches.

const { Event, stateOf } = require("../library/event.js");

/** @typedef {InstanceType<typeof Event>} AnyEvent */
/** @typedef {ReturnType<typeof stateOf>} EventState */

/** Given first to a constructor by the library, which a script cannot do. */
const internal = Symbol("internal");
const windowId = 0;
/** window.event @type {AnyEvent | undefined} */
let currentEvent;

/** @type {(target: any) => TargetId} */
let idOf;

/** @param {TargetId} id */
function targetOf(id) {
    if (id === windowId) return globalThis;
    if (native.targetObject(id) === undefined) require("./document.js");
    return native.targetObject(id);
}

/** @param {EventState} state */
function endDispatch(state) {
    state.isDispatching = state.stopsPropagation = state.stopsImmediatePropagation = false;
    state.eventPhase = Event.NONE;
    state.currentTarget = null;
    state.dispatch = undefined;
}

/**
 * The event that a listener is being called with.
 * @param {unknown} payload
 * @param {DispatchId} id
 */
function eventOf(payload, id) {
    /** @type {AnyEvent} */
    const event = native.eventObject(id) ?? require("./event-kinds.js").hostsEvent(id, payload);
    const state = stateOf(event);
    if (state.dispatch === undefined) {
        if (!state.isDispatching) {
            state.isDispatching = true;
            state.target = targetOf(native.eventTarget(id));
            native.setEventObject(id, event);
        }
        state.dispatch = {
            pull() {
                const phase = native.eventPhase(id);
                if (phase === undefined) endDispatch(state);
                else state.eventPhase = phase;
            },
            push: () =>
                native.updateEvent(
                    id,
                    state.stopsPropagation,
                    state.stopsImmediatePropagation,
                    state.isCanceled,
                ),
        };
    }
    return event;
}

/**
 * @param {any} target
 * @param {string} type
 * @param {(event: any) => void} handle
 * @param {Namesake} namesake
 * @param {{capture?: boolean, once?: boolean, passive?: boolean, signal?: TargetId}} [options]
 */
function listen(target, type, handle, namesake, options) {
    const { capture = false, once = false, passive = false, signal } = options ?? {};
    /** @type {Receiver} */
    const listener = (payload, id) => {
        const outer = currentEvent;
        const event = (currentEvent = eventOf(payload, id));
        const state = stateOf(event);
        state.currentTarget = target;
        state.isInPassiveListener = passive;
        try {
            handle(event);
        } finally {
            state.isInPassiveListener = false;
            currentEvent = outer;
        }
    };
    return native.addListener(idOf(target), type, listener, namesake, capture, once, signal);
}

/** @param {any} target @param {AnyEvent} event @param {boolean} asHost */
function dispatch(target, event, asHost) {
    const state = stateOf(event);
    const id = idOf(target);
    state.isDispatching = true;
    state.target = target;
    native.dispatchEvent(id, state.type, event, state.bubbles, state.stopsPropagation, asHost);
    endDispatch(state);
    return !state.isCanceled;
}

/**
 * Fires an event of the browser's own making.
 * @param {EventTarget} target
 * @param {AnyEvent} event
 * @param {boolean} asHost true from a task of the library's, where no script is on the stack
 */
function fire(target, event, asHost) {
    stateOf(event).isTrusted = true;
    dispatch(target, event, asHost);
}

const captures = (/** @type {any} */ options) =>
    Boolean(Object(options) === options ? options.capture : options);

/** The listeners that one callback has been on one target, by "capture type". */
class Registrations {
    /** @type {Map<string, HostId>} */
    #ids = new Map();
    #sweepAt = 32;

    /** @param {string} key */
    get(key) {
        return this.#ids.get(key);
    }

    /** @param {string} key @param {HostId} id */
    set(key, id) {
        if (this.#ids.set(key, id).size < this.#sweepAt) return;
        this.#ids = new Map([...this.#ids].filter(([, each]) => native.isListening(each)));
        this.#sweepAt = 2 * this.#ids.size + 32;
    }
}

/** @typedef {WeakMap<object, Registrations>} Callbacks */
/** @type {Callbacks} */
const windowsCallbacks = new WeakMap();
/** @type {(target: any) => Callbacks} */
let callbacksOf;

class EventTarget {
    #id;
    /** @type {Callbacks | undefined} */
    #callbacks;

    static {
        idOf = (target) => (target === globalThis ? windowId : target.#id);
        callbacksOf = (target) =>
            target === globalThis ? windowsCallbacks : (target.#callbacks ??= new WeakMap());
    }

    /** @param {unknown} [key] @param {TargetId} [id] */
    constructor(key, id) {
        this.#id =
            key === internal && id !== undefined
                ? id
                : native.createTarget(new.target.name || "EventTarget");
        native.bindTarget(this.#id, this);
    }

    /** @param {string} type @param {any} callback @param {any} [options] */
    addEventListener(type, callback, options) {
        const target = this ?? globalThis;
        if (callback === null || callback === undefined) return;
        if (Object(callback) !== callback) {
            throw new TypeError("addEventListener: the listener is not an object");
        }
        const capture = captures(options);
        const key = `${capture} ${type}`;
        const callbacks = callbacksOf(target);
        const known = callbacks.get(callback) ?? new Registrations();
        if (native.isListening(known.get(key))) return;
        const isFunction = typeof callback === "function";
        const id = listen(
            target,
            `${type}`,
            (event) =>
                isFunction ? Reflect.apply(callback, target, [event]) : callback.handleEvent(event),
            isFunction ? callback : callback.handleEvent,
            {
                capture,
                once: Boolean(options?.once),
                passive: Boolean(options?.passive),
                signal:
                    options?.signal === undefined
                        ? undefined
                        : require("./signals.js").signalId(options.signal),
            },
        );
        known.set(key, id);
        callbacks.set(callback, known);
    }

    /** @param {string} type @param {any} callback @param {any} [options] */
    removeEventListener(type, callback, options) {
        const known = callbacksOf(this ?? globalThis).get(callback);
        const id = known?.get(`${captures(options)} ${type}`);
        if (id !== undefined) native.removeListener(id);
    }

    /** @param {AnyEvent} event */
    dispatchEvent(event) {
        if (!(event instanceof Event)) {
            throw new TypeError("dispatchEvent: the argument is not an Event");
        }
        const state = stateOf(event);
        state.dispatch?.pull();
        if (state.isDispatching) {
            throw require("../library/dom-exception.js").failure(
                "InvalidStateError",
                "The event is already being dispatched.",
            );
        }
        state.isTrusted = false;
        return dispatch(this ?? globalThis, event, false);
    }
}

/**
 * https://html.spec.whatwg.org/multipage/webappapis.html#the-event-handler-processing-algorithm
 * @param {Function} handler
 * @param {any} event
 */
function callHandler(handler, event) {
    const target = event.currentTarget;
    const isError = target === globalThis && event.type === "error" && "lineno" in event;
    const passed = isError
        ? [event.message, event.filename, event.lineno, event.colno, event.error]
        : [event];
    if (Reflect.apply(handler, target, passed) === isError) event.preventDefault();
}

/**
 * Gives an object `onclick` and the like.
 * @param {object} holder
 * @param {string[]} types
 * @param {(target: any) => void} [afterSetting]
 */
function defineHandlers(holder, types, afterSetting) {
    for (const type of types) {
        /** @type {WeakMap<object, {handler: Function, listener: HostId}>} */
        const slots = new WeakMap();
        Object.defineProperty(holder, `on${type}`, {
            configurable: true,
            get() {
                return slots.get(this)?.handler ?? null;
            },
            set(handler) {
                const slot = slots.get(this);
                if (typeof handler !== "function") {
                    if (slot !== undefined) native.removeListener(slot.listener);
                    slots.delete(this);
                } else if (slot !== undefined) {
                    slot.handler = handler;
                } else {
                    const made = {
                        handler,
                        listener: listen(
                            this,
                            type,
                            (event) => callHandler(made.handler, event),
                            handler,
                        ),
                    };
                    slots.set(this, made);
                }
                afterSetting?.(this);
            },
        });
    }
}

/** Throws unless the library is the caller. @param {unknown} key */
function checkInternal(key) {
    if (key !== internal) throw new TypeError("Illegal constructor");
}

const { addEventListener, removeEventListener, dispatchEvent } = EventTarget.prototype;

module.exports = {
    EventTarget,
    addEventListener,
    removeEventListener,
    dispatchEvent,
    checkInternal,
    currentEvent: () => currentEvent,
    defineHandlers,
    fire,
    idOf,
    internal,
    listen,
    targetOf,
};
