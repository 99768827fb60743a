// Questions about the user's code that need its syntax tree. This file runs alone, before any run.

const { parse } = /** @type {any} */ (Reflect);

/** @param {string} text a script, a module, or the body of a CommonJS module */
function treeOf(text) {
    const code = text.replace(/^#!/, "//");
    for (const target of ["script", "module"]) {
        try {
            return parse(code, { target });
        } catch {
            continue;
        }
    }
    return parse(`(function () {\n${code}\n})`, { line: 0 });
}

/**
 * Calls `visit` with each node, the node that holds it, and under which key.
 * @param {any} node
 * @param {(node: any, parent: any, key: string, state: any) => any} visit
 * gives the state for the nodes inside
 * @param {any} [state]
 * @param {any} [parent]
 */
function walk(node, visit, state, parent = null, key = "") {
    if (Array.isArray(node)) {
        for (const item of node) walk(item, visit, state, parent, key);
    } else if (typeof node?.type === "string") {
        const inner = visit(node, parent, key, state);
        for (const member in node) {
            if (typeof node[member] === "object") walk(node[member], visit, inner, node, member);
        }
    }
}

const nodeGlobals = ["process", "require", "setImmediate"];
const nodeModule = /^(node:|(events|fs|process|timers|util|worker_threads|perf_hooks)(\/|$))/;
const declaringKeys = ["id", "params", "rest", "param"];

/**
 * Whether the code imports one of Node's modules, or uses one of Node's globals that it neither
 * declares itself nor first tests for.
 * @param {string} text
 */
function usesNodeGlobals(text) {
    const used = new Set();
    const own = new Set();
    walk(treeOf(text), (node, parent, key, isInPattern) => {
        const declares =
            declaringKeys.includes(key) ||
            (isInPattern && parent.type.match(/Pattern$|^Property$|^Spread/) !== null);
        if (node.type === "Literal" && key === "source" && nodeModule.test(node.value)) {
            used.add(node.value);
        } else if (node.type === "Identifier" && nodeGlobals.includes(node.name)) {
            const isMember = ["property", "key", "label"].includes(key) && !parent.computed;
            if (declares ? !isMember : parent.operator === "typeof") own.add(node.name);
            else if (!isMember && key !== "name") used.add(node.name);
        }
        return declares;
    });
    return String([...used].some((name) => !own.has(name)));
}

/**
 * For each await outside any function: its first line, its column and its last line.
 * @param {string} text
 */
function topLevelAwaits(text) {
    /** @type {number[]} */
    const places = [];
    walk(treeOf(text), (node, parent, key, isInFunction) => {
        if (!isInFunction && (node.type === "AwaitExpression" || node.operator === "await")) {
            places.push(node.loc.start.line, node.loc.start.column, node.loc.end.line);
        }
        return isInFunction || node.type.includes("Function");
    });
    return places.join(" ");
}

/** @typedef {{line: number, column: number}} Place */

/** Code that text is put into. No line moves. */
class Edits {
    /** The parser counts columns in code points. */
    #characters;
    #lineStarts = [0];
    /** What goes before each character. @type {Map<number, string>} */
    #added = new Map();

    /** @param {string} text */
    constructor(text) {
        this.#characters = [...text];
        this.#characters.forEach((character, index) => {
            if ("\n\u2028\u2029".includes(character)) this.#lineStarts.push(index + 1);
        });
    }

    /** @param {Place} place */
    indexOf({ line, column }) {
        return this.#lineStarts[line - 1] + column;
    }

    /** @param {number} start @param {number} [end] */
    slice(start, end = start + 1) {
        return this.#characters.slice(start, end).join("");
    }

    /**
     * The first `token` between two places, outside comments; or the last.
     * @param {string} token
     * @param {Place} from
     * @param {Place} to
     */
    find(token, from, to, isLast = false) {
        const between = this.slice(this.indexOf(from), this.indexOf(to)).replace(
            /\/\*[^]*?\*\/|\/\/.*/gu,
            (comment) => comment.replace(/[^]/gu, " "),
        );
        const found = isLast ? between.lastIndexOf(token) : between.indexOf(token);
        if (found < 0) throw new SyntaxError(`no ${token}`);
        return this.indexOf(from) + [...between.slice(0, found)].length;
    }

    /**
     * What is added later at one place belongs to a node further in.
     * @param {number} index
     * @param {string} text
     */
    add(index, text) {
        this.#added.set(index, text + (this.#added.get(index) ?? ""));
    }

    toString() {
        const parts = [...this.#characters, ""];
        return parts.map((character, index) => (this.#added.get(index) ?? "") + character).join("");
    }
}

/**
 * A function that gives the code with `edit` applied to each node.
 * @param {(edits: Edits, node: any, isInAsyncGenerator: boolean) => void} edit
 */
const mending = (edit) => (/** @type {string} */ text) => {
    const edits = new Edits(text);
    walk(treeOf(text), (node, parent, key, isInside) => {
        edit(edits, node, isInside);
        return "generator" in node ? node.async && node.generator : isInside;
    });
    return edits.toString();
};

/**
 * `yield* x` in an async generator becomes `yield* loopsim$delegate(x)`: see async-iteration.js.
 */
const wrapDelegations = mending((edits, node, isInAsyncGenerator) => {
    if (node.type === "YieldExpression" && node.delegate && isInAsyncGenerator) {
        edits.add(
            edits.find("*", node.loc.start, node.argument.loc.start) + 1,
            "loopsim$delegate(",
        );
        edits.add(edits.indexOf(node.loc.end), ")");
    }
});

/** `for await (x of y)` becomes `for await (x of loopsim$iterate(y))`. */
const wrapAwaitedLoops = mending((edits, node) => {
    if (node.type !== "ForOfStatement") return;
    const head = edits.slice(
        edits.indexOf(node.loc.start),
        edits.find("(", node.loc.start, node.body.loc.start),
    );
    if (head.replace(/\/\*[^]*?\*\/|\/\/.*/g, "").includes("await")) {
        edits.add(
            edits.find("of", node.left.loc.end, node.right.loc.start) + "of".length,
            " loopsim$iterate(",
        );
        edits.add(edits.find(")", node.right.loc.end, node.body.loc.start, true), ")");
    }
});

/** Has an async generator await as it runs off its end, which a `return` with an operand does. */
const awaitAtEnds = mending((edits, node) => {
    if (node.async && node.generator) edits.add(edits.indexOf(node.loc.end) - 1, ";return void 0");
});

/** The engine knows no line for the head of `for (;;)`, until it is given a test. */
const giveLoopsTests = mending((edits, node) => {
    if (node.type === "ForStatement" && node.test === null) {
        const from = node.init?.loc.end ?? node.loc.start;
        edits.add(edits.find(";", from, (node.update ?? node.body).loc.start, true), "!NaN");
    }
});

module.exports = {
    giveLoopsTests,
    usesNodeGlobals,
    topLevelAwaits,
    wrapDelegations,
    wrapAwaitedLoops,
    awaitAtEnds,
};
