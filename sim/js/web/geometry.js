// Where elements are. The host gives each block its size; here they are stacked and scrolled.

const { idOf, targetOf } = require("./event-target.js");

const viewport = { width: 800, height: 600 };

/** @typedef {{offset: number, margin: number, isOutOfFlow: boolean, scrolls: boolean}} Placement */
/** Of elements with a style. @type {WeakMap<object, Placement>} */
const placements = new WeakMap();
/** @type {WeakMap<object, number>} */
const scrollTops = new WeakMap();

/**
 * @typedef {{top: number, height: number, from: number, to: number}} Place `from` and `to` bound
 * what is seen of its parent
 */
/** Until the layout changes. @type {Map<object, Place> | undefined} */
let places;
/** Called once the running callback has made all its changes. @type {(() => void) | undefined} */
let watcher;
let isWatcherDue = false;
/** A length that the page uses and that cannot be worked out. @type {string | undefined} */
let unknownLength;

/** @param {string} [length] */
function layoutChanged(length) {
    places = undefined;
    unknownLength ??= length;
    const tell = watcher;
    if (tell !== undefined && !isWatcherDue) {
        isWatcherDue = true;
        native.closeWith(() => {
            isWatcherDue = false;
            tell();
        });
    }
}

/** @param {() => void} callback */
function watchLayout(callback) {
    watcher = callback;
    layoutChanged();
}

/** Before a script is told a size or a place. */
function checkLayout() {
    if (unknownLength !== undefined) {
        native.refuse(
            `the layout of '${unknownLength}' is not modelled`,
            "give lengths in px, em, rem, vw or vh",
        );
    }
}

/** @param {any} element */
const isPage = (element) => element === targetOf(1).documentElement;
/** @param {any} element */
const scrollTopOf = (element) => scrollTops.get(element) ?? 0;

function placeAll() {
    const page = targetOf(1).documentElement;
    const placed = new Map([
        [
            page,
            {
                top: -scrollTopOf(page),
                height: native.height(idOf(page)),
                from: 0,
                to: viewport.height,
            },
        ],
    ]);
    for (const [parent, place] of placed) {
        const scrolls = placements.get(parent)?.scrolls && parent !== page;
        const from = scrolls ? Math.max(place.from, place.top) : place.from;
        const to = scrolls ? Math.min(place.to, place.top + place.height) : place.to;
        let flow = place.top - (scrolls ? scrollTopOf(parent) : 0);
        for (const node of parent.childNodes) {
            const { offset = 0, margin = 0, isOutOfFlow = false } = placements.get(node) ?? {};
            const height = native.height(idOf(node));
            placed.set(node, { top: flow + offset, height, from, to });
            flow += isOutOfFlow ? 0 : margin + height;
        }
    }
    return placed;
}

/** Undefined outside the document. @param {object} element */
function placeOf(element) {
    checkLayout();
    return (places ??= placeAll()).get(element);
}

/** The root element and all that is in it. */
const placedNodes = () => (places ??= placeAll()).keys();

/** @param {number} top @param {number} width @param {number} height */
const rectangle = (top, width, height) => ({
    x: 0,
    y: top,
    width,
    height,
    top,
    right: width,
    bottom: top + height,
    left: 0,
});

/** @param {any} element */
function rectangleOf(element) {
    const { top = 0, height = 0 } = placeOf(element) ?? {};
    return rectangle(top, native.width(idOf(element)), height);
}

/** How high the element's contents are. @param {any} element */
function scrollHeightOf(element) {
    const own = rectangleOf(element);
    const start = own.top - (isPage(element) ? 0 : scrollTopOf(element));
    let bottom = start + (isPage(element) ? viewport.height : own.height);
    const inside = [...element.childNodes];
    for (const node of inside) {
        bottom = Math.max(bottom, rectangleOf(node).bottom);
        if (!placements.get(node)?.scrolls) for (const child of node.childNodes) inside.push(child);
    }
    return bottom - start;
}

/**
 * https://drafts.csswg.org/cssom-view/#scrolling-events
 * @param {any} element
 * @param {number} wanted
 */
function scrollElement(element, wanted) {
    if (!isPage(element) && !placements.get(element)?.scrolls) return;
    const seen = isPage(element) ? viewport.height : rectangleOf(element).height;
    const top = Math.max(0, Math.min(Math.round(wanted) || 0, scrollHeightOf(element) - seen));
    if (top !== scrollTopOf(element)) {
        scrollTops.set(element, top);
        for (const type of ["scroll", "scrollend"]) {
            native.queueFrameEvent(isPage(element) ? 1 : idOf(element), type);
        }
        layoutChanged();
    }
}

module.exports = {
    checkLayout,
    isPage,
    layoutChanged,
    placeOf,
    placedNodes,
    placements,
    rectangle,
    rectangleOf,
    scrollElement,
    scrollHeightOf,
    scrollTopOf,
    viewport,
    watchLayout,
};
