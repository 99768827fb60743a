"""Times whole processes."""

import json
import math
import shlex
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

Command = list[str | Path | int]

ROUNDS = 7
SECONDS_FOR_A_ROUND = 0.3


def warm_up(words: list[str], folder: Path, status: int) -> float:
    """Checks the exit status, and gives a rough time."""
    start = time.monotonic()
    trial = subprocess.run(words, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=False)
    if trial.returncode != status:
        raise SystemExit(f"{shlex.join(words)} exited with {trial.returncode}:\n{trial.stderr.decode()}")
    return time.monotonic() - start


def samples(words: list[str], folder: Path, runs: int) -> list[float]:
    with tempfile.NamedTemporaryFile() as report:
        subprocess.run(["hyperfine", "-N", "-i", "--runs", str(runs), "--export-json", report.name,
                        shlex.join(words)], cwd=folder, check=True, capture_output=True)
        return list(json.load(report)["results"][0]["times"])


def seconds_side_by_side(commands: list[Command], folder: Path, status: int = 0) -> list[float]:
    """The median of each. They take turns, so that a slow spell of the machine falls on all."""
    lines = [[str(word) for word in command] for command in commands]
    runs = [math.ceil(SECONDS_FOR_A_ROUND / warm_up(words, folder, status)) for words in lines]
    times: list[list[float]] = [[] for _ in lines]
    for _ in range(ROUNDS):
        for words, count, own in zip(lines, runs, times):
            own += samples(words, folder, count)
    return [statistics.median(own) for own in times]


def seconds_and_megabytes(command: Command, folder: Path) -> tuple[float, float, int]:
    """One run: its time, its peak memory and its exit status."""
    done = subprocess.run(["/usr/bin/time", "-f", "%e %M", *map(str, command)], cwd=folder,
                          stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=False)
    elapsed, kilobytes = done.stderr.split()[-2:]
    return float(elapsed), int(kilobytes) / 1024, done.returncode


def show(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.{0 if seconds >= 0.01 else 1}f} ms"
