import { button, byId, element, reveal } from "./dom.js";
import { counted, shortened } from "./words.js";

/** A longer file is shown in part, around the current line. */
const linesAtOnce = 300;

const quoted = String.raw`"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'`;
const numeral = String.raw`(?<number>(?<![\w$])\d[\d._]*(?:ms|us|s)?\b)`;
const yamlTokens = new RegExp(
    String.raw`(?<comment>(?<!\S)#.*)|(?<key>[\w-]+(?=:(?:\s|$)))` +
        String.raw`|(?<string>(?<=\blog: +)[^"'\s][^,\]]*|(?<!\w)(?:${quoted}))|${numeral}`,
    "g",
);
const javascriptTokens = new RegExp(
    String.raw`(?<comment>//.*|/\*.*?(?:\*/|$)|^\s*\*[ /].*)` +
        String.raw`|(?<string>${quoted}|\x60[^\x60]*\x60)` +
        String.raw`|(?<keyword>\b(?:async|await|break|class|const|continue|else|for|function|if` +
        String.raw`|import|let|new|of|return|throw|try|var|while|yield)\b` +
        String.raw`|(?<!\.)\b(?:catch|finally)\b)|(?<key>[\w$]+(?=\())|${numeral}`,
    "g",
);

/**
 * @param {string} line
 * @param {RegExp} tokens
 */
function highlighted(line, tokens) {
    const parts = [];
    let done = 0;
    for (const match of line.matchAll(tokens)) {
        const [kind] = Object.entries(match.groups ?? {}).find(([, text]) => text) ?? [""];
        parts.push(line.slice(done, match.index), element("span", { class: kind }, match[0]));
        done = match.index + match[0].length;
    }
    return [...parts, line.slice(done)];
}

/**
 * The top-level key that each line of a scenario belongs to.
 * @param {string[]} lines
 */
function topLevelKeys(lines) {
    let margin = Infinity;
    let current = "";
    return lines.map((line) => {
        const match = /^( *)["']?([\w-]+)["']? *:/.exec(line);
        if (match && match[1].length <= margin) {
            margin = match[1].length;
            current = match[2].toLowerCase();
        }
        return current;
    });
}

export class SourceView {
    #panel = byId("source");
    #first = 0;
    /** @type {Map<number, HTMLElement>} */
    #drawn = new Map();
    /** @type {HTMLElement | undefined} */
    #current;

    /** @param {RunData} data */
    constructor(data) {
        this.lines = data.source.replace(/\n$/, "").split("\n");
        this.keys = data.is_javascript ? [] : topLevelKeys(this.lines);
        this.isJavaScript = data.is_javascript;
        // The name and the explanation are shown elsewhere, and `expect` would spoil the quiz.
        // A script's return may be placed just past its end, which is no reason to show that line.
        const run = new Set(
            data.orders.flatMap(({ lines, trace }) =>
                lines.filter((_, at) => trace.events[at].type !== "return"),
            ),
        );
        const isFolded = (/** @type {number} */ line) =>
            ["name", "about", "expect"].includes(this.keys[line - 1]) && !run.has(line);
        this.shown = this.lines.map((_, index) => index + 1).filter((line) => !isFolded(line));
        this.#draw(0);
        const widths = this.shown.slice(0, linesAtOnce).map((line) => this.lines[line - 1].length);
        this.#panel.style.setProperty("--columns", String(Math.max(0, ...widths)));
        this.#panel.style.setProperty("--lines", String(this.shown.length));
    }

    /**
     * @param {number} line 0 for none.
     * @param {string} kind Gives the line its colour.
     */
    show(line, kind) {
        if (line && !this.#drawn.has(line)) {
            this.#draw(this.shown.indexOf(line) - linesAtOnce / 2);
        }
        this.#current?.removeAttribute("aria-current");
        this.#current = this.#drawn.get(line);
        this.#panel.dataset.kind = kind;
        if (this.#current) {
            this.#current.setAttribute("aria-current", "step");
            reveal(this.#panel, this.#current);
        }
    }

    /** @param {number} first An index into the lines that are not folded. */
    #draw(first) {
        this.#first = Math.max(0, Math.min(first, this.shown.length - linesAtOnce));
        const part = this.shown.slice(this.#first, this.#first + linesAtOnce);
        this.#drawn = new Map(part.map((line) => [line, this.#lineElement(line)]));
        this.#panel.style.setProperty("--digits", String(String(part.at(-1)).length));
        this.#panel.replaceChildren(
            ...this.#more(this.#first, "above", -linesAtOnce),
            ...this.#drawn.values(),
            ...this.#more(this.shown.length - this.#first - part.length, "below", linesAtOnce),
        );
    }

    /** @param {number} line */
    #lineElement(line) {
        const isCode = this.isJavaScript || this.keys[line - 1] === "js";
        const text = shortened(this.lines[line - 1], 1000);
        const parts = highlighted(text, isCode ? javascriptTokens : yamlTokens);
        const code = element("code", {}, ...parts);
        // A line that wraps goes on to the right of its own indentation.
        code.style.setProperty("--hang", `${Math.min(text.search(/\S|$/), 16) + 2}ch`);
        return element("div", { class: "line", "data-line": String(line) }, code);
    }

    /**
     * @param {number} count
     * @param {string} where
     * @param {number} shift
     */
    #more(count, where, shift) {
        const turn = () => {
            this.#draw(this.#first + shift);
            this.#panel.scrollTop = shift > 0 ? 0 : this.#panel.scrollHeight;
        };
        return count ? [button({ class: "more" }, turn, `${counted(count, "line")} ${where}`)] : [];
    }
}
