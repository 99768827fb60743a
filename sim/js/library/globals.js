// Globals are defined when a script first asks for them, so that a run compiles only what it uses.

/** @type {Record<string, (name: string) => void>} */
const definers = Object.create(null);
const { defineProperty, getOwnPropertyDescriptor } = Object;
native.setLazyGlobals(definers);

/**
 * Makes each of `names` a global that is the member of that name, value or accessor, of `load()`.
 * @param {() => object} load
 * @param {string[]} names
 */
function provide(load, names) {
    const define = (/** @type {string} */ name) =>
        defineProperty(globalThis, name, { ...getOwnPropertyDescriptor(load(), name) });
    for (let index = 0; index < names.length; index++) definers[names[index]] = define;
}

/**
 * Stands for an API that is not modelled. A script may test for it or replace it; any use ends the
 * run with an error that names it.
 * @param {string} name
 * @param {string} [help]
 * @returns {any}
 */
function unmodelled(name, help = "docs/javascript.md lists what a script can use") {
    const stop = () => native.refuse(`${name} is not modelled`, help);
    return new Proxy(function () {}, {
        apply: stop,
        construct: stop,
        get: stop,
        set: stop,
    });
}

/**
 * Makes each of `names` a global that is `unmodelled`.
 * @param {string[]} names
 * @param {string} [help]
 */
function refuse(names, help) {
    const define = (/** @type {string} */ name) =>
        defineProperty(globalThis, name, {
            value: unmodelled(name, help),
            writable: true,
            configurable: true,
        });
    for (let index = 0; index < names.length; index++) definers[names[index]] = define;
}

/** Takes back globals that this host does not have. @param {string[]} names */
function withdraw(names) {
    for (const name of names) delete definers[name];
}

/**
 * Gives an object members that are `unmodelled`.
 * @param {object} object
 * @param {string} owner how an error names the object
 * @param {string[]} names
 */
function refuseMembers(object, owner, names) {
    for (const name of names) {
        const value = unmodelled(`${owner}.${name}`);
        defineProperty(object, name, { value, writable: true, configurable: true });
    }
}

/**
 * @param {unknown} callback
 * @param {string} api
 * @returns {asserts callback is Function}
 */
function checkCallback(callback, api) {
    if (typeof callback !== "function") {
        throw new TypeError(`${api}: the callback is not a function`);
    }
}

/** A long list of names, written with spaces between them. @param {string[]} lines */
const words = (...lines) => lines.join(" ").split(" ");

module.exports = { provide, refuse, refuseMembers, unmodelled, withdraw, checkCallback, words };
