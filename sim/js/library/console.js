// https://console.spec.whatwg.org/. Every level of message is a line of the log.

const isText = (/** @type {unknown} */ value) => typeof value === "string";
const formatting = () => require("./format.js");
const now = () => require("./performance.js").now();

let indent = "";
/** @type {Map<string, number>} */
const counts = new Map();
/** @type {Map<string, number>} */
const starts = new Map();

/** @param {unknown[]} values */
function log(...values) {
    const text =
        values.length === 1 && isText(values[0]) ? values[0] : formatting().format(...values);
    native.log(indent === "" ? `${text}` : `${text}`.replace(/^/gm, indent));
}

/** @param {unknown[]} values */
function group(...values) {
    if (values.length > 0) log(...values);
    indent += "  ";
}

/** @param {unknown[]} values */
function timeLog(label = "default", ...values) {
    const start = starts.get(label);
    if (start === undefined) log(`Timer '${label}' does not exist`);
    else log("%s: %sms", label, Number((now() - start).toFixed(3)), ...values);
}

const console = {
    log,
    info: log,
    debug: log,
    warn: log,
    error: log,
    dirxml: log,
    group,
    groupCollapsed: group,
    groupEnd() {
        indent = indent.slice(2);
    },
    /** @param {unknown} value @param {{depth?: number | null}} [options] */
    dir(value, options) {
        log(require("./inspect.js").inspect(value, options));
    },
    /** @param {unknown} rows @param {string[]} [columns] */
    table(rows, columns) {
        log(Object(rows) === rows ? require("./table.js").table(Object(rows), columns) : rows);
    },
    /** @param {unknown[]} values */
    trace(...values) {
        log(values.length > 0 ? `Trace: ${formatting().format(...values)}` : "Trace");
    },
    /** @param {unknown} holds @param {unknown[]} values */
    assert(holds, ...values) {
        if (holds) return;
        const detail = values.length > 0 ? `: ${formatting().format(...values)}` : "";
        log(`Assertion failed${detail}`);
        native.failAssertion(`Assertion failed${detail}`);
    },
    count(label = "default") {
        counts.set(label, (counts.get(label) ?? 0) + 1);
        log(`${label}: ${counts.get(label)}`);
    },
    countReset(label = "default") {
        counts.delete(label);
    },
    time(label = "default") {
        if (!starts.has(label)) starts.set(label, now());
    },
    timeLog,
    timeEnd(label = "default") {
        timeLog(label);
        starts.delete(label);
    },
    // A log has nothing to clear, and no profiler beside it.
    clear() {},
    timeStamp() {},
    profile() {},
    profileEnd() {},
};

module.exports = { console };
