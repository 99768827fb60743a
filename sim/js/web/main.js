// The first task in a browser: it names the window's globals, then runs the user's code.

const { provide, refuse, words } = require("../library/globals.js");

module.exports = { pageSize: native.pageSize() };

provide(
    () => require("./timers.js"),
    ["setTimeout", "setInterval", "clearTimeout", "clearInterval"],
);
provide(
    () => require("./frames.js"),
    ["requestAnimationFrame", "cancelAnimationFrame", "requestIdleCallback", "cancelIdleCallback"],
);
provide(
    () => require("./event-target.js"),
    ["EventTarget", "addEventListener", "removeEventListener", "dispatchEvent"],
);
provide(
    () => require("./event-kinds.js").kinds,
    words(
        "UIEvent MouseEvent PointerEvent KeyboardEvent InputEvent FocusEvent MessageEvent",
        "ErrorEvent PromiseRejectionEvent ProgressEvent TaskPriorityChangeEvent",
    ),
);
provide(
    () => require("./signals.js"),
    ["AbortController", "AbortSignal", "TaskController", "TaskSignal"],
);
provide(() => require("./scheduler.js"), ["scheduler"]);
provide(() => require("./messages.js"), ["postMessage", "MessageChannel", "MessagePort"]);
provide(
    () => require("./document.js"),
    "document Document DocumentFragment Node Text Comment Element HTMLElement".split(" "),
);
provide(() => require("./mutation-observer.js"), ["MutationObserver"]);
provide(() => require("./layout-observers.js"), ["ResizeObserver", "IntersectionObserver"]);
provide(() => require("./requests.js"), ["fetch", "XMLHttpRequest", "FileReader"]);
provide(
    () => require("./window.js"),
    words(
        "window self top parent origin location navigator alert reportError getComputedStyle",
        "event innerWidth innerHeight devicePixelRatio scrollX scrollY pageXOffset",
        "pageYOffset scroll scrollTo scrollBy",
    ),
);
provide(
    () => require("./window.js").handlers,
    words(
        "onerror onunhandledrejection onrejectionhandled onmessage onload onresize onscroll",
        "onclick onkeydown onkeyup onmousedown onmouseup onmousemove",
    ),
);

refuse(["Worker", "SharedWorker"], "a scenario can have workers, under `agents`");
refuse(
    words(
        "Animation Audio AudioContext CSS DOMParser EventSource Image Notification",
        "OffscreenCanvas Range ReportingObserver ShadowRoot caches confirm createImageBitmap",
        "customElements history indexedDB localStorage matchMedia navigation open prompt",
        "screen sessionStorage",
    ),
);

if (native.isModule()) {
    const evaluation = require("../library/modules.js").runModule(
        (specifier) =>
            native.refuse(
                `importing '${specifier}' is not modelled`,
                "a script reaches no file or network; put all the code in one file",
            ),
        { url: `${require("../library/network.js").origin}/script.mjs` },
    );
    // https://html.spec.whatwg.org/multipage/webappapis.html#run-a-module-script
    if (native.promiseState(evaluation) !== "fulfilled") {
        native.watchModule(evaluation);
        evaluation.catch(native.reportError);
    }
} else {
    native.runScript();
}
