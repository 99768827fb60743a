"""Times loopsim beside its peers on the same work, and prints the ratios as a Markdown table.

    bench.py LOOPSIM [WORD...]            only the rows whose names hold one of the words
    bench.py LOOPSIM --growth [WORD...]   each shape and command at two sizes; see growth.py
"""

import argparse
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Iterator

import growth
import shapes
from timing import Command, seconds_side_by_side, show

ROOT = Path(__file__).resolve().parents[2]
FAST_CHECK = ROOT / "node_modules" / "fast-check"
FAKE_TIMERS = ROOT / "node_modules" / "@sinonjs" / "fake-timers"


@dataclass
class Row:
    work: str
    ours: Command
    peer_name: str
    peer: Command
    files: dict[str, str]
    # How many times faster loopsim should be.
    target: float = 2
    # The exit status of both commands.
    status: int = 0
    prepare: Callable[[Path, Path], None] | None = None


def summary(host: str = "browser", file: str = "a.yaml") -> Command:
    return ["run", file, "--host", host, "--format", "summary", "--max-steps", 0]


def beside_node(work: str, scenario: str, script: str, host: str = "browser", target: float = 2) -> Row:
    return Row(work, summary(host), "Node", ["node", "a.js"], {"a.yaml": scenario, "a.js": script}, target)


def chain_js(call: str, count: int) -> str:
    return f"let n = 0;\n(function step() {{ if (++n < {count}) {call}(step); }})();\n"


def with_fake_timers(script: str, ending: str) -> str:
    return (f"const clock = require({str(FAKE_TIMERS)!r}).install({{loopLimit: Infinity, toFake: "
            "['setTimeout', 'setInterval', 'clearInterval', 'requestAnimationFrame'], ignoreMissingTimers: true});\n"
            f"{script}clock.{ending};\n")


def write_traces(differences: int) -> Callable[[Path, Path], None]:
    def prepare(loopsim: Path, folder: Path) -> None:
        subprocess.run([loopsim, "run", "a.yaml", "-o", "a.json"], cwd=folder, check=True)
        trace = (folder / "a.json").read_text()
        pieces = trace.split('"text": "line ')
        stride = len(pieces) // (differences + 1)
        for index in range(1, differences + 1):
            pieces[index * stride] = "changed " + pieces[index * stride]
        (folder / "b.json").write_text('"text": "line '.join(pieces))
    return prepare


def write_suite(loopsim: Path, folder: Path) -> None:
    (folder / "scenarios").mkdir()
    for index in range(1000):
        (folder / "scenarios" / f"{index}.yaml").write_text(shapes.TEN_LINES.replace("timeout", f"timeout {index}"))
    subprocess.run([loopsim, "test", "scenarios", "--golden", "golden", "--update"], cwd=folder, check=True,
                   capture_output=True)


def engine_rows() -> Iterator[Row]:
    yield beside_node("12.8M awaits over 64 async functions", shapes.awaits(12_800_000),
                      shapes.awaits_js(12_800_000), target=3)
    yield beside_node("2M chains with adoption and finally, 64 at a time", shapes.chains(2_000_000),
                      shapes.chains_js(2_000_000), target=3)
    yield beside_node("2M chains with adoption and finally, all at once", shapes.chains_at_once(2_000_000),
                      shapes.chains_at_once_js(2_000_000), target=3)
    mocked = ("const {mock} = require('node:test');\nmock.timers.enable({apis: ['setInterval']});\n"
              f"{shapes.intervals_js(100_000)}mock.timers.tick({shapes.INTERVALS_UNTIL});\n")
    for host in ["browser", "chromium", "firefox", "node"]:
        yield Row(f"100,000 live intervals, 3M firings, on `{host}`", summary(host), "node:test mock timers",
                  ["node", "--no-warnings", "a.js"], {"a.yaml": shapes.intervals(100_000), "a.js": mocked}, 5)
    yield beside_node("5M ticks", shapes.chain_of_tasks("nextTick")(5_000_000),
                      chain_js("process.nextTick", 5_000_000), "node")
    yield beside_node("1M immediates", shapes.chain_of_tasks("setImmediate")(1_000_000),
                      chain_js("setImmediate", 1_000_000), "node")
    yield beside_node("2M dispatches to three listeners", shapes.dispatches(2_000_000),
                      "const target = new EventTarget(); let n = 0;\n"
                      "for (let i = 0; i < 3; i++) target.addEventListener('ping', () => { n++; });\n"
                      "for (let i = 0; i < 2e6; i++) target.dispatchEvent(new Event('ping'));\n")
    yield Row("1M animation frames", summary(), "@sinonjs/fake-timers", ["node", "a.js"],
              {"a.yaml": shapes.chain_of_tasks("requestAnimationFrame")(1_000_000),
               "a.js": "globalThis.requestAnimationFrame = () => 0;\n" +
                       with_fake_timers(chain_js("requestAnimationFrame", 1_000_000), "runAll()")})
    yield beside_node("100,000 messages between two agents", shapes.agent_messages(100_000),
                      "const {Worker, parentPort} = require('worker_threads');\n"
                      "if (parentPort) parentPort.on('message', () => parentPort.postMessage(0));\n"
                      "else { const echo = new Worker(__filename); let n = 0; echo.postMessage(0);\n"
                      "  echo.on('message', () => (n += 2) < 1e5 ? echo.postMessage(0) : echo.terminate()); }\n")


def command_rows() -> Iterator[Row]:
    yield Row("A ten-line scenario, start to exit", ["run", "a.yaml"], "Node", ["node", "a.js"],
              {"a.yaml": shapes.TEN_LINES, "a.js": shapes.TEN_LINES_JS}, 20)
    million_events = {"a.yaml": shapes.logging_tasks(growth.TASKS_FOR_A_MILLION_EVENTS)}
    yield Row("Writing a JSON trace of a million events", ["run", "a.yaml", "-o", "b.json"], "`cat` copying it",
              ["sh", "-c", "cat a.json > c.json"], million_events, 1 / 4, prepare=write_traces(0))
    for differences, words in [(1, "one place"), (1000, "a thousand places")]:
        yield Row(f"Diff of two such traces that differ in {words}", ["diff", "a.json", "b.json"],
                  "`git diff --no-index`", ["git", "diff", "--no-index", "a.json", "b.json"], million_events,
                  status=1, prepare=write_traces(differences))
    yield Row("Testing 1,000 small scenarios", ["test", "scenarios", "--golden", "golden"], "Node starting 5 times",
              ["sh", "-c", "for i in 1 2 3 4 5; do node a.js; done"], {"a.js": ""}, 1, prepare=write_suite)
    yield Row("Counting the orders of six task sources of five tasks", ["explore", "a.yaml"],
              "SPIN (generate, compile, verify)",
              ["sh", "-c", "spin -a a.pml && gcc -w -DSAFETY -o pan pan.c && ./pan -w18"],
              {"a.yaml": shapes.interleaving(6, 5), "a.pml": shapes.interleaving_promela(6, 5)})
    yield Row("JavaScript: a 20-line snippet, start to exit", ["run", "a.js"], "Node", ["node", "a.js"],
              {"a.js": shapes.TWENTY_LINES_JS}, 3)
    firings = shapes.timer_firings_js(1_000_000)
    yield Row("JavaScript: 1M timer firings", summary(file="a.js"), "@sinonjs/fake-timers", ["node", "b.js"],
              {"a.js": firings, "b.js": with_fake_timers(firings, "runAll()")})
    yield Row("JavaScript: finding a race of two requests, and clearing its fix", ["test", "bug.js", "fix.js"],
              "fast-check's scheduler", ["node", "a.js"],
              {"bug.js": shapes.two_requests_js(False), "fix.js": shapes.two_requests_js(True),
               "a.js": shapes.two_requests_under_fast_check(FAST_CHECK)}, status=1)


def measure(row: Row, loopsim: Path, folder: Path) -> str:
    for name, text in row.files.items():
        (folder / name).write_text(text)
    if row.prepare:
        row.prepare(loopsim, folder)
    ours, peer = seconds_side_by_side([[loopsim, *row.ours], row.peer], folder, row.status)
    verdict = "" if peer / ours >= row.target else " (missed)"
    return (f"| {row.work} | {show(ours)} | {row.peer_name} | {show(peer)} | {peer / ours:.2f}x "
            f"| {row.target:g}x{verdict} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("loopsim", type=lambda path: Path(shutil.which(path) or path).resolve())
    parser.add_argument("words", nargs="*")
    parser.add_argument("--growth", action="store_true")
    args = parser.parse_intermixed_args()

    def is_wanted(name: str) -> bool:
        return not args.words or any(word.lower() in name.lower() for word in args.words)

    if args.growth:
        growth.report(args.loopsim, is_wanted)
        return
    print("| Work | loopsim | Peer | Peer's time | Speed-up | Target |\n| --- | --- | --- | --- | --- | --- |")
    for row in [*engine_rows(), *command_rows()]:
        if is_wanted(row.work):
            with tempfile.TemporaryDirectory() as folder:
                print(measure(row, args.loopsim, Path(folder)), flush=True)


if __name__ == "__main__":
    main()
