// https://nodejs.org/api/timers.html

const { apply } = Reflect;
const promisified = Symbol.for("nodejs.util.promisify.custom");
const longestDelay = 2 ** 31 - 1;

/** @param {unknown} callback */
const notAFunction = (callback) =>
    require("./errors.js").wrongType("callback", "function", callback);

/** The timers that a script has turned into numbers. @type {Map<string, Timeout>} */
const numbered = new Map();
let lastNumber = 0;

class Timeout {
    #id;
    #fire;
    #namesake;
    #delay;
    #repeats;
    #hasRef = true;
    #isCleared = false;
    #number = 0;

    /**
     * @param {any} callback
     * @param {any} delay
     * @param {unknown[]} values
     * @param {boolean} repeats
     * @param {Namesake} namesake
     */
    constructor(callback, delay, values, repeats, namesake) {
        if (typeof callback !== "function") throw notAFunction(callback);
        this.#fire = () => {
            if (this.#number !== 0 && !repeats) numbered.delete(`${this.#number}`);
            apply(callback, this, values);
        };
        this.#namesake = namesake;
        this.#delay = delay === undefined ? 1 : delay * 1;
        this.#repeats = repeats;
        this.#id = native.setTimer(this.#fire, namesake, this.#delay, repeats);
    }

    refresh() {
        if (!this.#isCleared && !native.refreshTimer(this.#id)) {
            // The host has forgotten a timer that fired. Its delay has had its warning already.
            const delay = this.#delay >= 1 && this.#delay <= longestDelay ? this.#delay : 1;
            this.#id = native.setTimer(this.#fire, this.#namesake, delay, this.#repeats);
            native.setRef(this.#id, this.#hasRef);
        }
        return this;
    }

    ref() {
        native.setRef(this.#id, (this.#hasRef = true));
        return this;
    }

    unref() {
        native.setRef(this.#id, (this.#hasRef = false));
        return this;
    }

    hasRef() {
        return this.#hasRef;
    }

    close() {
        this.#isCleared = true;
        if (this.#number !== 0) numbered.delete(`${this.#number}`);
        native.clearTimer(this.#id);
        return this;
    }

    [Symbol.toPrimitive]() {
        if (this.#number === 0) {
            this.#number = ++lastNumber;
            numbered.set(`${this.#number}`, this);
        }
        return this.#number;
    }
}

class Immediate {
    #id;
    #hasRef = true;
    #isOver = false;

    /**
     * @param {any} callback
     * @param {unknown[]} values
     * @param {Namesake} namesake
     */
    constructor(callback, values, namesake) {
        if (typeof callback !== "function") throw notAFunction(callback);
        this.#id = native.setImmediate(() => {
            this.#isOver = true;
            apply(callback, this, values);
        }, namesake);
    }

    ref() {
        native.setRef(this.#id, (this.#hasRef = true));
        return this;
    }

    unref() {
        native.setRef(this.#id, (this.#hasRef = false));
        return this;
    }

    hasRef() {
        return this.#hasRef && !this.#isOver;
    }

    /** @param {unknown} immediate */
    static clear(immediate) {
        if (immediate instanceof Immediate) {
            immediate.#isOver = true;
            native.clearImmediate(immediate.#id);
        }
    }
}

/** @param {unknown} callback @param {unknown} [delay] @param {unknown[]} values */
function setTimeout(callback, delay, ...values) {
    return new Timeout(callback, delay, values, false, callback);
}

/** @param {unknown} callback @param {unknown} [delay] @param {unknown[]} values */
function setInterval(callback, delay, ...values) {
    return new Timeout(callback, delay, values, true, callback);
}

/** @param {unknown} callback @param {unknown[]} values */
function setImmediate(callback, ...values) {
    return new Immediate(callback, values, callback);
}

/** @param {unknown} timer */
function clearTimeout(timer) {
    if (timer instanceof Timeout) timer.close();
    else if (typeof timer === "number" || typeof timer === "string") {
        numbered.get(`${timer}`)?.close();
    }
}

for (const start of [setTimeout, setImmediate]) {
    const name = /** @type {'setTimeout' | 'setImmediate'} */ (start.name);
    Object.defineProperty(start, promisified, { get: () => require("./timer-promises.js")[name] });
}

const functions = {
    setTimeout,
    setInterval,
    setImmediate,
    clearTimeout,
    clearInterval: clearTimeout,
    clearImmediate: Immediate.clear,
};

module.exports = { functions, Timeout, Immediate };
