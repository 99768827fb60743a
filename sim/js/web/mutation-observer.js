// https://dom.spec.whatwg.org/#interface-mutationobserver

const { checkCallback } = require("../library/globals.js");
const { idOf } = require("./event-target.js");
const { Node, filteredAttributes, nodeList } = require("./nodes.js");

class MutationRecord {
    /** @param {any} change @param {boolean} showsOldValue */
    constructor(change, showsOldValue) {
        this.type = change.type;
        this.target = change.target;
        this.addedNodes = nodeList([...(change.addedNodes ?? [])]);
        this.removedNodes = nodeList([...(change.removedNodes ?? [])]);
        this.previousSibling = change.previousSibling ?? null;
        this.nextSibling = change.nextSibling ?? null;
        this.attributeName = change.attributeName ?? null;
        this.oldValue = showsOldValue ? change.oldValue : null;
    }
}

class MutationObserver {
    #id;
    /**
     * For each node observed, the types of record that show their old value.
     * @type {WeakMap<object, string[]>}
     */
    #oldValues = new WeakMap();
    /** @type {Set<string>} */
    #oldValuesInside = new Set();

    /** @param {unknown} callback */
    constructor(callback) {
        checkCallback(callback, "MutationObserver");
        const notify = () => callback.call(this, this.#records(native.deliveredMutations()), this);
        this.#id = native.createMutationObserver(notify, callback, this);
    }

    /** @param {any[]} changes */
    #records(changes) {
        return changes.map((change) => {
            const showsOldValue = this.#oldValues.get(change.target)?.includes(change.type);
            return new MutationRecord(
                change,
                showsOldValue || this.#oldValuesInside.has(change.type),
            );
        });
    }

    /** @param {unknown} node @param {Record<string, any>} options */
    observe(node, options = {}) {
        if (!(node instanceof Node)) throw new TypeError("observe: the target is not a Node");
        const { childList, subtree, attributeOldValue, attributeFilter, characterDataOldValue } =
            options;
        const {
            attributes = attributeOldValue !== undefined || attributeFilter !== undefined,
            characterData = characterDataOldValue !== undefined,
        } = options;
        if (
            !(attributes || characterData || childList) ||
            (!attributes && (attributeOldValue || attributeFilter)) ||
            (!characterData && characterDataOldValue)
        ) {
            throw new TypeError(
                "observe: the options ask for no mutations, or contradict each other",
            );
        }
        const types = [attributeOldValue && "attributes", characterDataOldValue && "characterData"];
        this.#oldValues.set(node, types);
        for (const type of subtree ? types : []) this.#oldValuesInside.add(type);
        const filter = attributeFilter && Array.from(attributeFilter, String).filter(Boolean);
        for (const name of filter ?? []) filteredAttributes.add(name);
        native.observeMutations(
            this.#id,
            idOf(node),
            attributes,
            characterData,
            childList,
            subtree,
            filter?.length,
            ...(filter ?? []),
        );
    }

    disconnect() {
        this.#oldValues = new WeakMap();
        this.#oldValuesInside.clear();
        native.disconnectMutations(this.#id);
    }

    takeRecords() {
        return this.#records(native.takeMutations(this.#id));
    }
}

module.exports = { MutationObserver };
