// The long run: scenarios with delays, busy loops, intervals and frames, each run several times.
// An order that the default slack does not list is sought with more, since a real machine stalls.
//
//   node tests/conformance/long.js [--engine NAME] [--scenarios N] [--runs N] [--seed N]

import { parseArgs } from "node:util";
import { startChromium, startFirefox, startNode } from "./engines.js";
import { randomScenario } from "./generate.js";
import { Trial, describe, knownHosts } from "./trial.js";

const slacks = ["4ms", "16ms", "64ms"];
const starters = {
    node: () => startNode(knownHosts()),
    chromium: startChromium,
    firefox: startFirefox,
};

/** @param {string} message @returns {never} */
function refuse(message) {
    console.error(`error: ${message}`);
    process.exit(2);
}

function readOptions() {
    const text = { type: "string" };
    const { values } = parseArgs({
        options: { engine: text, scenarios: text, runs: text, seed: text },
    });
    const count = (/** @type {string} */ name, /** @type {number} */ otherwise) => {
        const value = Number(values[name] ?? otherwise);
        return Number.isInteger(value) && value > 0 ? value : refuse(`--${name} takes 1 or more`);
    };
    if (values.engine !== undefined && !Object.hasOwn(starters, values.engine)) {
        refuse("--engine takes node, chromium or firefox");
    }
    return {
        engines: values.engine ? [values.engine] : ["node", "chromium"],
        scenarios: count("scenarios", 500),
        runs: count("runs", 3),
        firstSeed: count("seed", 1),
    };
}

/** @param {string} title @param {import("./trial.js").Finding[]} findings */
function tableRow(title, findings) {
    const runs = (/** @type {(finding: import("./trial.js").Finding) => boolean} */ test) =>
        findings.filter(test).reduce((sum, finding) => sum + finding.runs, 0);
    const cells = [
        title,
        runs(() => true),
        runs((finding) => finding.orders > 1),
        ...slacks.map((slack) => runs((one) => one.verdict === "listed" && one.slack === slack)),
        runs((finding) => finding.verdict === "undecided"),
        runs((finding) => finding.verdict === "missing"),
    ];
    return `| ${cells.join(" | ")} |`;
}

const { engines, scenarios, runs, firstSeed } = readOptions();
const headings = ["Engine, host", "Runs", "With a choice of orders"];
headings.push(...slacks.map((slack) => `Listed at ${slack}`), "Undecided", "Missing");
const table = [`| ${headings.join(" | ")} |`, `|${" --- |".repeat(headings.length)}`];

for (const name of engines) {
    const engine = await starters[name]();
    const findings = [];
    try {
        for (let seed = firstSeed; seed < firstSeed + scenarios; seed++) {
            const scenario = randomScenario(seed, engine.family, true);
            for (const finding of await new Trial(scenario, slacks).run(engine, runs)) {
                findings.push(finding);
                if (finding.verdict !== "listed") {
                    console.error(`${name}, seed ${seed}: ${describe(finding, scenario)}`);
                }
            }
        }
    } finally {
        await engine.stop();
    }
    table.push(tableRow(`${name} ${engine.version}, \`${engine.host}\``, findings));
    if (findings.some((finding) => finding.verdict === "missing")) {
        process.exitCode = 1;
    }
}
console.log(table.join("\n"));
