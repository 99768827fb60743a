// The page that sets two traces side by side.

import { button, byId, element, pageData } from "./dom.js";
import { setUpTheme } from "./theme.js";
import { counted, milliseconds, number, shortened } from "./words.js";

const itemsAtOnce = 500;
const framesShown = 100;
const queuesShown = 50;

/** @type {Record<string, string>} */
const colourOf = {
    added: "callback",
    removed: "error",
    moved: "timer",
    changed: "microtask",
    shifted: "task",
};

/**
 * Shows a long list a part at a time.
 * @template Item
 * @param {HTMLElement} parent
 * @param {Item[]} items
 * @param {(item: Item) => Node} draw
 * @param {(content: Node) => HTMLElement} wrap Makes a child of `parent` to hold the button.
 */
function showInParts(parent, items, draw, wrap) {
    parent.append(...items.slice(0, itemsAtOnce).map(draw));
    const rest = items.slice(itemsAtOnce);
    if (rest.length > 0) {
        const showMore = () => {
            holder.remove();
            showInParts(parent, rest, draw, wrap);
        };
        const holder = wrap(button({}, showMore, `Show more (${number(rest.length)} left)`));
        parent.append(holder);
    }
}

/** @param {string} kind */
function badge(kind) {
    return element("span", { class: "badge", "data-kind": colourOf[kind] ?? "" }, kind);
}

/** @param {string} text */
function code(text) {
    return element("code", {}, element("bdi", {}, shortened(text, 300)));
}

/**
 * @param {DiffData} data
 * @param {number} side
 */
function sideName({ names, hosts }, side) {
    return [element("bdi", {}, names[side]), " ", element("span", { class: "tag" }, hosts[side])];
}

/**
 * @param {Moment} moment
 * @param {(Node | string)[]} name
 */
function momentPanel({ time, next, stack, queues }, name) {
    const lists = [
        {
            agent: "main",
            name: "call stack",
            entries: stack.slice(0, framesShown),
            size: stack.length,
        },
        ...queues.slice(0, queuesShown),
    ];
    const terms = lists.flatMap((list) => {
        const unlisted = list.size - list.entries.length;
        const rest = list.size === 0 ? "empty" : unlisted > 0 ? `${number(unlisted)} more` : "";
        return [
            element("dt", {}, list.agent === "main" ? list.name : `${list.agent}: ${list.name}`),
            element("dd", {}, ...list.entries.map(code), element("span", { class: "rest" }, rest)),
        ];
    });
    if (queues.length > queuesShown) {
        const rest = `${number(queues.length - queuesShown)} more`;
        terms.push(element("dt", {}, "queues"), element("dd", { class: "rest" }, rest));
    }
    const sentence = element("p", {}, `At ${milliseconds(time)}: `, element("bdi", {}, next));
    const heading = element("h3", {}, ...name);
    return element("div", { class: "panel" }, heading, sentence, element("dl", {}, ...terms));
}

/** @param {RunSummary | null} run */
function runCell(run) {
    if (!run) {
        return element("td", { class: "absent" });
    }
    const where = `${run.agent ? `${run.agent} · ` : ""}${run.kind} · ${milliseconds(run.time)}`;
    const logs = run.logs.map((line) => element("li", {}, code(line)));
    const heading = element("p", {}, code(run.name), element("small", {}, where));
    return element("td", {}, heading, element("ol", { "aria-label": "Logged" }, ...logs));
}

/** @param {Node | string} content */
function wideRow(content) {
    return element("tr", {}, element("td", { colspan: "3", class: "rest" }, content));
}

/** @param {DiffData["rows"][number]} row */
function tableRow({ change, skipped, sides }) {
    if (skipped) {
        return wideRow(`${number(skipped)} more in the same order`);
    }
    const middle = element("td", { class: "change" }, change ? badge(change) : "");
    const attributes = change ? { "data-kind": colourOf[change] ?? "" } : undefined;
    return element("tr", attributes, runCell(sides[0]), middle, runCell(sides[1]));
}

function startDiffPage() {
    const data = /** @type {DiffData} */ (pageData());
    const { findings, moments, rows } = data;
    const title = findings.length ? counted(findings.length, "difference") : "No differences";
    document.title = `${title} · loopsim diff`;
    byId("title").textContent = title;
    byId("findings").hidden = findings.length === 0;
    byId("parting").hidden = moments.length === 0;
    showInParts(
        byId("findings"),
        findings,
        ({ kind, sentence }) => element("li", {}, badge(kind), element("bdi", {}, sentence)),
        (content) => element("li", {}, content),
    );
    byId("moments").append(...moments.map((one, side) => momentPanel(one, sideName(data, side))));
    byId("names").append(
        element("th", { scope: "col" }, ...sideName(data, 0)),
        element("th", { scope: "col", class: "change" }, "change"),
        element("th", { scope: "col" }, ...sideName(data, 1)),
    );
    showInParts(byId("rows"), rows, tableRow, wideRow);
    setUpTheme();
}

startDiffPage();
