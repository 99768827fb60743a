// fetch, XMLHttpRequest and FileReader, on the scripted network.

const { Blob, textOf, utf8 } = require("../library/bodies.js");
const { failure } = require("../library/dom-exception.js");
const { Event } = require("../library/event.js");
const { fetchOn } = require("../library/fetch.js");
const { refuseMembers } = require("../library/globals.js");
const { answerTo } = require("../library/network.js");
const { kinds } = require("./event-kinds.js");
const { EventTarget, defineHandlers, fire } = require("./event-target.js");

const fetch = fetchOn(({ name, delay, signal }, answer, abort) => {
    const id = signal ? require("./signals.js").signalId(signal) : undefined;
    native.request(
        (reason, _, isFailure) => (isFailure ? abort(reason) : answer()),
        name,
        delay,
        id,
    );
});

const progressTypes = ["loadstart", "progress", "load", "loadend", "abort", "error"];

/** @param {any} target @param {string} type @param {boolean} asHost */
function fireProgress(target, type, asHost, size = 0) {
    fire(
        target,
        new kinds.ProgressEvent(type, { lengthComputable: size > 0, loaded: size, total: size }),
        asHost,
    );
}

const requestStates = { UNSENT: 0, OPENED: 1, HEADERS_RECEIVED: 2, LOADING: 3, DONE: 4 };

/** https://xhr.spec.whatwg.org/#interface-xmlhttprequest */
class XMLHttpRequest extends EventTarget {
    readyState = requestStates.UNSENT;
    responseType = "";
    responseText = "";
    responseURL = "";
    status = 0;
    statusText = "";
    timeout = 0;
    #url = "";
    #isAsync = true;
    /** Set from `send` until the request ends. @type {HostId | undefined} */
    #request;
    /** Races the request, if that one's time is open. @type {HostId | undefined} */
    #timeout;

    /** @param {string} method @param {unknown} url */
    open(method, url, isAsync = true) {
        this.#forget();
        this.#url = `${url}`;
        this.#isAsync = isAsync;
        if (this.readyState !== requestStates.OPENED) this.#enter(requestStates.OPENED, false);
    }

    /** No header changes the scripted answer. */
    setRequestHeader() {
        this.#checkUnsent();
    }

    send() {
        this.#checkUnsent();
        const answer = answerTo(this.#url);
        const name = `XMLHttpRequest ${this.#url}`;
        if (!this.#isAsync) {
            native.work(answer.delay, name);
            if (answer.fails) throw failure("NetworkError", `Failed to load '${this.#url}'.`);
            Object.assign(this, {
                status: answer.status,
                responseText: answer.body,
                responseURL: this.#url,
            });
            return this.#end("load", false);
        }
        const timeOut = () => this.#end("timeout", true);
        const finish = () => {
            this.#stopTimeout();
            return answer.fails ? this.#end("error", true) : this.#receive(answer);
        };
        const given = this.timeout > 0 ? native.givenTime(answer.delay) : 0;
        this.#request =
            given !== undefined && this.timeout > 0 && this.timeout < given
                ? native.request(timeOut, name, this.timeout)
                : native.request(finish, name, answer.delay);
        if (given === undefined) {
            const giveUp = () => {
                this.#forget();
                timeOut();
            };
            this.#timeout = native.request(giveUp, `the timeout of ${name}`, this.timeout);
        }
        fireProgress(this, "loadstart", false);
    }

    abort() {
        const wasSent = this.#request !== undefined;
        this.#forget();
        if (wasSent) this.#end("abort", false);
        if (this.readyState === requestStates.DONE) this.readyState = requestStates.UNSENT;
    }

    get response() {
        const text = this.responseText;
        if (this.responseType === "" || this.responseType === "text") return text;
        if (this.readyState !== requestStates.DONE || this.status === 0) return null;
        if (this.responseType === "blob") return new Blob([text]);
        if (this.responseType === "arraybuffer") return utf8(text).buffer;
        if (this.responseType !== "json") {
            native.refuse(`the responseType '${this.responseType}' is not modelled`);
        }
        try {
            return JSON.parse(text);
        } catch {
            return null;
        }
    }

    /** @param {string} name */
    getResponseHeader(name) {
        return this.status !== 0 && name.toLowerCase() === "content-type"
            ? answerTo(this.#url).type
            : null;
    }

    #checkUnsent() {
        if (this.readyState !== requestStates.OPENED || this.#request !== undefined) {
            throw failure("InvalidStateError", "The object's state must be OPENED.");
        }
    }

    #stopTimeout() {
        if (this.#timeout !== undefined) native.cancelRequest(this.#timeout);
        this.#timeout = undefined;
    }

    #forget() {
        this.#stopTimeout();
        if (this.#request !== undefined) native.cancelRequest(this.#request);
        this.#request = undefined;
        Object.assign(this, { status: 0, responseText: "", responseURL: "" });
    }

    /** @param {number} state @param {boolean} asHost */
    #enter(state, asHost) {
        this.readyState = state;
        fire(this, new Event("readystatechange"), asHost);
    }

    /**
     * A listener may abort the request or open another at any step.
     * @param {{status: number, body: string}} answer
     */
    #receive({ status, body }) {
        const request = this.#request;
        Object.assign(this, { status, responseURL: this.#url });
        this.#enter(requestStates.HEADERS_RECEIVED, true);
        if (this.#request === request && body !== "") {
            this.responseText = body;
            this.#enter(requestStates.LOADING, true);
        }
        if (this.#request === request) fireProgress(this, "progress", true, utf8(body).length);
        if (this.#request === request) this.#end("load", true);
    }

    /** @param {string} type @param {boolean} asHost */
    #end(type, asHost) {
        const size = utf8(this.responseText).length;
        this.#request = undefined;
        this.#enter(requestStates.DONE, asHost);
        fireProgress(this, type, asHost, size);
        fireProgress(this, "loadend", asHost, size);
    }
}
Object.assign(XMLHttpRequest, requestStates);
Object.assign(XMLHttpRequest.prototype, requestStates);
defineHandlers(XMLHttpRequest.prototype, [...progressTypes, "readystatechange", "timeout"]);
refuseMembers(XMLHttpRequest.prototype, "XMLHttpRequest", [
    "getAllResponseHeaders",
    "overrideMimeType",
    "responseXML",
    "upload",
]);

const readerStates = { EMPTY: 0, LOADING: 1, DONE: 2 };

/** https://w3c.github.io/FileAPI/#readOperation */
class FileReader extends EventTarget {
    readyState = readerStates.EMPTY;
    /** @type {unknown} */
    result = null;
    error = null;
    /** The next task of the read. @type {HostId | undefined} */
    #request;

    /** @param {any} blob */
    readAsText(blob) {
        this.#read(blob, (text) => text);
    }
    /** @param {any} blob */
    readAsArrayBuffer(blob) {
        this.#read(blob, (text) => utf8(text).buffer);
    }

    abort() {
        this.result = null;
        if (this.#request !== undefined) {
            native.cancelRequest(this.#request);
            this.#end("abort", false);
        }
    }

    /**
     * A file's name says how long it takes to read, as a URL does.
     * @param {any} blob
     * @param {(text: string) => unknown} convert
     */
    #read(blob, convert) {
        if (!(blob instanceof Blob)) throw new TypeError("FileReader: the argument is not a Blob");
        if (this.#request !== undefined) {
            throw failure("InvalidStateError", "The object is already busy reading.");
        }
        this.readyState = readerStates.LOADING;
        this.result = null;
        const finish = () => {
            const request = this.#request;
            if (blob.size > 0) fireProgress(this, "progress", true, blob.size);
            if (this.#request === request) {
                this.result = convert(textOf(blob));
                this.#end("load", true, blob.size);
            }
        };
        const start = () => {
            const { delay } = answerTo("name" in blob ? `${blob.name}` : "", "file");
            this.#request = native.request(finish, "FileReader load", delay);
            fireProgress(this, "loadstart", true);
        };
        this.#request = native.request(start, "FileReader loadstart", 0);
    }

    /** @param {string} type @param {boolean} asHost */
    #end(type, asHost, size = 0) {
        this.#request = undefined;
        this.readyState = readerStates.DONE;
        fireProgress(this, type, asHost, size);
        if (this.#request === undefined) fireProgress(this, "loadend", asHost, size);
    }
}
Object.assign(FileReader, readerStates);
Object.assign(FileReader.prototype, readerStates);
defineHandlers(FileReader.prototype, progressTypes);
refuseMembers(FileReader.prototype, "FileReader", ["readAsBinaryString", "readAsDataURL"]);

module.exports = { fetch, XMLHttpRequest, FileReader };
