"""Times each shape of program, and each command and format, at one size and at ten times that."""

import subprocess
import tempfile
from pathlib import Path
from typing import Callable, Iterator, NamedTuple

import shapes
from timing import Command, seconds_and_megabytes

TASKS_FOR_A_MILLION_EVENTS = 62_500


class Case(NamedTuple):
    name: str
    shape: Callable[[int], str]
    size: int
    command: Command


def run(host: str, output_format: str = "summary", file: str = "a.yaml") -> Command:
    return ["run", file, "--host", host, "--format", output_format, "--max-steps", 0]


def cases() -> Iterator[Case]:
    yield Case("awaits", shapes.awaits, 10_000_000, run("browser"))
    yield Case("jobs of cyclic promises", shapes.cyclic_promises, 10_000_000, run("browser"))
    yield Case("links of one chain", shapes.deep_chain, 500_000, run("browser"))
    for host in ["browser", "chromium", "firefox", "node10", "node"]:
        yield Case(f"timers of 5,000 delays, `{host}`", shapes.distinct_delays, 200_000, run(host))
        yield Case(f"cancelled timers, `{host}`", shapes.cancellations, 1_000_000, run(host))
    for step in ["postMessage", "postTask", "requestIdleCallback"]:
        yield Case(f"{step} calls", shapes.chain_of_tasks(step), 500_000, run("chromium"))
    yield Case("I/O requests", shapes.chain_of_tasks("io"), 500_000, run("node"))
    yield Case("listeners", shapes.many_listeners, 200_000, run("browser"))
    for host, things in [("browser", "signals"), ("browser", "channels"), ("browser", "elements"),
                         ("node", "signals"), ("node", "channels")]:
        yield Case(f"{things} made and dropped by JavaScript, `{host}`",
                   shapes.each_turn_js(shapes.DROPPED_JS[things]), 30_000, run(host, file="a.js"))
    for size in [1000, 10_000]:
        yield Case("agents", shapes.many_agents, size, run("browser"))
    yield Case("agents, each with a source and a variable of its own", shapes.agents_with_own_names, 1000,
               run("browser"))
    yield Case("task sources", shapes.many_sources, 5000, run("browser"))
    yield Case("bytes of scenario, run", shapes.large_file, 500_000, run("browser"))
    for command in ["check", "export"]:
        yield Case(f"bytes of scenario, {command}", shapes.large_file, 500_000, [command, "a.yaml"])
    for output_format in ["text", "log", "json", "perfetto"]:
        yield Case(f"tasks, as {output_format}", shapes.logging_tasks, TASKS_FOR_A_MILLION_EVENTS, run("browser", output_format))
    yield Case("tasks, as html", shapes.logging_tasks, 1500, run("browser", "html"))
    for name, command in [("explore", ["explore", "a.yaml"]), ("explain", ["explain", "a.yaml", "line 1", "line 9"]),
                          ("compare", ["compare", "a.yaml", "--hosts", "node10,node,chromium"]),
                          ("test", ["test", "a.yaml", "--golden", "golden"])]:
        yield Case(f"tasks, {name}", shapes.logging_tasks, 10_000, command)


def measure(case: Case, size: int, loopsim: Path) -> str:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / str(case.command[1])).write_text(case.shape(size))
        if case.command[0] == "test":
            subprocess.run([loopsim, *map(str, case.command), "--update"], cwd=folder, check=True, capture_output=True)
        time, megabytes, status = seconds_and_megabytes([loopsim, *case.command], folder)
        return f"{time:.2f} s, {megabytes:.0f} MB" + (f", status {status}" if status else "")


def report(loopsim: Path, is_wanted: Callable[[str], bool]) -> None:
    print("| Work | At that size | At ten times that |\n| --- | --- | --- |")
    for case in cases():
        if is_wanted(case.name):
            print(f"| {case.size:,} {case.name} | {measure(case, case.size, loopsim)} "
                  f"| {measure(case, 10 * case.size, loopsim)} |", flush=True)
