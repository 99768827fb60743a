// https://dom.spec.whatwg.org/#nodes. The host knows each node's parent; siblings are kept here.

const { failure } = require("../library/dom-exception.js");
const { transferable } = require("../library/structured-clone.js");
const { EventTarget, checkInternal, idOf, internal } = require("./event-target.js");
const { layoutChanged } = require("./geometry.js");

const mutationTypes = ["attributes", "characterData", "childList"];
const lineHeight = 18;
/** The host keeps each name that it is told, so it is told only these. @type {Set<string>} */
const filteredAttributes = new Set();

/**
 * https://dom.spec.whatwg.org/#queue-a-mutation-record
 * @param {Node} target
 * @param {string} type
 * @param {Record<string, any>} details
 */
function mutated(target, type, details) {
    const attribute = filteredAttributes.has(details.attributeName)
        ? details.attributeName
        : undefined;
    native.mutated(idOf(target), mutationTypes.indexOf(type), attribute, {
        type,
        target,
        ...details,
    });
}

/** An array that stands for a NodeList. @template T @param {T[]} nodes */
function nodeList(nodes) {
    return Object.defineProperty(nodes, "item", {
        value: (/** @type {number} */ index) => nodes[index] ?? null,
    });
}

/**
 * Puts a node in a parent with no mutation record.
 * @type {(node: Node, parent: Node, before: Node | null) => void}
 */
let link;
/** @type {(parent: Node, nodes: Node[]) => void} */
let replaceAll;

class Node extends EventTarget {
    static ELEMENT_NODE = 1;
    static TEXT_NODE = 3;
    static COMMENT_NODE = 8;
    static DOCUMENT_NODE = 9;
    static DOCUMENT_FRAGMENT_NODE = 11;

    #type;
    #name;
    /** @type {any} */ #parent = null;
    /** @type {Node | null} */ #first = null;
    /** @type {Node | null} */ #last = null;
    /** @type {Node | null} */ #previous = null;
    /** @type {Node | null} */ #next = null;
    /** Until the children change. @type {{nodes: any[], elements: any[]} | undefined} */
    #lists;

    static {
        link = (node, parent, before) => node.#link(parent, before);
        replaceAll = (parent, nodes) => parent.#replace(parent.childNodes, nodes, null);
    }

    /** @param {unknown} key @param {number} type @param {string} name @param {TargetId} id */
    constructor(key, type, name, id) {
        checkInternal(key);
        super(key, id);
        this.#type = type;
        this.#name = name;
    }

    get [transferable]() {
        return false;
    }
    get nodeType() {
        return this.#type;
    }
    get nodeName() {
        return this.#name;
    }
    get parentNode() {
        return this.#parent;
    }
    get parentElement() {
        return this.#parent?.nodeType === Node.ELEMENT_NODE ? this.#parent : null;
    }
    get firstChild() {
        return this.#first;
    }
    get lastChild() {
        return this.#last;
    }
    get previousSibling() {
        return this.#previous;
    }
    get nextSibling() {
        return this.#next;
    }
    get childNodes() {
        return this.#children().nodes;
    }
    get children() {
        return this.#children().elements;
    }
    /** @returns {any} */
    get ownerDocument() {
        return require("./document.js").document;
    }
    /** @returns {boolean} */
    get isConnected() {
        return this.getRootNode().nodeType === Node.DOCUMENT_NODE;
    }

    getRootNode() {
        let root = this;
        while (root.#parent !== null) root = root.#parent;
        return root;
    }
    hasChildNodes() {
        return this.#first !== null;
    }
    /** @param {Node | null} node */
    contains(node) {
        while (node !== null && node !== this) node = node.#parent;
        return node === this;
    }

    /** @param {Node} node */
    appendChild(node) {
        return this.insertBefore(node, null);
    }

    /**
     * https://dom.spec.whatwg.org/#concept-node-pre-insert
     * @param {Node} node
     * @param {Node | null} [child]
     */
    insertBefore(node, child = null) {
        if (child !== null) this.#checkChild(child);
        this.#replace([], [node], child === node ? node.#next : child);
        return node;
    }

    /** @param {Node} node @param {Node} child */
    replaceChild(node, child) {
        this.#checkChild(child);
        this.#replace([child], [node], child.#next === node ? node.#next : child.#next);
        return child;
    }

    /** @param {Node} child */
    removeChild(child) {
        this.#checkChild(child);
        this.#replace([child], [], child.#next);
        return child;
    }

    #children() {
        if (this.#lists === undefined) {
            const nodes = [];
            for (let node = this.#first; node !== null; node = node.#next) nodes.push(node);
            const elements = nodes.filter((node) => node.#type === Node.ELEMENT_NODE);
            this.#lists = { nodes: nodeList(nodes), elements: nodeList(elements) };
        }
        return this.#lists;
    }

    /** @param {Node} child */
    #checkChild(child) {
        if (child.#parent !== this) {
            throw failure("NotFoundError", "The node is not a child of this node.");
        }
    }

    /**
     * Takes nodes out of where they are, which has records of its own. A fragment gives its
     * children in its place.
     * @param {Node[]} nodes
     */
    #adopt(nodes) {
        for (const node of nodes) {
            if (!(node instanceof Node)) throw new TypeError("the argument is not a Node");
            if (
                node.contains(this) ||
                node.#type === Node.DOCUMENT_NODE ||
                this instanceof CharacterData
            ) {
                throw failure("HierarchyRequestError", "The node cannot be put there.");
            }
        }
        return nodes.flatMap((node) => {
            const isFragment = node.#type === Node.DOCUMENT_FRAGMENT_NODE;
            const taken = isFragment ? node.childNodes : [node];
            if (isFragment) node.#replace(taken, [], null);
            else node.#parent?.removeChild(node);
            return taken;
        });
    }

    /**
     * One change to the children, with one record.
     * @param {Node[]} old a run of children
     * @param {Node[]} nodes
     * @param {Node | null} nextSibling
     */
    #replace(old, nodes, nextSibling) {
        const addedNodes = this.#adopt(nodes);
        const removedNodes = old.filter((node) => node.#parent === this);
        for (const node of removedNodes) node.#unlink();
        const previousSibling = nextSibling === null ? this.#last : nextSibling.#previous;
        for (const node of addedNodes) node.#link(this, nextSibling);
        if (addedNodes.length + removedNodes.length > 0) {
            mutated(this, "childList", { addedNodes, removedNodes, previousSibling, nextSibling });
            layoutChanged();
        }
    }

    /** @param {Node | null} previous @param {Node | null} next */
    #join(previous, next) {
        if (previous === null) this.#first = next;
        else previous.#next = next;
        if (next === null) this.#last = previous;
        else next.#previous = previous;
        this.#lists = undefined;
    }

    /** @param {Node} parent @param {Node | null} before */
    #link(parent, before) {
        parent.#join(before === null ? parent.#last : before.#previous, this);
        parent.#join(this, before);
        this.#parent = parent;
        native.setParent(idOf(this), idOf(parent));
    }

    #unlink() {
        this.#parent.#join(this.#previous, this.#next);
        this.#parent = this.#previous = this.#next = null;
        native.setParent(idOf(this), undefined);
    }
}

class CharacterData extends Node {
    #data = "";

    /** @param {unknown} key @param {number} type @param {string} name @param {unknown} data */
    constructor(key, type, name, data) {
        super(key, type, name, native.createNode(name, true));
        this.#store(`${data}`);
    }

    /** @param {string} data */
    #store(data) {
        this.#data = data;
        const isShown = this.nodeType === Node.TEXT_NODE && data.trim() !== "";
        native.setBox(idOf(this), undefined, lineHeight, isShown);
    }

    get data() {
        return this.#data;
    }
    set data(data) {
        const oldValue = this.#data;
        this.#store(`${data ?? ""}`);
        mutated(this, "characterData", { oldValue });
        layoutChanged();
    }
    get nodeValue() {
        return this.data;
    }
    set nodeValue(data) {
        this.data = data;
    }
    get textContent() {
        return this.data;
    }
    set textContent(data) {
        this.data = data;
    }
    get length() {
        return this.#data.length;
    }

    /** @param {string} data */
    appendData(data) {
        this.data += data;
    }
    remove() {
        this.parentNode?.removeChild(this);
    }
    /** @returns {CharacterData} */
    cloneNode() {
        return this.nodeType === Node.TEXT_NODE ? new Text(this.#data) : new Comment(this.#data);
    }

    [Symbol.for("nodejs.util.inspect.custom")]() {
        return `${this.nodeName} ${JSON.stringify(this.#data)}`;
    }
}

class Text extends CharacterData {
    /** @param {unknown} data */
    constructor(data = "") {
        super(internal, Node.TEXT_NODE, "#text", data);
    }
}

class Comment extends CharacterData {
    /** @param {unknown} data */
    constructor(data = "") {
        super(internal, Node.COMMENT_NODE, "#comment", data);
    }
}

module.exports = { Node, Text, Comment, filteredAttributes, link, mutated, nodeList, replaceAll };
