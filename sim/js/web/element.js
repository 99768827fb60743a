// https://dom.spec.whatwg.org/#interface-element, with what HTML and CSSOM View add to it.

const { refuseMembers, words } = require("../library/globals.js");
const { defineHandlers, fire, idOf, internal } = require("./event-target.js");
const geometry = require("./geometry.js");
const { Node, mutated, replaceAll } = require("./nodes.js");
const { ParentNode, asOneNode, matcher } = require("./parent-node.js");

const markup = () => require("./markup.js");
const views = () => require("./attribute-views.js");

/** Each of these loads something, or queues tasks of its own. */
const activeElements = [
    "audio",
    "details",
    "dialog",
    "embed",
    "iframe",
    "img",
    "link",
    "object",
    "script",
    "style",
    "video",
];
const controls = ["a", "button", "input", "select", "textarea"];
const inputTypes = words(
    "click dblclick mousedown mouseup mousemove mouseover mouseout mouseenter mouseleave",
    "pointerdown pointerup pointermove touchstart touchmove touchend wheel keydown keyup",
    "keypress input change submit focus blur scroll scrollend",
);

/** @type {Element | null} */
let focused = null;

/** @param {Element | null} element */
function moveFocus(element) {
    const { FocusEvent } = require("./event-kinds.js").kinds;
    /**
     * @param {Element | null} target
     * @param {string} type
     * @param {string} bubbling
     * @param {Element | null} relatedTarget
     */
    const announce = (target, type, bubbling, relatedTarget) => {
        if (target !== null) {
            fire(target, new FocusEvent(type, { relatedTarget }), false);
            fire(target, new FocusEvent(bubbling, { relatedTarget, bubbles: true }), false);
        }
    };
    const old = focused;
    focused = null;
    announce(old, "blur", "focusout", element);
    focused = element;
    announce(element, "focus", "focusin", old);
}

/**
 * The top that scrollTo or scrollBy is given.
 * @param {any} options or the left
 * @param {number} [top]
 */
function topIn(options, top) {
    if (options?.behavior === "smooth") native.refuse("smooth scrolling is not modelled");
    return typeof options === "object" ? options.top : top;
}

class Element extends ParentNode {
    /** @type {Map<string, string>} */
    #attributes;
    /** @type {any} */ #style;
    /** @type {any} */ #classList;
    /** @type {any} */ #dataset;
    /** @type {string | undefined} */ #value;

    /**
     * @param {unknown} key
     * @param {string} name
     * @param {TargetId} id
     * @param {[string, string][]} [attributes]
     */
    constructor(key, name, id, attributes) {
        if (key !== internal) native.refuse("a custom element is not modelled");
        super(key, Node.ELEMENT_NODE, name.toUpperCase(), id);
        this.#attributes = new Map(attributes);
    }

    get tagName() {
        return this.nodeName;
    }
    get localName() {
        return this.nodeName.toLowerCase();
    }

    /** @param {string} name */
    getAttribute(name) {
        return this.#attributes.get(`${name}`.toLowerCase()) ?? null;
    }
    /** @param {string} name */
    hasAttribute(name) {
        return this.getAttribute(name) !== null;
    }
    getAttributeNames() {
        return [...this.#attributes.keys()];
    }
    /** @param {string} name @param {unknown} value */
    setAttribute(name, value) {
        this.#change(`${name}`.toLowerCase(), `${value}`);
    }
    /** @param {string} name */
    removeAttribute(name) {
        if (this.hasAttribute(name)) this.#change(`${name}`.toLowerCase(), null);
    }
    /** @param {string} name */
    toggleAttribute(name, isWanted = !this.hasAttribute(name)) {
        if (!isWanted) this.removeAttribute(name);
        else if (!this.hasAttribute(name)) this.setAttribute(name, "");
        return Boolean(isWanted);
    }

    /**
     * https://dom.spec.whatwg.org/#handle-attribute-changes
     * @param {string} attributeName
     * @param {string | null} value
     */
    #change(attributeName, value) {
        const oldValue = this.getAttribute(attributeName);
        if (value === null) this.#attributes.delete(attributeName);
        else this.#attributes.set(attributeName, value);
        mutated(this, "attributes", { attributeName, oldValue });
        if (attributeName === "style" || attributeName === "hidden") {
            require("./style.js").applyStyle(this);
        } else if (attributeName.startsWith("on") && attributeName in this) {
            Object.assign(this, { [attributeName]: value && new Function("event", value) });
        }
    }

    get style() {
        return (this.#style ??= require("./style.js").styleOf(this));
    }
    set style(text) {
        this.setAttribute("style", text);
    }
    get classList() {
        return (this.#classList ??= new (views().DOMTokenList)(this));
    }
    get dataset() {
        return (this.#dataset ??= views().datasetOf(this));
    }
    get value() {
        return this.#value ?? this.getAttribute("value") ?? "";
    }
    set value(value) {
        this.#value = `${value}`;
    }

    get innerText() {
        return this.textContent;
    }
    set innerText(text) {
        this.textContent = text;
    }
    /** @returns {string} */
    get innerHTML() {
        return this.childNodes.map(markup().serialize).join("");
    }
    set innerHTML(text) {
        replaceAll(this, [markup().parse(text)]);
    }
    get outerHTML() {
        return markup().serialize(this);
    }

    get nextElementSibling() {
        return this.#sibling("nextSibling");
    }
    get previousElementSibling() {
        return this.#sibling("previousSibling");
    }

    /** @param {"nextSibling" | "previousSibling"} direction */
    #sibling(direction) {
        let node = this[direction];
        while (node !== null && node.nodeType !== Node.ELEMENT_NODE) node = node[direction];
        return node;
    }

    remove() {
        this.parentNode?.removeChild(this);
    }
    /** @param {unknown[]} parts */
    before(...parts) {
        this.parentNode?.insertBefore(asOneNode(parts), this);
    }
    /** @param {unknown[]} parts */
    after(...parts) {
        this.parentNode?.insertBefore(asOneNode(parts), this.nextSibling);
    }
    /** @param {unknown[]} parts */
    replaceWith(...parts) {
        this.parentNode?.replaceChild(asOneNode(parts), this);
    }

    /** @param {string} where @param {unknown} node */
    insertAdjacentElement(where, node) {
        const methods = /** @type {const} */ ({
            beforebegin: "before",
            afterbegin: "prepend",
            beforeend: "append",
            afterend: "after",
        });
        this[methods[/** @type {keyof methods} */ (where.toLowerCase())]](node);
        return node;
    }
    /** @param {string} where @param {unknown} text */
    insertAdjacentText(where, text) {
        this.insertAdjacentElement(where, `${text}`);
    }
    /** @param {string} where @param {unknown} text */
    insertAdjacentHTML(where, text) {
        this.insertAdjacentElement(where, markup().parse(text));
    }

    cloneNode(isDeep = false) {
        const copy = createElement(this.localName);
        for (const [name, value] of this.#attributes) copy.setAttribute(name, value);
        for (const child of isDeep ? this.childNodes : []) copy.appendChild(child.cloneNode(true));
        return copy;
    }

    /** @param {string} selectors */
    matches(selectors) {
        return matcher(selectors)(this);
    }
    /** @param {string} selectors */
    closest(selectors) {
        const matches = matcher(selectors);
        let element = this;
        while (element !== null && !matches(element)) element = element.parentElement;
        return element;
    }

    click() {
        const type = this.getAttribute("type");
        if (this.hasAttribute("disabled") && controls.includes(this.localName)) return;
        if (
            type === "checkbox" ||
            type === "radio" ||
            this.localName === "label" ||
            (this.localName === "button" && type !== "button" && this.closest("form"))
        ) {
            native.refuse(
                `what a click does to ${markup().startTag(this)} is not modelled`,
                "dispatch its events with dispatchEvent",
            );
        }
        native.click(idOf(this));
    }
    focus() {
        const isFocusable = controls.includes(this.localName) || this.hasAttribute("tabindex");
        if (isFocusable && this.isConnected && focused !== this) moveFocus(this);
    }
    blur() {
        if (focused === this) moveFocus(null);
    }

    /** @param {unknown} keyframes @param {any} [timing] */
    animate(keyframes, timing) {
        return require("./animation.js").animate(timing);
    }

    getBoundingClientRect() {
        return geometry.rectangleOf(this);
    }
    get offsetTop() {
        return geometry.rectangleOf(this).top + this.ownerDocument.documentElement.scrollTop;
    }
    get offsetWidth() {
        return geometry.rectangleOf(this).width;
    }
    get offsetHeight() {
        return geometry.rectangleOf(this).height;
    }
    get clientWidth() {
        return this.offsetWidth;
    }
    get clientHeight() {
        return geometry.isPage(this) ? geometry.viewport.height : this.offsetHeight;
    }
    get scrollHeight() {
        return geometry.scrollHeightOf(this);
    }
    get scrollTop() {
        return geometry.scrollTopOf(this);
    }
    set scrollTop(top) {
        geometry.scrollElement(this, top);
    }
    /** @param {any} options @param {number} [top] */
    scrollTo(options, top) {
        this.scrollTop = topIn(options, top) ?? this.scrollTop;
    }
    /** @param {any} options @param {number} [top] */
    scrollBy(options, top) {
        this.scrollTop += topIn(options, top) ?? 0;
    }

    [Symbol.for("nodejs.util.inspect.custom")]() {
        return markup().startTag(this);
    }
}

for (const [property, name] of [
    ["id"],
    ["className", "class"],
    ["title"],
    ["lang"],
    ["type"],
    ["name"],
    ["href"],
    ["tabIndex", "tabindex"],
]) {
    Object.defineProperty(Element.prototype, property, {
        configurable: true,
        get() {
            return this.getAttribute(name ?? property) ?? "";
        },
        set(value) {
            this.setAttribute(name ?? property, value);
        },
    });
}
for (const name of ["hidden", "disabled"]) {
    Object.defineProperty(Element.prototype, name, {
        configurable: true,
        get() {
            return this.hasAttribute(name);
        },
        set(isOn) {
            if (isOn) this.setAttribute(name, "");
            else this.removeAttribute(name);
        },
    });
}
defineHandlers(Element.prototype, inputTypes);
refuseMembers(
    Element.prototype,
    "Element",
    words(
        "attachShadow attributes compareDocumentPosition getAnimations getClientRects",
        "getContext normalize requestFullscreen requestPointerLock requestSubmit reset",
        "scrollIntoView select setPointerCapture showPopover submit",
    ),
);

/** @param {string} tag */
function createElement(tag) {
    const name = `${tag}`.toLowerCase();
    if (activeElements.includes(name)) {
        native.refuse(
            `the element <${name}> is not modelled`,
            "docs/javascript.md lists what a script can use",
        );
    }
    return new Element(internal, name, native.createNode(name, false));
}

module.exports = {
    Element,
    createElement,
    focusedElement: () => (focused?.isConnected ? focused : null),
    inputTypes,
};
