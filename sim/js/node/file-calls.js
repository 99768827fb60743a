// A call to `fs` in progress. A step has its effect on a thread of the pool, at some time before
// its trip is answered. Usually that is taken to be just before; a search also tries it sooner,
// wherever another call could tell.

const { beginStep } = require("./accesses.js");
const { resolve } = require("./path.js");

/** @typedef {import("./file-operations.js").Operation} Operation */

const poolSize = 4;
/** No search could try all the orders of more calls than this. */
const mostLookedAt = 64;

/** Those whose present trip has steps left, oldest trip first. @type {Set<FileCall>} */
const inPool = new Set();
let callsMade = 0;
/** Whether the time that a call takes may vary in this run. It is asked at the first trip. */
let timesVary = false;

/** Each ends in a slash. @param {string[]} some @param {string[]} others */
const overlap = (some, others) =>
    some.some((one) => others.some((other) => one.startsWith(other) || other.startsWith(one)));

class FileCall {
    #id = ++callsMade;
    #stepsTaken = 0;
    #isStepping = false;
    /** Gives the result, or throws. @type {(() => unknown) | undefined} */
    #outcome;
    #api;
    #operation;
    #steps;
    #paths;

    /** @param {string} api @param {Operation} operation */
    constructor(api, operation, isPromised = false) {
        this.#api = api;
        this.#operation = operation;
        this.#steps = operation.steps(isPromised);
        this.#paths = operation.paths.map((path) => resolve(path).replace(/\/?$/, "/"));
    }

    /** Takes every step that is left, and gives the result or throws. */
    finish() {
        while (this.#outcome === undefined) this.#step();
        return this.#outcome();
    }

    /** @param {() => void} answer called after the last trip @param {Namesake} namesake */
    submit(answer, namesake) {
        timesVary = native.givenTime("file") === undefined;
        inPool.add(this);
        native.submit(answer, namesake, this.#api, () => this.#endTrip(), "file");
    }

    #endTrip() {
        while (inPool.has(this)) this.#step();
        if (this.#outcome !== undefined) return undefined;
        inPool.add(this);
        return true;
    }

    #step() {
        if (timesVary) {
            this.#letRivalsGoFirst();
            beginStep(this.#id + 1 / (1 + ++this.#stepsTaken));
        }
        try {
            const { done, value } = this.#steps.next();
            if (done) this.#outcome = () => value;
        } catch (error) {
            this.#outcome = () => {
                throw error;
            };
        }
        if (this.#outcome !== undefined || !this.#operation.isOneTrip) inPool.delete(this);
        // A file that is open may now be under either of a rename's paths.
        if (timesVary && this.#paths.length > 1) {
            for (const rival of this.#rivals()) rival.#paths = ["/"];
        }
    }

    #letRivalsGoFirst() {
        /** @param {FileCall} rival */
        const goesFirst = (rival) =>
            !rival.#isStepping &&
            native.goesFirst(`a step of ${rival.#api} comes just before one of ${this.#api}`);
        this.#isStepping = true;
        for (let rival; (rival = this.#rivals().slice(0, poolSize).find(goesFirst)); ) {
            rival.#step();
        }
        this.#isStepping = false;
    }

    /** The calls in the pool, this one too, whose order with this one could matter. */
    #rivals() {
        const rivals = [];
        let lookedAt = 0;
        for (const other of inPool) {
            if (++lookedAt > mostLookedAt) break;
            const mayChange = this.#operation.changes || other.#operation.changes;
            if (mayChange && overlap(this.#paths, other.#paths)) rivals.push(other);
        }
        return rivals;
    }
}

module.exports = { FileCall };
