// An element's `style` attribute, and what of it decides the layout.

const { dashed } = require("./attribute-views.js");
const { idOf } = require("./event-target.js");
const { layoutChanged, placements, viewport } = require("./geometry.js");

/** @type {Record<string, number>} */
const pixelsPerUnit = {
    px: 1,
    em: 16,
    rem: 16,
    vw: viewport.width / 100,
    vh: viewport.height / 100,
};
/** These change sizes too, in ways that are not worked out. */
const otherSizing = /^(padding|border$|border-.*width|(min|max)-|font$|font-size|line-height|zoom)/;
const lengths = ["width", "height", "top", "margin-top"];

/** @param {any} element @returns {Map<string, string>} */
function declarationsOf(element) {
    const declarations = new Map();
    for (const [, name, value] of (element.getAttribute("style") ?? "").matchAll(
        /([\w-]+)\s*:([^;]+)/g,
    )) {
        declarations.set(name.toLowerCase(), value.trim());
    }
    return declarations;
}

/**
 * Undefined where the layout is left to decide.
 * @param {string} property
 * @param {string} [value]
 */
function pixels(property, value = "auto") {
    const [, number, unit] = /^(-?[\d.]+)([a-z]*)$/.exec(value) ?? [];
    if (unit === "") return Number(number) === 0 ? 0 : undefined;
    if (Object.hasOwn(pixelsPerUnit, unit)) return Math.round(Number(number) * pixelsPerUnit[unit]);
    if (value === "auto" || (property === "width" && value === "100%")) return undefined;
    return null;
}

/** Brings the layout into line with the element's attributes. @param {any} element */
function applyStyle(element) {
    const style = declarationsOf(element);
    for (const [name, value] of style) {
        if (/^(transition|animation)/.test(name) && value !== "none") {
            native.refuse(`the CSS property ${name} is not modelled`, "use element.animate");
        }
    }
    const found = lengths.map((property) => pixels(property, style.get(property)));
    const [width, height, top, margin] = found.map((length) => length ?? undefined);
    const position = style.get("position") ?? "static";
    const unknown =
        lengths.find((_, index) => found[index] === null) ??
        [...style.keys()].find((name) => otherSizing.test(name));
    placements.set(element, {
        offset: (margin ?? 0) + (position === "static" ? 0 : (top ?? 0)),
        margin: margin ?? 0,
        isOutOfFlow: position === "absolute" || position === "fixed",
        scrolls: /auto|scroll|hidden/.test(style.get("overflow-y") ?? style.get("overflow") ?? ""),
    });
    const isDisplayed = style.get("display") !== "none" && !element.hasAttribute("hidden");
    native.setBox(
        idOf(element),
        width && Math.max(width, 0),
        height && Math.max(height, 0),
        isDisplayed,
    );
    layoutChanged(unknown && `${unknown}: ${style.get(unknown)}`);
}

/**
 * https://drafts.csswg.org/cssom/#the-cssstyledeclaration-interface
 * @param {any} element
 * @returns {any}
 */
function styleOf(element) {
    /** @type {Record<string | symbol, any>} */
    const members = {
        get cssText() {
            return element.getAttribute("style") ?? "";
        },
        getPropertyValue: (/** @type {string} */ name) => declarationsOf(element).get(name) ?? "",
        removeProperty: (/** @type {string} */ name) => members.setProperty(name, ""),
        /** @param {string} name @param {unknown} given */
        setProperty(name, given) {
            const style = declarationsOf(element);
            const value = `${given ?? ""}`.trim();
            const lacksUnit = lengths.includes(name) && Boolean(Number(value));
            if (lacksUnit || value === (style.get(name) ?? "")) return;
            if (value === "") style.delete(name);
            else style.set(name, value);
            element.setAttribute(
                "style",
                [...style].map((pair) => `${pair.join(": ")};`).join(" "),
            );
        },
    };
    return new Proxy(members, {
        get: (_, key) =>
            key in members || typeof key === "symbol"
                ? members[key]
                : members.getPropertyValue(dashed(key)),
        set(_, key, value) {
            if (key === "cssText") element.setAttribute("style", value);
            else members.setProperty(dashed(String(key)), value);
            return true;
        },
    });
}

/** The element's own style, with its size as it is laid out. @param {any} element */
function computedStyle(element) {
    /** @param {string} name */
    const getPropertyValue = (name) => {
        if (name === "width" || name === "height") {
            return `${element.getBoundingClientRect()[name]}px`;
        }
        return declarationsOf(element).get(name) ?? (name === "display" ? "block" : "");
    };
    return new Proxy(
        {},
        {
            get: (_, key) =>
                key === "getPropertyValue"
                    ? getPropertyValue
                    : getPropertyValue(dashed(String(key))),
        },
    );
}

module.exports = { applyStyle, computedStyle, styleOf };
