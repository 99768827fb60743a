// A value as console.log shows it: in Node's style, but an error has no stack, which holds a path.

const { layOut } = require("./layout.js");

const custom = Symbol.for("nodejs.util.inspect.custom");
const mostItems = 100;

/** @type {Record<string, string>} */
const escapes = { "\n": "\\n", "\t": "\\t", "\r": "\\r", "\b": "\\b", "\f": "\\f", "\\": "\\\\" };

/** @param {string} text */
function quoted(text) {
    const quote = ["'", '"', "`"].find((mark) => !text.includes(mark)) ?? "'";
    const hex = (/** @type {string} */ character) =>
        `\\x${character.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0")}`;
    const escaped = text.replace(
        /[^ -[\]-~\xa0-\uffff]/g,
        (character) => escapes[character] ?? hex(character),
    );
    return quote + escaped.replaceAll(quote, `\\${quote}`) + quote;
}

/** @param {unknown} value */
function primitive(value) {
    if (typeof value === "string") return quoted(value);
    if (typeof value === "bigint") return `${value}n`;
    return Object.is(value, -0) ? "-0" : String(value);
}

/** @param {string | symbol} key */
function keyText(key) {
    if (typeof key === "symbol") return `[${String(key)}]`;
    return /^[a-z_]\w*$/i.test(key) ? key : quoted(key);
}

/** @param {object} object @returns {string | undefined} undefined if it has no prototype */
function className(object) {
    for (let holder = object; holder !== null; holder = Object.getPrototypeOf(holder)) {
        const maker = Object.getOwnPropertyDescriptor(holder, "constructor")?.value;
        if (typeof maker === "function" && maker.name !== "" && holder !== object) {
            return maker.name;
        }
    }
    return undefined;
}

/** "Map(2) ", "Point [tag] ". @param {any} object @param {string} kind */
function prefix(object, kind, size = "") {
    const name = className(object);
    const tag = object[Symbol.toStringTag];
    const tagged = typeof tag === "string" && tag !== "" && tag !== name ? `[${tag}] ` : "";
    return `${name === undefined ? `[${kind}${size}: null prototype]` : name + size} ${tagged}`;
}

/** @param {Function} maker */
function functionText(maker) {
    if (/^class\b/.test(Function.prototype.toString.call(maker))) {
        const base = Object.getPrototypeOf(maker).name;
        return `[class ${maker.name || "(anonymous)"}${base ? ` extends ${base}` : ""}]`;
    }
    return `[${className(maker) ?? "Function"}${maker.name ? `: ${maker.name}` : " (anonymous)"}]`;
}

/** @param {Error} error */
function errorText(error) {
    const { name, message } = error;
    const own = className(error);
    const shownName = name === "Error" && own?.endsWith("Error") ? own : name;
    return message ? `${shownName}: ${message}` : `${shownName}`;
}

/**
 * What stands for an object that is more than its properties, if this is one.
 * @param {any} object
 * @param {string} kind
 * @param {boolean} isNested
 */
function headline(object, kind, isNested) {
    if (typeof object === "function") return functionText(object);
    if (object instanceof Error) return isNested ? `[${errorText(object)}]` : errorText(object);
    if (kind === "RegExp") return String(object);
    if (kind === "Date") {
        return Number.isNaN(object.getTime()) ? "Invalid Date" : object.toISOString();
    }
    if (["Number", "String", "Boolean", "BigInt", "Symbol"].includes(kind)) {
        return `[${kind}: ${primitive(object.valueOf())}]`;
    }
    return undefined;
}

const more = (/** @type {number} */ count) => `... ${count} more item${count > 1 ? "s" : ""}`;
const isIndex = (/** @type {string | symbol} */ key) =>
    typeof key === "string" && /^(0|[1-9]\d*)$/.test(key);

/** @param {unknown} object @param {string} kind @returns {boolean} */
const hasItems = (object, kind) =>
    Array.isArray(object) || (ArrayBuffer.isView(object) && kind !== "DataView");

/** One call of `inspect`. */
class Printer {
    /** The objects that are being printed, outermost first. @type {object[]} */
    #path = [];
    /** Those that hold themselves. @type {object[]} */
    #cycles = [];
    #depth;

    /** @param {number} depth */
    constructor(depth) {
        this.#depth = depth;
    }

    /** @param {any} value @returns {string} */
    print(value) {
        if (Object(value) !== value) return primitive(value);
        if (value === globalThis) return native.nodeVersion() > 0 ? "[Object: global]" : "[Window]";
        if (typeof value[custom] === "function" && value.constructor?.prototype !== value) {
            const shown = value[custom](this.#depth - this.#path.length, {}, inspect);
            if (shown !== value) return typeof shown === "string" ? shown : this.print(shown);
        }
        if (this.#path.includes(value)) {
            if (!this.#cycles.includes(value)) this.#cycles.push(value);
            return `[Circular *${this.#cycles.indexOf(value) + 1}]`;
        }
        this.#path.push(value);
        const text = this.#object(value, this.#path.length - 1);
        this.#path.pop();
        return this.#cycles.includes(value)
            ? `<ref *${this.#cycles.indexOf(value) + 1}> ${text}`
            : text;
    }

    /** @param {any} object @param {number} level */
    #object(object, level) {
        const kind = native.classOf(object);
        const isList = hasItems(object, kind);
        const isError = object instanceof Error;
        const keys = Reflect.ownKeys(object).filter(
            (key) =>
                !((isList || kind === "String") && isIndex(key)) &&
                (isError && (key === "cause" || key === "errors")
                    ? true
                    : Object.prototype.propertyIsEnumerable.call(object, key) &&
                      !(isError && (key === "name" || key === "message"))),
        );
        const head = headline(object, kind, level > 0);
        if (head !== undefined && keys.length === 0) return head;
        const opening = head === undefined ? this.#opening(object, kind, isList) : `${head} {`;
        const isEmpty = isList ? object.length === 0 : kind === "Object" || object.size === 0;
        if (level > this.#depth && !(isEmpty && keys.length === 0)) {
            return `[${prefix(object, "Object")
                .trimEnd()
                .replace(/^\[(.*)\]$/, "$1")}]`;
        }
        const contents = isList ? this.#items(object) : this.#contents(object, kind);
        const entries = [...contents, ...keys.map((key) => this.#property(object, key))];
        const areNumbers =
            isList &&
            entries.every((_, index) => ["number", "bigint"].includes(typeof object[index]));
        const list = isList ? { areNumbers, isCut: contents.length > mostItems } : undefined;
        return layOut(opening, entries, 2 * level, list);
    }

    /** @param {any} object @param {string} kind @param {boolean} isList */
    #opening(object, kind, isList) {
        if (isList) {
            const named = prefix(object, "Array", `(${object.length})`);
            return named.startsWith("Array(") ? "[" : `${named}[`;
        }
        if (kind === "Map" || kind === "Set") return `${prefix(object, kind, `(${object.size})`)}{`;
        if (kind === "Arguments") return "[Arguments] {";
        const named = prefix(object, "Object");
        return named === "Object " ? "{" : `${named}{`;
    }

    /** @param {any} list */
    #items(list) {
        const entries = [];
        const indices = Array.isArray(list) ? Object.keys(list).filter(isIndex) : undefined;
        let next = 0;
        for (let seen = 0; next < list.length && entries.length < mostItems; ) {
            const index = indices === undefined ? next : Number(indices[seen] ?? list.length);
            if (index > next) {
                entries.push(`<${index - next} empty item${index - next > 1 ? "s" : ""}>`);
                next = index;
            } else {
                entries.push(this.print(list[next++]));
                seen++;
            }
        }
        return next < list.length ? [...entries, more(list.length - next)] : entries;
    }

    /** What an object holds besides its properties. @param {any} object @param {string} kind */
    #contents(object, kind) {
        if (kind === "Map" || kind === "Set") {
            const entries = [...object.entries()]
                .slice(0, mostItems)
                .map(
                    ([key, value]) =>
                        (kind === "Map" ? `${this.print(key)} => ` : "") + this.print(value),
                );
            return object.size > mostItems ? [...entries, more(object.size - mostItems)] : entries;
        }
        if (kind === "WeakMap" || kind === "WeakSet") return ["<items unknown>"];
        if (kind === "ArrayBuffer" || kind === "DataView") {
            return [`byteLength: ${object.byteLength}`];
        }
        const state = native.promiseState(object);
        if (state === undefined) return [];
        if (state === "pending") return ["<pending>"];
        return [
            (state === "rejected" ? "<rejected> " : "") + this.print(native.promiseResult(object)),
        ];
    }

    /** @param {object} object @param {string | symbol} key */
    #property(object, key) {
        const { value, get, set, enumerable } = Object.getOwnPropertyDescriptor(object, key) ?? {};
        const accessors = [get && "Getter", set && "Setter"].filter(Boolean).join("/");
        const name = enumerable ? keyText(key) : `[${keyText(key)}]`;
        return `${name}: ${accessors ? `[${accessors}]` : this.print(value)}`;
    }
}

/**
 * @param {unknown} value
 * @param {{depth?: number | null}} [options]
 * @returns {string}
 */
function inspect(value, options) {
    const depth = options?.depth === undefined ? 2 : (options.depth ?? Infinity);
    return new Printer(depth).print(value);
}
inspect.custom = custom;

module.exports = { inspect };
