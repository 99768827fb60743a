// Seeded random scenarios, as the plain objects that loopsim reads from JSON.

/** @typedef {string | Record<string, unknown>} Step */
/** @typedef {{depth: number, isAsync?: boolean, canSettle?: boolean}} Place */

const deepest = 3;
const mostSteps = 45;
const mostTasks = 5;

/** Steps that put work in a task queue, where they can race. */
const taskSteps = {
    node: ["setTimeout", "setImmediate", "io"],
    browser: ["setTimeout", "postMessage", "postTask"],
};

/** More of them, whose order depends on the clock. */
const timedTaskSteps = {
    node: ["setTimeout", "setInterval", "postMessage", "readFile"],
    browser: ["setTimeout", "setInterval", "requestAnimationFrame", "requestIdleCallback"],
};

class Generator {
    logs = 0;
    steps = 0;
    tasks = 0;
    /** @type {[string, string][]} Each name, with the step that cancels it. */
    handles = [];

    /**
     * @param {number} seed
     * @param {"node" | "browser"} engine
     * @param {boolean} isTimed Adds delays, busy loops, frames, intervals and reported errors.
     */
    constructor(seed, engine, isTimed) {
        this.state = ((Math.imul(seed, 2654435761) >>> 0) % 2147483646) + 1;
        this.engine = engine;
        this.isTimed = isTimed;
    }

    /** Park and Miller's generator. @param {number} count */
    below(count) {
        this.state = (this.state * 48271) % 2147483647;
        return Math.floor((this.state / 2147483647) * count);
    }

    /** @template T @param {T[]} choices */
    pick(choices) {
        return choices[this.below(choices.length)];
    }

    log() {
        return { log: `L${++this.logs}` };
    }

    /** @param {Place} place @returns {Step[]} */
    block(place, count = this.below(3)) {
        const steps = [this.log()];
        const hasRoom = () => place.depth <= deepest && this.steps < mostSteps;
        for (let left = count; left > 0 && hasRoom(); left--) {
            this.steps++;
            steps.push(...this.pick(this.makers(place))());
        }
        return steps;
    }

    /** The body of a new function. @param {Place} place @param {Partial<Place>} changes */
    body(place, changes = {}) {
        return this.block({ ...place, depth: place.depth + 1, isAsync: false, ...changes });
    }

    /** @param {Place} place @returns {(() => Step[])[]} */
    makers(place) {
        const inner = { ...place, depth: place.depth + 1 };
        const makers = [
            () => [{ queueMicrotask: this.body(place) }],
            () => [{ promise: [...this.chain(inner), this.link(place), this.guard()] }],
            () => [{ promise: [{ async: this.asyncBody(place) }, this.guard()] }],
            () => [{ resolve: "gate" }],
            () => [{ try: { do: [...this.block(inner), { throw: "x" }], catch: [this.log()] } }],
            () => this.task(place),
            () => this.task(place),
            () => this.cancel(),
        ];
        if (place.isAsync) {
            makers.push(() => ["await", this.log()]);
            makers.push(() => [{ await: this.chain(inner) }, this.log()]);
        }
        if (place.canSettle) {
            makers.push(() => [this.pick(["resolve", "reject"])]);
        }
        if (this.isTimed) {
            makers.push(() => [{ work: this.pick([1, 2, 12]) }]);
        }
        if (this.engine === "node") {
            makers.push(() => [{ nextTick: this.body(place) }]);
        } else {
            makers.push(() => [{ mutate: "inner" }]);
            makers.push(() => [{ dispatchEvent: { target: "inner", type: "ping" } }]);
        }
        return makers;
    }

    /** @param {Place} place */
    asyncBody(place) {
        const inner = { ...place, depth: place.depth + 1, isAsync: true };
        const ending = this.below(3) === 0 ? [{ return: this.chain(inner) }] : [];
        return [this.log(), { await: this.chain(inner) }, ...this.block(inner), ...ending];
    }

    guard() {
        return { catch: [this.log()] };
    }

    /** @param {Place} place */
    link(place) {
        const inner = { ...place, depth: place.depth + 1 };
        const endings = [() => [], () => [], () => [{ return: this.chain(inner) }]];
        const body = [...this.body(place), ...this.pick(endings)()];
        return { [this.pick(["then", "then", "catch", "finally"])]: body };
    }

    /** @param {Place} place @returns {Step[]} */
    chain(place) {
        const inner = { ...place, depth: place.depth + 1 };
        const executor = () => [...this.body(place, { canSettle: true }), "resolve"];
        const inputs = () => [this.chain(inner), this.chain(inner)];
        const sources = [() => [], () => [{ of: "gate" }], () => [{ rejected: "x" }]];
        if (place.depth <= deepest && this.steps++ < mostSteps) {
            sources.push(
                () => [{ new: executor() }],
                () => [{ thenable: executor() }],
                () => [{ new: [{ resolve: { with: this.chain(inner) } }] }],
                () => [{ async: this.asyncBody(place) }],
                () => [{ [this.pick(["all", "race", "any", "allSettled"])]: inputs() }],
                () => [this.link(place)],
            );
        }
        if (this.isTimed && this.tasks < mostTasks && this.below(8) === 0) {
            this.tasks++;
            const sleep = { sleep: this.pick([0, 1, 10]) };
            return [this.engine === "node" ? sleep : this.pick([sleep, "yield"])];
        }
        return this.pick(sources)();
    }

    /** @param {Place} place @returns {Step[]} */
    task(place) {
        if (this.tasks++ >= mostTasks) {
            return [this.log()];
        }
        const word = this.pick([
            ...taskSteps[this.engine],
            ...(this.isTimed ? timedTaskSteps[this.engine] : []),
        ]);
        const name = `t${this.tasks}`;
        /** @type {{do: Step[], name: string, delay?: number, priority?: string}} */
        const callback = { name, do: this.body(place) };
        if (word === "setTimeout" || word === "setImmediate") {
            this.handles.push([name, word.replace("set", "clear")]);
        }
        if (this.isTimed && (word === "setTimeout" || word === "setInterval")) {
            callback.delay = this.pick([0, 1, 2, 10, 25]);
        }
        if (word === "setInterval") {
            const stop = { if: { test: `${name} >= 2`, do: [{ clearInterval: name }] } };
            callback.do = [{ add: { [name]: 1 } }, stop, this.log()];
        }
        if (word === "postTask") {
            callback.priority = this.pick(["user-blocking", "user-visible", "background"]);
            if (this.isTimed) {
                callback.delay = this.pick([0, 0, 1, 10]);
            }
        }
        if (this.isTimed && this.below(6) === 0) {
            callback.do.push({ throw: "x" });
        }
        return [{ [word]: callback }];
    }

    /** @returns {Step[]} */
    cancel() {
        if (this.handles.length === 0) {
            return [this.log()];
        }
        const [name, word] = this.pick(this.handles);
        const canUnref = this.isTimed && this.engine === "node";
        return [{ [canUnref ? this.pick([word, "unref"]) : word]: name }];
    }

    scenario() {
        /** @type {Step[]} */
        const script = [{ promise: [{ new: [] }, { name: "gate" }] }];
        if (this.engine === "browser") {
            const listener = (/** @type {string} */ target) => ({
                addEventListener: {
                    target,
                    type: "ping",
                    capture: this.below(2) === 0,
                    do: [this.log(), { queueMicrotask: [this.log()] }],
                },
            });
            const observer = { observeMutations: { target: "inner", do: [this.log()] } };
            script.push(listener("outer"), listener("inner"), observer);
        }
        if (this.isTimed) {
            script.push(...this.errorListeners());
        }
        script.push(...this.block({ depth: 0 }, 5 + this.below(4)), this.log());
        return this.engine === "node"
            ? { type: this.pick(["commonjs", "commonjs", "module"]), script }
            : { dom: { outer: { inner: {} } }, script };
    }

    errorListeners() {
        const steps = () => [this.log(), { queueMicrotask: [this.log()] }];
        return this.engine === "node"
            ? ["uncaughtException", "unhandledRejection", "rejectionHandled"].map((event) => ({
                  on: { event, do: steps() },
              }))
            : ["error", "unhandledrejection", "rejectionhandled"].map((type) => ({
                  addEventListener: { type, do: steps() },
              }));
    }
}

/**
 * @param {number} seed
 * @param {"node" | "browser"} engine
 * @param {boolean} isTimed
 */
export function randomScenario(seed, engine, isTimed) {
    return new Generator(seed, engine, isTimed).scenario();
}
