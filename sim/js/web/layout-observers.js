// https://drafts.csswg.org/resize-observer/ and https://w3c.github.io/IntersectionObserver/

const { checkCallback } = require("../library/globals.js");
const { Element } = require("./element.js");
const { idOf, targetOf } = require("./event-target.js");
const {
    checkLayout,
    placeOf,
    placedNodes,
    rectangle,
    rectangleOf,
    viewport,
    watchLayout,
} = require("./geometry.js");

/**
 * @typedef {(target: any, width: number, height: number, isIntersecting: boolean) => object}
 * EntryMaker
 */

/** @type {(observer: LayoutObserver) => object[]} */
let takeEntries;

class LayoutObserver {
    #id;
    #makeEntry;

    static {
        takeEntries = (observer) => observer.#entries(native.takeLayoutEntries(observer.#id));
    }

    /**
     * @param {"ResizeObserver" | "IntersectionObserver"} kind
     * @param {unknown} callback
     * @param {EntryMaker} makeEntry
     */
    constructor(kind, callback, makeEntry) {
        checkCallback(callback, kind);
        const notify = () =>
            callback.call(this, this.#entries(native.deliveredLayoutEntries()), this);
        this.#id = native.createLayoutObserver(kind, notify, callback, this);
        this.#makeEntry = makeEntry;
    }

    /** @param {string} json */
    #entries(json) {
        /** @type {[TargetId, number, number, boolean][]} */
        const entries = JSON.parse(json);
        return entries.map(([id, ...facts]) => this.#makeEntry(targetOf(id), ...facts));
    }

    /** @param {unknown} element */
    observe(element) {
        if (!(element instanceof Element)) {
            throw new TypeError("observe: the target is not an Element");
        }
        native.observeLayout(this.#id, idOf(element));
        watchLayout(updateView);
    }
    /** @param {unknown} element */
    unobserve(element) {
        native.unobserveLayout(this.#id, idOf(element));
    }
    disconnect() {
        native.disconnectLayout(this.#id);
    }
}

/** @type {EntryMaker} */
function resizeEntry(target, width, height) {
    const sizes = [{ inlineSize: width, blockSize: height }];
    return {
        target,
        contentRect: rectangle(0, width, height),
        contentBoxSize: sizes,
        borderBoxSize: sizes,
        devicePixelContentBoxSize: sizes,
    };
}

class ResizeObserver extends LayoutObserver {
    /** @param {unknown} callback */
    constructor(callback) {
        super("ResizeObserver", callback, resizeEntry);
    }
}

/**
 * How much of an element's height is in view; undefined if none touches it.
 * @param {object} element
 */
function shareInView(element) {
    const { top, height, from, to } = placeOf(element) ?? { top: 0, height: 0, from: 0, to: 0 };
    const seen = Math.min(top + height, to) - Math.max(top, from);
    return seen < 0 ? undefined : height === 0 ? 1 : seen / height;
}

/**
 * The elements that have been given to an IntersectionObserver, once there is one.
 * @type {WeakMap<object, {hasThreshold: boolean, hasRoot: boolean}> | undefined}
 */
let watched;

/** The host knows only whether an element is in view, so what needs more than that is refused. */
function updateView() {
    checkLayout();
    if (watched === undefined) return;
    for (const element of placedNodes()) {
        const needs = watched.get(element);
        if (needs === undefined) continue;
        const { hasThreshold, hasRoot } = needs;
        const share = shareInView(element);
        if (share !== 1 && (hasRoot || (hasThreshold && share !== undefined))) {
            native.refuse(
                `IntersectionObserver's ${hasRoot ? "root or rootMargin" : "threshold"} is not ` +
                    "modelled for an element that is not wholly in view",
            );
        }
        native.setInView(idOf(element), share !== undefined);
    }
}

/** @type {EntryMaker} */
function intersectionEntry(target, width, height, isIntersecting) {
    native.readStamp();
    return {
        target,
        isIntersecting,
        intersectionRatio: isIntersecting ? (shareInView(target) ?? 0) : 0,
        time: native.time(),
        boundingClientRect: rectangleOf(target),
        rootBounds: rectangle(0, viewport.width, viewport.height),
    };
}

class IntersectionObserver extends LayoutObserver {
    #needs;

    /**
     * @param {unknown} callback
     * @param {{root?: unknown, rootMargin?: string, threshold?: number | number[]}} options
     */
    constructor(callback, { root = null, rootMargin = "0px", threshold = 0 } = {}) {
        super("IntersectionObserver", callback, intersectionEntry);
        this.#needs = {
            hasThreshold: [threshold].flat().some(Boolean),
            hasRoot: root !== null || /[1-9]/.test(rootMargin),
        };
    }

    /** @param {any} element */
    observe(element) {
        super.observe(element);
        watched ??= new WeakMap();
        const { hasThreshold, hasRoot } = watched.get(element) ?? {};
        watched.set(element, {
            hasThreshold: hasThreshold || this.#needs.hasThreshold,
            hasRoot: hasRoot || this.#needs.hasRoot,
        });
    }

    takeRecords() {
        return takeEntries(this);
    }
}

module.exports = { ResizeObserver, IntersectionObserver };
