// https://nodejs.org/api/worker_threads.html#class-messageport

const { Event, eventClass } = require("../library/event.js");
const { structuredClone, transferable } = require("../library/structured-clone.js");
const { wrongType } = require("./errors.js");
const { EventTarget, defineHandler, dispatch, listenersOf } = require("./event-target.js");

const MessageEvent = eventClass("MessageEvent", { data: null, ports: [] });

/**
 * One end of a channel. A transfer takes it from one MessagePort and gives it to a new one.
 * @typedef {{id: HostId, port?: MessagePort, peer?: End}} End
 */
/** @typedef {{data: unknown, ports: MessagePort[]}} Message */

/** @type {(port: MessagePort) => Message | undefined} */
let receive;

class MessagePort extends EventTarget {
    /** @type {End | undefined} */
    #end;
    #hasRef = false;

    static {
        receive = (port) => port.#end && native.takeMessage(port.#end.id)?.(true);
    }

    /** @param {End} end */
    constructor(end) {
        super();
        this.#end = end;
        end.port = this;
        native.bindPort(end.id, this, () => {
            this.#end = undefined;
            dispatch(this, new Event("close"));
        });
        const listeners = listenersOf(this, "message");
        listeners.changed = (hasListeners) => {
            this.#setRef(hasListeners);
            if (this.#end) native.setListening(this.#end.id, hasListeners);
        };
    }

    /** @param {unknown} value @param {any} [options] a transfer list, or `{transfer}` */
    postMessage(value, options) {
        const transfer = [...((Array.isArray(options) ? options : options?.transfer) ?? [])];
        const leaving = transfer.filter((item) => item instanceof MessagePort);
        if (leaving.some((port) => port === this || port.#end === undefined)) {
            const { DOMException } = require("../library/dom-exception.js");
            throw new DOMException("A port in the transfer list cannot be sent", "DataCloneError");
        }
        const copy = structuredClone(value, { transfer });
        const ends = leaving.map((port) => port.#detach());
        const to = this.#end?.peer;
        if (this.#end === undefined || to === undefined) return;

        const deliver = (isTaken = false) => {
            const ports = ends.map((end) => {
                native.attachPort(end.id);
                return new MessagePort(end);
            });
            const data = ports.length > 0 ? withPorts(copy, leaving, ports) : copy;
            if (isTaken || to.port === undefined) return { data, ports };
            return dispatch(to.port, new MessageEvent("message", { data, ports }), data);
        };
        const listener = to.port && listenersOf(to.port, "message").first;
        native.postMessage(this.#end.id, deliver, listener?.handler ?? listener);
    }

    #detach() {
        const end = /** @type {End} */ (this.#end);
        this.#end = end.port = undefined;
        end.id = native.detachPort(end.id);
        return end;
    }

    start() {
        if (this.#end) native.setListening(this.#end.id, true);
    }

    /** @param {unknown} [listener] */
    close(listener) {
        if (typeof listener === "function") this.once("close", listener);
        if (this.#end) native.closePort(this.#end.id);
    }

    /** @param {boolean} hasRef */
    #setRef(hasRef) {
        this.#hasRef = hasRef;
        if (this.#end) native.setRef(this.#end.id, hasRef);
    }

    ref() {
        this.#setRef(true);
    }

    unref() {
        this.#setRef(false);
    }

    hasRef() {
        return this.#hasRef && this.#end !== undefined;
    }

    /** @param {string} type @param {unknown} listener */
    on(type, listener) {
        return this.#listen(type, listener, false);
    }

    /** @param {string} type @param {unknown} listener */
    once(type, listener) {
        return this.#listen(type, listener, true);
    }

    /** @param {string} type @param {unknown} listener @param {boolean} once */
    #listen(type, listener, once) {
        if (typeof listener !== "function") throw wrongType("listener", "function", listener);
        listenersOf(this, type).add({ listener, once, takesValue: true });
        return this;
    }

    /** @param {string} type @param {unknown} listener */
    off(type, listener) {
        listenersOf(this, type).remove(listener);
        return this;
    }

    /** @param {string} [type] */
    removeAllListeners(type) {
        for (const each of type === undefined ? ["message", "close"] : [type]) {
            listenersOf(this, each).clear();
        }
        return this;
    }

    /** @param {string} type */
    listenerCount(type) {
        return listenersOf(this, type).size;
    }
}
defineHandler(MessagePort.prototype, "message");
Object.defineProperties(MessagePort.prototype, {
    [transferable]: { value: true },
    addListener: { value: MessagePort.prototype.on },
    removeListener: { value: MessagePort.prototype.off },
});

/**
 * Puts the ports that arrived in the places of those that left, wherever a message holds them.
 * @param {unknown} message
 * @param {MessagePort[]} left
 * @param {MessagePort[]} arrived
 */
function withPorts(message, left, arrived) {
    /** @type {Map<unknown, unknown>} */
    const seen = new Map(left.map((port, index) => [port, arrived[index]]));
    /** @param {any} value */
    const visit = (value) => {
        if (Object(value) !== value || ArrayBuffer.isView(value)) return value;
        if (!seen.has(value)) {
            seen.set(value, value);
            for (const key of Object.keys(value)) value[key] = visit(value[key]);
            if (value instanceof Map) value.forEach((item, key) => value.set(key, visit(item)));
        }
        return seen.get(value);
    };
    return visit(message);
}

class MessageChannel {
    constructor() {
        /** @type {End} */
        const first = { id: native.openChannel() };
        first.peer = { id: native.peerOf(first.id), peer: first };
        this.port1 = new MessagePort(first);
        this.port2 = new MessagePort(first.peer);
    }
}

/** @param {MessagePort} port */
function receiveMessageOnPort(port) {
    const message = receive(port);
    return message && { message: message.data };
}

module.exports = { MessageChannel, MessageEvent, MessagePort, receiveMessageOnPort };
