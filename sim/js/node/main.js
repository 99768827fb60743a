// Gives a script Node's globals, then runs it as the main module.

const { provide, refuseMembers, withdraw } = require("../library/globals.js");
const { mainFolder, mainFile } = require("./main-file.js");

provide(
    () => require("./timers.js").functions,
    [
        "setTimeout",
        "setInterval",
        "setImmediate",
        "clearTimeout",
        "clearInterval",
        "clearImmediate",
    ],
);
provide(() => require("./process.js"), ["process"]);
provide(() => ({ global: globalThis }), ["global"]);
provide(() => require("./buffer.js"), ["Buffer"]);
provide(() => require("./url.js"), ["URL"]);
provide(() => require("./event-target.js"), ["EventTarget"]);
provide(() => require("./abort.js"), ["AbortController", "AbortSignal"]);
provide(() => require("./ports.js"), ["MessageChannel", "MessagePort", "MessageEvent"]);

const version = native.nodeVersion();
if (version < 20) withdraw(require("./newer-globals.js").absentFrom(version));

/** @param {unknown} specifier */
const builtIn = (specifier) => require("./built-in-modules.js").builtIn(specifier);

function runCommonJs() {
    const main = { id: ".", filename: mainFile, path: mainFolder, exports: {} };
    const load = Object.assign(builtIn, { main });
    refuseMembers(load, "require", ["cache", "resolve"]);
    native.commonJs().call(main.exports, main.exports, load, main, mainFile, mainFolder);
}

function runEsModule() {
    const meta = { url: `file://${mainFile}`, filename: mainFile, dirname: mainFolder };
    const evaluation = require("../library/modules.js").runModule(builtIn, meta);
    if (native.promiseState(evaluation) !== "fulfilled") {
        native.awaitMainModule();
        evaluation.then(native.fulfilMainModule, native.failMainModule);
    }
}

if (native.isModule()) runEsModule();
else runCommonJs();
