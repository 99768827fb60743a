import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import path from "node:path";
import { after, afterEach, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import axe from "axe-core";
import { backlog, root, Workbench } from "./harness.js";

const classic = `name: The classic
about: The answer is start, end, promise, timer.
script:
  - log: start
  - setTimeout: {name: ring, delay: 10, do: [log: timer]}
  - promise:
      - then: {name: handler, do: [log: promise]}
  - log: end
expect:
  log: [start, end, promise, timer]
`;
const race = "{host: node, script: [setTimeout: [log: timeout], setImmediate: [log: immediate]]}";

const hasJavaScript = process.env.LOOPSIM_HAS_JAVASCRIPT !== "0";

let bench;
let page;

before(async () => {
    bench = await Workbench.start();
    page = await bench.newPage();
});
after(() => bench.stop());
afterEach(() => assert.deepEqual(bench.faults.splice(0), []));

async function open(name, hash = "", tab = page) {
    await tab.goto("about:blank");
    await tab.goto(bench.address(name) + hash);
}

const texts = (selector) => page.locator(selector).allTextContents();
const logged = () => texts("#console bdi");
const queued = (kind) => texts(`#queues [data-kind=${kind}] .chip bdi`);
const step = async () => Number(await page.locator("#slider").inputValue());
const stage = () => page.locator("main").innerText();

/** Steps forward until the sentence matches. */
async function stepTo(pattern) {
    const isFound = await page.evaluate((wanted) => {
        const next = document.getElementById("next");
        while (next.ariaDisabled !== "true") {
            next.click();
            if (wanted.test(document.getElementById("what").textContent)) {
                return true;
            }
        }
        return false;
    }, pattern);
    assert.ok(isFound, `no step says ${pattern}`);
}

test("each panel follows the program as it is stepped", async () => {
    await open(bench.pageOf("classic.yaml", classic));
    assert.deepEqual(await logged(), []);

    await stepTo(/^end is logged/);
    assert.deepEqual(await logged(), ["start", "end"]);
    assert.deepEqual(await texts("#stack bdi"), ["script"]);
    assert.deepEqual(await queued("microtask"), ["handler"]);
    assert.deepEqual(await queued("timer"), ["ring"]);
    assert.deepEqual(await queued("task"), []);
    assert.deepEqual(await texts(".line[aria-current]"), ["  - log: end"]);

    await stepTo(/^handler leaves the microtask queue/);
    assert.deepEqual(await queued("microtask"), []);
    assert.deepEqual(await texts("#loop [aria-current=true]"), ["microtasks"]);
    assert.match(await page.locator("#why a").getAttribute("href"), /#perform-a-microtask-check/);

    await stepTo(/^ring joins the timer queue/);
    assert.deepEqual(await queued("timer"), []);
    assert.deepEqual(await queued("task"), ["ring"]);
    assert.deepEqual(await texts("#stack bdi"), []);
    assert.deepEqual(await texts("#clock"), ["10\u00a0ms"]);
});

test("going back shows what going forward showed", async () => {
    await open(bench.pageOf("classic.yaml", classic));
    const { forward, back } = await page.evaluate(() => {
        const walk = (id) => {
            const seen = [document.querySelector("main").innerText];
            while (document.getElementById(id).ariaDisabled !== "true") {
                document.getElementById(id).click();
                seen.push(document.querySelector("main").innerText);
            }
            return seen;
        };
        return { forward: walk("next"), back: walk("previous") };
    });
    assert.ok(forward.length > 20);
    assert.deepEqual(back.reverse(), forward);
});

test("keys, the timeline, playing and links all move the step", async () => {
    const name = bench.pageOf("classic.yaml", classic);
    await open(name);
    for (const key of ["ArrowRight", "PageDown", "ArrowRight", "ArrowLeft"]) {
        await page.keyboard.press(key);
    }
    assert.equal(await step(), 2);
    await page.keyboard.press("End");
    const last = await step();
    assert.deepEqual(await logged(), ["start", "end", "promise", "timer"]);
    await page.keyboard.press("Shift+ArrowLeft");
    assert.match(await page.locator("#what").innerText(), /^The task ring /);
    await page.keyboard.press("Shift+ArrowLeft");
    assert.match(await page.locator("#what").innerText(), /^The task script /);

    await page.locator("#track").click();
    const middle = await step();
    assert.ok(middle > last / 4 && middle < last);
    await page.waitForURL(`**/*#step=${middle}`);
    const seen = await stage();
    await open(name, `#step=${middle}`);
    assert.equal(await stage(), seen);

    await page.locator("#speed").selectOption("10");
    await page.getByRole("button", { name: "Play" }).click();
    await page.getByText(`Step ${last} of ${last}`).waitFor();
    assert.deepEqual(await texts("#play"), ["Play"]);

    await open(name, "#step=banana&order=99");
    assert.equal(await step(), 0);
});

test("a task slides from its queue, unless the reader asks for less motion", async () => {
    const name = bench.pageOf("classic.yaml", classic);
    const moving = await bench.newPage({ reducedMotion: "no-preference" });
    for (const tab of [moving, page]) {
        await open(name, "#step=2", tab);
        const slides = await tab.evaluate(() => {
            document.getElementById("next").click();
            return document.querySelector("#running .chip").getAnimations().length;
        });
        assert.equal(slides, tab === moving ? 1 : 0);
    }
    await moving.close();
});

test("the quiz hides the answers, marks each guess and explains it", async () => {
    await open(bench.pageOf("classic.yaml", classic), "#quiz");
    const answer = async (line) => {
        await page.locator(".option", { hasText: line }).click();
        const verdict = await page.locator("#quiz-body").innerText();
        await page.keyboard.press("Enter");
        return verdict;
    };
    assert.doesNotMatch(await stage(), /start, end/);
    await page.keyboard.press("End");
    assert.deepEqual(await logged(), []);
    assert.deepEqual(await texts(".option bdi"), ["end", "promise", "start", "timer"]);

    assert.match(await answer("start"), /^Right/);
    assert.match(await answer("end"), /^Right.*still running/s);
    assert.match(await answer("timer"), /^Not this time.*promise is next.*timer comes later/s);
    assert.deepEqual(await logged(), ["start", "end", "promise"]);
    await answer("timer");
    assert.deepEqual(await texts("#quiz-body h3"), ["You predicted 3 of 4."]);
});

test("a race offers its other order where the two part, and the quiz takes either", async () => {
    const name = bench.pageOf("race.yaml", race);
    await open(name);
    await page.keyboard.press("End");
    const usual = await logged();
    await page.getByRole("button", { name: "Order 1 of 2" }).click();
    await page.getByRole("button", { name: "Go to where it parts" }).click();
    assert.match(await page.locator("#what").innerText(), /leaves the usual path/);
    assert.match(await page.locator("#fork").innerText(), /Order 1: the usual path/);
    await page.keyboard.press("End");
    assert.deepEqual(await logged(), [usual[1], usual[0]]);

    await open(name, "#quiz");
    await page.locator(".option", { hasText: usual[1] }).click();
    assert.deepEqual(await texts("#quiz-body h3"), ["Also right."]);
});

test("Node has a tick queue and phases", async () => {
    const steps = "nextTick: {name: tick, do: [log: a]}, setImmediate: [log: b]";
    await open(bench.pageOf("node.yaml", `{host: node, script: [${steps}]}`));
    await stepTo(/^tick joins/);
    assert.deepEqual(await queued("tick"), ["tick"]);
    assert.deepEqual(await queued("microtask"), []);
    await stepTo(/^b is logged/);
    assert.deepEqual(await texts("#loop [aria-current=true]"), ["check"]);
});

test("each agent has its own lane, stack and queues", async () => {
    const scenario = `agents:
  helper: {kind: dedicated, script: [queueMicrotask: {name: theirs, do: []}, work: 30]}
script: [setTimeout: {name: ours, delay: 10, do: [log: meanwhile]}]`;
    await open(bench.pageOf("agents.yaml", scenario));
    assert.deepEqual(await texts("#lane-names bdi"), ["main", "helper"]);
    await stepTo(/meanwhile is logged/);
    assert.deepEqual(await texts("#stack bdi"), ["ours"]);
    assert.deepEqual(await queued("microtask"), []);
    await page.locator("#agents button", { hasText: /^helper/ }).click();
    assert.deepEqual(await queued("microtask"), ["theirs"]);
});

test("frame callbacks wait in a list, and the timeline has frames and long tasks", async () => {
    const steps = "requestAnimationFrame: {name: draw, do: [mutate: box]}, work: 60";
    await open(bench.pageOf("frame.yaml", `{dom: {box: {}}, script: [${steps}]}`));
    await stepTo(/^script was a long task: it took 60/);
    assert.deepEqual(await queued("callback"), ["draw"]);
    await stepTo(/^draw leaves the list of animation frames/);
    assert.deepEqual(await texts("#running bdi"), ["draw", "update the rendering"]);
    assert.match(await page.locator("#lanes").getAttribute("aria-label"), /1 long task, 1 paint/);
    const legend = await texts(".legend li:visible");
    assert.ok(legend.includes("long task") && legend.includes("paint") && !legend.includes("tick"));
});

test("all of Node's queues fit a small projector, in the order of its phases", async () => {
    bench.loopsim(["lessons", "phases", "-o", "phases.html"]);
    const tab = await bench.newPage({ viewport: { width: 1280, height: 720 } });
    await open("phases.html", "#step=12", tab);
    assert.deepEqual(await tab.locator("#queues [data-kind=task] .label").allTextContents(), [
        "timers",
        "pending",
        "poll",
        "immediates",
        "closing",
    ]);
    const last = await tab.locator("#queues .queue").last().boundingBox();
    assert.ok(last.y + last.height < (await tab.locator(".deck").boundingBox()).y);
    await tab.close();
});

test("JavaScript is shown with its current line", { skip: !hasJavaScript }, async () => {
    const code = "setTimeout(function later() {\n  console.log('b');\n});\nconsole.log('a');\n";
    await open(bench.pageOf("snippet.js", code));
    await stepTo(/^b is logged/);
    assert.deepEqual(await texts(".line[aria-current]"), ["  console.log('b');"]);
    assert.deepEqual(await texts("#stack bdi"), ["later"]);

    await open(bench.pageOf("inline.yaml", "js: |\n  console.log('a');\nexpect: {log: [a]}\n"));
    assert.deepEqual(await texts(".line"), ["js: |", "  console.log('a');"]);
});

test("markup stays text on every page", async () => {
    const markup = "</script><!--<script><img src=x onerror=alert(1)>{{scripts}}&amp;";
    const scenario = (line) =>
        JSON.stringify({
            name: markup,
            about: markup,
            script: [{ setTimeout: { name: line, do: [{ log: line }] } }, { throw: markup }],
        });
    await open(bench.pageOf("markup.json", scenario(markup)), "#step=999");
    assert.equal((await logged()).at(-1), markup);
    assert.deepEqual(await texts("#title, #about p"), [markup, markup]);
    assert.equal(await page.locator("img, script").count(), 2);

    bench.loopsim(["run", "markup.json", "-o", "a.json"]);
    bench.loopsim(["run", bench.write("plain.json", scenario("plain")), "-o", "b.json"]);
    bench.loopsim(["diff", "a.json", "b.json", "-o", "diff.html"], 1);
    await open("diff.html");
    assert.ok((await texts("#rows code")).includes(markup));
    assert.equal(await page.locator("img, script").count(), 2);
});

function writeDiffPage() {
    const late = classic.replace("- promise:\n      - then:", "- setTimeout:").replace("10", "0");
    bench.loopsim(["run", bench.write("a.yaml", classic), "-o", "a.json"]);
    bench.loopsim(["run", bench.write("b.yaml", late), "-o", "b.json"]);
    bench.loopsim(["diff", "a.json", "b.json", "-o", "diff.html"], 1);
    return "diff.html";
}

test("the diff page sets two traces side by side", async () => {
    await open(writeDiffPage());
    assert.deepEqual(await texts("#rows td:first-child li"), ["start", "end", "promise", "timer"]);
    assert.deepEqual(await texts("#rows td:last-child li"), ["start", "end", "timer", "promise"]);
    assert.equal(await page.locator("#moments .panel").count(), 2);
    assert.match(await page.locator("#findings").innerText(), /handler/);
});

test("thousands of queues make no long diff page", async () => {
    const events = Array.from({ length: 5000 }, (_, index) => {
        return { time: 0, type: "task-queued", queue: `q${index}`, name: "task" };
    });
    for (const text of ["a", "b"]) {
        const trace = {
            version: 1,
            host: "browser",
            events: [...events, { time: 0, type: "log", text }],
            outcome: { ending: "finished", time: 0 },
        };
        bench.write(`${text}.json`, JSON.stringify(trace));
    }
    bench.loopsim(["diff", "a.json", "b.json", "-o", "diff.html"], 1);
    await open("diff.html");
    assert.deepEqual((await texts("#moments dt")).slice(0, 2), ["call stack", "q0"]);
    assert.deepEqual(await texts("#moments dd:last-child"), ["4,950 more", "4,950 more"]);
});

test("a long queue and a long log make no long page", async () => {
    await open(bench.pageOf("backlog.yaml", backlog(20_000)));
    await page.evaluate(() => (location.hash = "step=20005"));
    await page.getByText("Step 20,005 of").waitFor();
    assert.match(
        await page.locator("#queues [data-kind=microtask] ol").innerText(),
        /19,99\d more/,
    );
    await page.keyboard.press("End");
    assert.ok((await step()) > 100_000);
    assert.deepEqual(await texts("#console .rest"), ["19,940 earlier lines"]);
    assert.ok((await page.locator("*").count()) < 1000);
});

test("a runaway's page says what kept repeating", async () => {
    const scenario = "script: [setInterval: {name: forever, delay: 10, do: []}]";
    await open(bench.pageOf("runaway.yaml", scenario, ["--max-steps", "500"], 3), "#step=999999");
    assert.match(await page.locator("#narration").innerText(), /limit.*repeating: forever/s);
});

test("the pages pass an accessibility audit, and fit a phone, in light and dark", async () => {
    const name = bench.pageOf("classic.yaml", classic);
    const views = [[name, "#step=9"], [name, "#quiz"], [writeDiffPage()]];
    const screens = [
        { colorScheme: "light", viewport: { width: 360, height: 740 } },
        { colorScheme: "dark", viewport: { width: 1920, height: 1080 } },
    ];
    const backgrounds = new Set();
    for (const screen of screens) {
        const tab = await bench.newPage(screen);
        for (const [file, hash] of views) {
            await open(file, hash, tab);
            await tab.evaluate(axe.source);
            const { violations } = await tab.evaluate("axe.run({ preload: false })");
            const faults = violations.map(
                ({ id, nodes }) => `${id}: ${nodes.map((n) => n.target)}`,
            );
            assert.deepEqual(faults, []);
            const width = await tab.evaluate(() => document.documentElement.scrollWidth);
            assert.equal(width, screen.viewport.width);
        }
        const background = () =>
            tab.evaluate(() => getComputedStyle(document.body).backgroundColor);
        const first = await background();
        await tab.locator("#theme").click();
        assert.notEqual(await background(), first);
        backgrounds.add(first);
        await tab.close();
    }
    assert.equal(backgrounds.size, 2);
});

test("the site links every lesson in order, and each has a sentence for every step", async () => {
    bench.loopsim(["lessons", "--site", "site"]);
    await open("site/index.html");
    const links = await page
        .locator("#chapters a:not(.quiz)")
        .evaluateAll((anchors) => anchors.map((anchor) => anchor.href));
    const files = readdirSync(path.join(root, "scenarios"), { recursive: true });
    const lessons = files.filter(
        (file) => file.endsWith(".yaml") && (hasJavaScript || !file.includes("-javascript/")),
    );
    assert.equal(links.length, lessons.length);
    assert.ok(links.length >= 40);

    await open("site/14-node/drain-after-each-timer.html", "#step=999");
    const firstLog = await logged();
    await page.locator("#hosts a").click();
    await page.getByText("Nothing has run yet").waitFor();
    await page.keyboard.press("End");
    assert.notDeepEqual(await logged(), firstLog);
    assert.deepEqual((await logged()).sort(), firstLog.sort());

    for (const [index, link] of links.entries()) {
        await page.goto(link);
        const seen = await page.evaluate(() => {
            const { orders } = JSON.parse(document.getElementById("data").textContent);
            const slider = document.getElementById("slider");
            const faults = [];
            const { shapes, events } = orders[0].trace;
            const kinds = new Set();
            for (let at = 1; at < events.length / 2; at++) {
                const event = shapes[events[2 * at - 1]];
                const kind = `${event.type} ${event.rule} ${event.detail} ${Object.keys(event)}`;
                if (!kinds.has(kind)) {
                    kinds.add(kind);
                    slider.value = at;
                    slider.dispatchEvent(new Event("input"));
                    const what = document.getElementById("what").textContent;
                    const isBroken = event.type !== "log" && / [ .]|^ |\.\.$|undefined/.test(what);
                    if (isBroken || !document.querySelector("#why a")) {
                        faults.push(`step ${at}: ${what}`);
                    }
                }
            }
            document.getElementById("last").click();
            const left = document.querySelectorAll(
                "#thread .chip, .group[data-kind=microtask] .chip",
            );
            if (orders[0].trace.outcome.ending === "finished" && left.length > 0) {
                faults.push(`left at the end: ${left[0].textContent}`);
            }
            const [next, chapter] = ["[rel=next]", "#kicker a"].map(
                (selector) => document.querySelector(selector)?.href,
            );
            return { faults, next, chapter };
        });
        assert.deepEqual(seen.faults, [], link);
        assert.equal(seen.next, links[index + 1]);
        assert.ok(existsSync(fileURLToPath(seen.chapter)));
    }
});
