// The window's own members.
// https://html.spec.whatwg.org/multipage/nav-history-apis.html#the-window-object

const { refuseMembers, words } = require("../library/globals.js");
const { origin } = require("../library/network.js");

const geometry = () => require("./geometry.js");
const page = () => require("./document.js").document.documentElement;

const location = {
    origin,
    href: `${origin}/`,
    protocol: "http:",
    host: "localhost",
    hostname: "localhost",
    pathname: "/",
    search: "",
    toString: () => `${origin}/`,
};
refuseMembers(location, "location", ["assign", "reload", "replace"]);
Object.defineProperty(location, "hash", {
    get: () => "",
    set() {
        native.refuse("navigation is not modelled");
    },
});

const navigator = { userAgent: `loopsim (${native.hostName()})`, language: "en-US", onLine: true };
refuseMembers(
    navigator,
    "navigator",
    words(
        "clipboard geolocation locks mediaDevices permissions scheduling sendBeacon",
        "serviceWorker storage",
    ),
);

/** @param {any[]} place */
const scrollTo = (...place) => page().scrollTo(...place);

module.exports = {
    window: globalThis,
    self: globalThis,
    top: globalThis,
    parent: globalThis,
    origin,
    location,
    navigator,
    devicePixelRatio: 1,
    scrollX: 0,
    pageXOffset: 0,
    scroll: scrollTo,
    scrollTo,
    scrollBy: (/** @type {any[]} */ ...distance) => page().scrollBy(...distance),
    /** The dialog is a line of the log, and is dismissed at once. */
    alert: (message = "") => native.log(`${message}`),
    reportError: native.reportError,
    getComputedStyle: (/** @type {any} */ element) => require("./style.js").computedStyle(element),
    get handlers() {
        const handlers = {};
        const types = words(
            "error unhandledrejection rejectionhandled message load resize scroll click",
            "keydown keyup mousedown mouseup mousemove",
        );
        require("./event-target.js").defineHandlers(handlers, types);
        return handlers;
    },
};

/** A script may assign to any of these, which replaces it. */
const readings = {
    event: () => require("./event-target.js").currentEvent(),
    innerWidth: () => geometry().viewport.width,
    innerHeight: () => geometry().viewport.height,
    scrollY: () => page().scrollTop,
    pageYOffset: () => page().scrollTop,
};
for (const [name, get] of Object.entries(readings)) {
    const set = (/** @type {unknown} */ value) =>
        Object.defineProperty(globalThis, name, { value, writable: true });
    Object.defineProperty(module.exports, name, { get, set, configurable: true });
}
