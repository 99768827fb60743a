// Blob, Headers and Response, which hold text. Reading one takes a task.
// https://w3c.github.io/FileAPI/ and https://fetch.spec.whatwg.org/#response-class

const { refuseMembers } = require("./globals.js");

/** @param {string} text */
function utf8(text) {
    const wellFormed = text.replace(/\p{Surrogate}/gu, "\uFFFD");
    const bytes = encodeURIComponent(wellFormed).match(/%..|./g) ?? [];
    return Uint8Array.from(bytes, (byte) =>
        byte.length > 1 ? parseInt(byte.slice(1), 16) : byte.charCodeAt(0),
    );
}

/** @typedef {(name: string, answer: () => void, abort: (reason: unknown) => void) => void} Wait */

/** @type {Wait} */
const waitForTask = (name, answer) => native.fetch(answer, name, 0);

/** How each response whose request has a signal waits for its body. @type {WeakMap<object, Wait>} */
const abortableWaits = new WeakMap();

/**
 * @template T
 * @param {string} name
 * @param {() => T} read
 * @returns {Promise<T>}
 */
function readInTask(name, read, wait = waitForTask) {
    return new Promise((resolve, reject) => {
        const finish = () => {
            try {
                resolve(read());
            } catch (error) {
                reject(error);
            }
        };
        wait(name, finish, reject);
    });
}

/** @type {(blob: Blob) => string} */
let textOf;

/** @param {unknown} part */
function partText(part) {
    if (part instanceof ArrayBuffer || ArrayBuffer.isView(part)) {
        native.refuse("a body made of bytes is not modelled", "make it of strings");
    }
    return part instanceof Blob ? textOf(part) : `${part}`;
}

class Blob {
    #text;

    static {
        textOf = (blob) => blob.#text;
    }

    /** @param {Iterable<unknown>} parts @param {{type?: string}} options */
    constructor(parts = [], { type = "" } = {}) {
        this.#text = [...parts].map(partText).join("");
        this.size = utf8(this.#text).length;
        this.type = type;
    }

    text() {
        return readInTask("blob.text", () => this.#text);
    }

    arrayBuffer() {
        return readInTask("blob.arrayBuffer", () => utf8(this.#text).buffer);
    }
}
refuseMembers(Blob.prototype, "Blob", ["slice", "stream"]);

class File extends Blob {
    /** @param {Iterable<unknown>} parts @param {string} name @param {{type?: string}} [options] */
    constructor(parts, name, options) {
        super(parts, options);
        this.name = name;
    }
}

/** @extends {Map<string, any>} */
class Headers extends Map {
    /** @param {any} given */
    constructor(given = {}) {
        super();
        const pairs = Symbol.iterator in given ? given : Object.entries(given);
        for (const [name, value] of pairs) this.append(name, value);
    }

    /** @param {string} name */
    get(name) {
        return super.get(name.toLowerCase()) ?? null;
    }
    /** @param {string} name */
    has(name) {
        return super.has(name.toLowerCase());
    }
    /** @param {string} name @param {unknown} value */
    set(name, value) {
        return super.set(name.toLowerCase(), `${value}`);
    }
    /** @param {string} name */
    delete(name) {
        return super.delete(name.toLowerCase());
    }
    /** @param {string} name @param {unknown} value */
    append(name, value) {
        this.set(name, this.has(name) ? `${this.get(name)}, ${value}` : value);
    }
}

class Response {
    #text;
    url = "";
    bodyUsed = false;

    /** @param {unknown} body @param {{status?: number, statusText?: string, headers?: any}} init */
    constructor(body = null, { status = 200, statusText = "", headers = {} } = {}) {
        this.#text = partText(body ?? "");
        this.status = status;
        this.statusText = statusText;
        this.ok = status >= 200 && status < 300;
        this.headers = new Headers(headers);
    }

    /** @param {unknown} value @param {object} [init] */
    static json(value, init) {
        const headers = { "content-type": "application/json" };
        return new Response(JSON.stringify(value), { headers, ...init });
    }

    /** @param {string} method @param {(text: string) => unknown} convert */
    #consume(method, convert) {
        if (this.bodyUsed) return Promise.reject(new TypeError("the body has already been read"));
        this.bodyUsed = true;
        return readInTask(
            `response.${method}`,
            () => convert(this.#text),
            abortableWaits.get(this),
        );
    }

    text() {
        return this.#consume("text", (text) => text);
    }
    json() {
        return this.#consume("json", JSON.parse);
    }
    blob() {
        return this.#consume("blob", (text) => new Blob([text]));
    }
    arrayBuffer() {
        return this.#consume("arrayBuffer", (text) => utf8(text).buffer);
    }
    clone() {
        const copy = Object.assign(new Response(this.#text, this), { url: this.url });
        abortableWaits.set(copy, abortableWaits.get(this) ?? waitForTask);
        return copy;
    }
}
refuseMembers(Response.prototype, "Response", ["body", "formData"]);

module.exports = { Blob, File, Headers, Response, abortableWaits, textOf, utf8 };
