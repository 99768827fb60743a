// The document, and the page that it holds when a script starts.

const { refuseMembers, words } = require("../library/globals.js");
const { Element, createElement, focusedElement, inputTypes } = require("./element.js");
const { defineHandlers, internal, targetOf } = require("./event-target.js");
const { Comment, Node, Text, link } = require("./nodes.js");
const { DocumentFragment, ParentNode } = require("./parent-node.js");
const { pageElements } = require("./selectors.js");

const documentId = 1;
/** An element of the scenario's `dom` with one of these names has that tag. Any other is a div. */
const tags = ["a", "button", "form", "input", "li", "p", "span", "ul"];

class Document extends ParentNode {
    title = "";
    readyState = "complete";
    defaultView = globalThis;

    get ownerDocument() {
        return null;
    }
    get documentElement() {
        return this.firstElementChild;
    }
    get scrollingElement() {
        return this.documentElement;
    }
    get head() {
        return this.documentElement.firstElementChild;
    }
    get body() {
        return this.documentElement.children[1];
    }
    get activeElement() {
        return focusedElement() ?? this.body;
    }
    get hidden() {
        return native.isHidden();
    }
    get visibilityState() {
        return this.hidden ? "hidden" : "visible";
    }

    /** @param {string} tag */
    createElement(tag) {
        return createElement(tag);
    }
    /** @param {unknown} data */
    createTextNode(data) {
        return new Text(`${data}`);
    }
    /** @param {unknown} data */
    createComment(data) {
        return new Comment(`${data}`);
    }
    createDocumentFragment() {
        return new DocumentFragment();
    }

    [Symbol.for("nodejs.util.inspect.custom")]() {
        return this.nodeName;
    }
}
defineHandlers(Document.prototype, [...inputTypes, "readystatechange", "visibilitychange"]);
refuseMembers(
    Document.prototype,
    "document",
    words(
        "adoptNode createElementNS createEvent createRange createTreeWalker elementFromPoint",
        "execCommand exitFullscreen fonts importNode open startViewTransition timeline write",
        "writeln",
    ),
);

const document = new Document(internal, Node.DOCUMENT_NODE, "#document", documentId);

/** @param {string} name @param {TargetId} id */
function pageElement(name, id = native.createNode(name, false)) {
    const element = new Element(internal, tags.includes(name) ? name : "div", id, [["id", name]]);
    pageElements.add(element);
    return element;
}

function buildPage() {
    const [html, head, body] = ["html", "head", "body"].map(createElement);
    link(html, document, null);
    link(head, html, null);
    link(body, html, null);
    const { pageSize } = require("./main.js");
    const elements = pageSize === undefined ? [pageElement("outer"), pageElement("inner")] : [];
    elements.forEach((element, index) => link(element, elements[index - 1] ?? body, null));
    for (let id = documentId + 1; id < (pageSize ?? 0); id++) {
        elements.push(pageElement(native.targetName(id), id));
    }
    for (let id = documentId + 1; id < (pageSize ?? 0); id++) {
        const parent = native.parentOf(id);
        link(targetOf(id), parent === documentId ? body : targetOf(parent), null);
    }
    for (const element of elements) {
        if (!element.hasChildNodes()) link(new Text("x"), element, null);
    }
}

native.beginPage();
buildPage();
native.endPage();

module.exports = {
    document,
    Document,
    DocumentFragment,
    Node,
    Text,
    Comment,
    Element,
    HTMLElement: Element,
};
