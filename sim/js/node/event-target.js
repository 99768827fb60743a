// Node's EventTarget has no tree and no phases, and is no part of the loop: no microtask runs
// between its listeners. https://nodejs.org/api/events.html#eventtarget-and-event-api

const { Event, stateOf } = require("../library/event.js");
const { codedError, wrongType } = require("./errors.js");

/**
 * @typedef {object} Entry
 * @property {any} listener
 * @property {boolean} [capture]
 * @property {boolean} [once]
 * @property {boolean} [takesValue] it was added by a port's `on`, and is given no Event
 * @property {boolean} [ignoresStop] it is one of Node's own
 * @property {number} [counts] as how many listeners, if not as one
 * @property {boolean} [isRemoved]
 * @property {Entry} [previous]
 * @property {Entry} [next]
 */

/** @param {unknown} thrown */
function throwInTick(thrown) {
    native.nextTick(() => {
        throw thrown;
    }, "rethrow");
}

/**
 * The listeners for one type. They are linked, as in Node, where one that is added during a
 * dispatch is called by it unless the last listener added it.
 */
class ListenerList {
    /** @type {Entry} */
    #head = { listener: undefined };
    #last = this.#head;
    /**
     * By listener, for those that do not capture and those that do.
     * @type {Map<unknown, Entry>[]}
     */
    #entries = [new Map(), new Map()];
    /**
     * Is told when the first listener comes, and when the last one goes.
     * @type {(has: boolean) => void}
     */
    changed = () => {};

    #size = 0;

    get size() {
        return this.#size;
    }

    get isEmpty() {
        return this.#head.next === undefined;
    }

    get first() {
        const entry = this.#head.next;
        return (entry?.counts === 0 ? entry.next : entry)?.listener;
    }

    /** @param {number} change */
    #resize(change) {
        const hadListeners = this.#size > 0;
        this.#size += change;
        if (hadListeners !== this.#size > 0) this.changed(!hadListeners);
    }

    /** False if there is no such listener. @param {unknown} listener @param {number} change */
    recount(listener, change) {
        const entry = this.#entries[0].get(listener);
        if (entry === undefined) return false;
        entry.counts = (entry.counts ?? 1) + change;
        this.#resize(change);
        return true;
    }

    /** @param {Entry} entry */
    add(entry) {
        const entries = this.#entries[entry.capture ? 1 : 0];
        if (entries.has(entry.listener)) return;
        entries.set(entry.listener, entry);
        entry.previous = this.#last;
        this.#last = this.#last.next = entry;
        this.#resize(1);
    }

    /** @param {unknown} listener */
    remove(listener, capture = false) {
        const entries = this.#entries[capture ? 1 : 0];
        const entry = entries.get(listener);
        if (entry?.previous === undefined) return;
        entries.delete(listener);
        entry.isRemoved = true;
        entry.previous.next = entry.next;
        if (entry.next) entry.next.previous = entry.previous;
        else this.#last = entry.previous;
        this.#resize(-(entry.counts ?? 1));
    }

    clear() {
        while (this.#head.next) this.remove(this.#head.next.listener, this.#head.next.capture);
    }

    /**
     * @param {EventTarget} target
     * @param {InstanceType<typeof Event>} event
     * @param {unknown} value
     */
    call(target, event, value) {
        for (let next = this.#head.next; next; ) {
            const { listener, capture, once, takesValue, ignoresStop, isRemoved } = next;
            next = next.next;
            if (isRemoved || (stateOf(event).stopsImmediatePropagation && !ignoresStop)) continue;
            if (once) this.remove(listener, capture);
            try {
                const result =
                    typeof listener === "function"
                        ? Reflect.apply(listener, target, [takesValue ? value : event])
                        : listener.handleEvent?.(event);
                if (typeof result?.then === "function") result.then(undefined, throwInTick);
            } catch (thrown) {
                if (!native.rethrowsInATick()) throw thrown;
                throwInTick(thrown);
            }
        }
    }
}

/** @type {(target: EventTarget, type: unknown) => ListenerList} */
let listenersOf;
/**
 * The same, but it makes none.
 * @type {(target: EventTarget, type: unknown) => ListenerList | undefined}
 */
let findListeners;

/** @typedef {boolean | {capture?: boolean, once?: boolean, signal?: any}} Options */

/** @param {Options} [options] */
const flatten = (options) =>
    typeof options === "boolean" ? { capture: options } : (options ?? {});

class EventTarget {
    /** @type {Map<string, ListenerList>} */
    #lists = new Map();

    static {
        findListeners = (target, type) => target.#lists.get(`${type}`);
        listenersOf = (target, type) => findListeners(target, type) ?? target.#addList(`${type}`);
    }

    /**
     * It goes with its last listener, unless it is given another `changed`.
     * @param {string} type
     */
    #addList(type) {
        const list = new ListenerList();
        list.changed = () => list.isEmpty && this.#lists.delete(type);
        this.#lists.set(type, list);
        return list;
    }

    /** @param {string} type @param {unknown} listener @param {Options} [options] */
    addEventListener(type, listener, options) {
        const { capture, once, signal } = flatten(options);
        if (listener === undefined || listener === null || signal?.aborted) return;
        if (Object(listener) !== listener) throw wrongType("listener", "EventListener", listener);
        const list = listenersOf(this, type);
        if (signal) require("./abort.js").watch(signal, () => list.remove(listener, capture));
        list.add({ listener, capture, once });
    }

    /** @param {string} type @param {unknown} listener @param {Options} [options] */
    removeEventListener(type, listener, options) {
        findListeners(this, type)?.remove(listener, flatten(options).capture);
    }

    /** @param {unknown} event */
    dispatchEvent(event) {
        if (!(event instanceof Event)) throw wrongType("event", "Event", event);
        if (stateOf(event).isDispatching) {
            const message = `The event "${event.type}" is already being dispatched`;
            throw codedError(Error, "ERR_EVENT_RECURSION", message);
        }
        dispatch(this, event, event);
        return !event.defaultPrevented;
    }
}

/**
 * @param {EventTarget} target
 * @param {InstanceType<typeof Event>} event
 * @param {unknown} [value] for the listeners that take no Event
 */
function dispatch(target, event, value) {
    const state = stateOf(event);
    state.target = state.currentTarget = target;
    state.eventPhase = Event.AT_TARGET;
    state.isDispatching = true;
    findListeners(target, state.type)?.call(target, event, value);
    state.currentTarget = null;
    state.eventPhase = Event.NONE;
    state.isDispatching = false;
}

/**
 * Gives a class a property such as `onabort`. Setting it first, even to null, adds a listener that
 * stays in its place; after that, only the count of listeners goes up and down.
 * @param {typeof EventTarget.prototype} prototype
 * @param {string} type
 */
function defineHandler(prototype, type) {
    /** @type {WeakMap<EventTarget, {handler: any, handleEvent: Function}>} */
    const slots = new WeakMap();
    Object.defineProperty(prototype, `on${type}`, {
        get() {
            return slots.get(this)?.handler ?? null;
        },
        set(handler) {
            const handleEvent = (/** @type {unknown} */ event) =>
                typeof slot.handler === "function" ? slot.handler.call(this, event) : undefined;
            const slot = slots.get(this) ?? { handler, handleEvent };
            const change = +(typeof handler === "function") - +(typeof slot.handler === "function");
            slots.set(this, Object.assign(slot, { handler }));
            const listeners = listenersOf(this, type);
            if (!listeners.recount(slot, change)) listeners.add({ listener: slot });
        },
        configurable: true,
    });
}

module.exports = { EventTarget, defineHandler, dispatch, listenersOf };
