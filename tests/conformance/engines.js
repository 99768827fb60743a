// The real engines. Each runs an exported scenario and gives the lines that it logged.

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { Workbench } from "../browser/harness.js";

/**
 * @typedef {object} Engine
 * @property {"node" | "browser"} family
 * @property {string} version
 * @property {string} host The host that stands for it.
 * @property {(job: {code: string, isModule: boolean, leastLines: number}) => Promise<string[]>} run
 * @property {() => Promise<void>} stop
 */

/** Only a run that has really stopped short waits this long. */
const patienceMs = 60_000;
/** Longer than any generated delay. */
const quietMs = 60;

/** @param {string[]} knownHosts @returns {Promise<Engine>} */
export async function startNode(knownHosts) {
    const host = `node${Number.parseInt(process.versions.node)}`;
    const folder = mkdtempSync(path.join(tmpdir(), "loopsim-"));
    return {
        family: "node",
        version: process.versions.node,
        host: knownHosts.includes(host) ? host : "node",
        async run({ code, isModule }) {
            // Code on standard input would start in the poll phase, not before the loop.
            const file = path.join(folder, isModule ? "scenario.mjs" : "scenario.cjs");
            writeFileSync(file, code);
            // An unhandled rejection ends the process, and that is an order like any other.
            const done = spawnSync(process.execPath, [file], {
                encoding: "utf8",
                timeout: patienceMs,
            });
            if (done.error) {
                throw done.error;
            }
            return done.stdout.split("\n").slice(0, -1);
        },
        async stop() {
            rmSync(folder, { recursive: true });
        },
    };
}

/**
 * Runs in the page. A page never says that it has finished, so this waits for as many lines as the
 * shortest legal order has, and then until a timer, a frame and an idle period pass with no more.
 * @param {{code: string, leastLines: number, patience: number, quiet: number}} job
 */
async function runInPage({ code, leastLines, patience, quiet }) {
    const { document, requestAnimationFrame, requestIdleCallback } = globalThis;
    /** @type {string[]} */
    const log = [];
    console.log = (line) => log.push(line);

    const script = document.createElement("script");
    script.src = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
    await new Promise((resolve) => {
        script.onload = resolve;
        document.body.append(script);
    });

    const deadline = performance.now() + patience;
    let seen = -1;
    while (seen !== log.length || (seen < leastLines && performance.now() < deadline)) {
        seen = log.length;
        await new Promise((resolve) => setTimeout(resolve, quiet));
        await new Promise((resolve) => requestAnimationFrame(resolve));
        await new Promise((resolve) => requestIdleCallback(resolve, { timeout: 1000 }));
    }
    return log;
}

/** @returns {Promise<Engine>} */
export async function startChromium() {
    const bench = await Workbench.start();
    const page = await bench.newPage();
    const address = bench.address(bench.write("page.html", "<!doctype html><body>"));
    return {
        family: "browser",
        version: bench.browser.version(),
        host: "chromium",
        async run({ code, leastLines }) {
            await page.goto(address);
            const job = { code, leastLines, patience: patienceMs, quiet: quietMs };
            return page.evaluate(runInPage, job);
        },
        stop: () => bench.stop(),
    };
}

/**
 * Runs in Firefox's page, which nothing drives from outside. It waits for its job to appear as a
 * file, prints the result, and loads itself afresh for the next.
 * @param {typeof runInPage} run
 */
async function serveOneJob(run) {
    const { document, location } = globalThis;
    const number = Number(location.search.slice(1));
    while (!globalThis.job) {
        await new Promise((resolve) => setTimeout(resolve, 50));
        await new Promise((resolve) => {
            const script = document.createElement("script");
            Object.assign(script, { src: `job${number}.js`, onload: resolve, onerror: resolve });
            document.head.append(script);
        });
    }
    globalThis.dump(`\nlog: ${JSON.stringify(await run(globalThis.job))}\n`);
    location.replace(`?${number + 1}`);
}

/** @returns {Promise<Engine>} */
export async function startFirefox() {
    const asked = spawnSync("firefox-esr", ["--version"], { encoding: "utf8" });
    if (asked.error) {
        throw new Error("there is no firefox-esr on PATH: install Debian's firefox-esr package");
    }
    const folder = mkdtempSync(path.join(tmpdir(), "loopsim-"));
    const file = (/** @type {string} */ name) => path.join(folder, name);
    // With its usual clock, which moves in steps of 1 ms, a busy loop can end that much too soon.
    writeFileSync(
        file("user.js"),
        `user_pref("browser.dom.window.dump.enabled", true);
         user_pref("privacy.reduceTimerPrecision", false);`,
    );
    writeFileSync(
        file("page.html"),
        `<!doctype html><body><script>(${serveOneJob})(${runInPage})</script>`,
    );
    // A namespace without a network keeps it from calling home.
    const words = [
        "firefox-esr",
        "--headless",
        "--no-remote",
        "--profile",
        folder,
        file("page.html"),
    ];
    const firefox = spawn("unshare", ["--map-current-user", "--net", ...words], {
        stdio: ["ignore", "pipe", "ignore"],
    });
    const closed = once(firefox, "close");
    const lines = createInterface(firefox.stdout)[Symbol.asyncIterator]();
    let jobs = 0;
    return {
        family: "browser",
        version: asked.stdout.trim().split(" ").at(-1),
        host: "firefox",
        async run({ code, leastLines }) {
            const job = { code, leastLines, patience: patienceMs, quiet: quietMs };
            writeFileSync(file("draft"), `globalThis.job = ${JSON.stringify(job)};`);
            renameSync(file("draft"), file(`job${jobs++}.js`));
            for (let line; !(line = await lines.next()).done; ) {
                if (line.value.startsWith("log: ")) {
                    return JSON.parse(line.value.slice("log: ".length));
                }
            }
            throw new Error("Firefox ended early; `unshare --map-current-user --net` must work");
        },
        async stop() {
            firefox.kill();
            await closed;
            rmSync(folder, { recursive: true, maxRetries: 5 });
        },
    };
}
