"""The formats that `run` writes."""

import difflib
import json
import os
import pty
import signal
import subprocess
import time
import unicodedata
import unittest
from pathlib import Path

from harness import LOOPSIM, ROOT, CliTest

CLASSIC = """\
script:
  - log: start
  - setTimeout: {name: timeout, delay: 5, do: [log: late]}
  - promise: [then: {name: reaction, do: [log: soon]}]
"""

BUSY = """\
name: 宽字符 🎉
dom: {button: {}}
input: [{at: 5, type: click, target: button}]
agents: {helper: {kind: dedicated, script: [work: 3]}}
functions: {deep: [add: {n: 1}, if: {test: n < 40, do: [call: deep], else: [log: %s]}]}
script:
  - call: deep
  - addEventListener: {target: button, type: click, do: [log: "\\e[31m%s"]}
  - requestAnimationFrame: [mutate: button]
  - setTimeout: {delay: 10, do: [log: timer]}
  - postMessage: {to: helper, do: [postMessage: {to: main, do: [work: 60]}]}
""" % ("很长" * 80, "word " * 50)


def columns(line):
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in line)


def has_a_draft_open(process, folder):
    try:
        files = [link.readlink() for link in Path(f"/proc/{process}/fd").iterdir()]
    except OSError:  # A file was closed meanwhile.
        return False
    return any(file.parent == folder.resolve() and file.name != "a.yaml" for file in files)


class Formats(CliTest):
    def output(self, scenario, output_format, *words):
        return self.loopsim("run", self.write("a.yaml", scenario), "--format", output_format, *words).stdout

    def test_json_has_one_event_to_a_line(self):
        text = self.output(BUSY, "json")
        events = json.loads(text)["events"]
        self.assertEqual([json.loads(line.rstrip(",")) for line in text.splitlines()[1:-1]], events)
        self.assertEqual([event["time"] for event in events], sorted(event["time"] for event in events))

    def test_json_keeps_any_text(self):
        lines = ["", " a ", '"\\', "line\nbreak", "\x1b\x9b", "中🎉"]
        scenario = json.dumps({"script": [{"log": line} for line in lines]}, ensure_ascii=True)
        text = self.loopsim("run", self.write("a.json", scenario), "--format", "json").stdout
        self.assertEqual([event["text"] for event in json.loads(text)["events"] if event["type"] == "log"], lines)
        self.assertNotRegex(text, "[\x1b\x9b]")

    def test_a_comment_changes_nothing(self):
        self.assertEqual(self.output(CLASSIC, "json"), self.output("# A remark.\n\n" + CLASSIC, "json"))

    def test_a_timer_that_competes_with_nothing_rewrites_only_the_ending(self):
        for host in ["browser", "browser-2023", "chromium", "firefox", "node10", "node"]:
            for delay in [3, 500]:
                with self.subTest(host=host, delay=delay):
                    before = self.output(CLASSIC, "json", "--host", host).splitlines()
                    after = self.output(f"{CLASSIC}  - setTimeout: {{delay: {delay}, do: [log: new]}}\n",
                                        "json", "--host", host).splitlines()
                    kept = iter(after)
                    body = [line for line in before[:-2] if '"detail": "exit"' not in line]
                    self.assertTrue(all(line in kept for line in body),
                                    "\n".join(difflib.unified_diff(before, after, lineterm="")))

    def test_text_indents_what_runs_inside_what(self):
        text = self.output(CLASSIC, "text")
        self.assertRegex(text, r"(?m)^ +0 ms  ── turn 1: script queue")
        self.assertRegex(text, r"(?m)^ {14}│ microtask checkpoint.*\n {14}│ │ microtask reaction +queued by script.*\n"
                               r" {14}│ │ │ log: soon$")
        self.assertRegex(text, r"(?m)^ +5 ms  ── turn 2: timer queue")
        self.assertIn("Logged: start → soon → late\n", text)

    def test_text_fits_100_columns_and_is_inert(self):
        lessons = [path.read_text(encoding="utf-8") for path in sorted(ROOT.glob("scenarios/0[1-9]*/01-*.yaml"))]
        for scenario in [BUSY, *lessons]:
            text = self.output(scenario, "text")
            self.assertNotIn("\x1b", text)
            for line in text.splitlines():
                self.assertLessEqual(columns(line), 100, line)
        self.assertEqual(self.output(BUSY, "text").split("Logged:")[0].count("很"), 80)

    def test_text_is_coloured_only_on_a_terminal_that_allows_it(self):
        self.write("a.yaml", CLASSIC)
        for environment, is_coloured in [({}, True), ({"NO_COLOR": "1"}, False)]:
            screen, terminal = pty.openpty()
            self.loopsim("run", "a.yaml", stdout=terminal, env=environment)
            self.assertEqual(b"\x1b[" in os.read(screen, 4000), is_coloured)
            os.close(screen)
            os.close(terminal)

    def test_summary_has_the_figures_of_responsiveness(self):
        rows = dict((line[:22].strip(), line[22:]) for line in self.output(BUSY, "summary").splitlines())
        # The reply arrives at 3 ms and works until 63 ms, past the click at 5 ms and the timer at 10 ms.
        self.assertEqual((rows["long tasks"], rows["longest task"]), ("1", "60 ms"))
        self.assertEqual((rows["worst input delay"], rows["worst timer lateness"]), ("58 ms", "53 ms"))
        self.assertEqual(rows["frames dropped"], "2")

    def test_perfetto_slices_nest_and_arrows_join_them(self):
        for scenario, host in [(BUSY, "browser"), (CLASSIC, "node"), (CLASSIC, "browser")]:
            events = json.loads(self.output(scenario, "perfetto", "--host", host))["traceEvents"]
            stacks, starts = {}, {}
            for event in sorted(events, key=lambda event: event["ts"]):
                stack = stacks.setdefault(event["tid"], [])
                if event["ph"] == "B":
                    stack.append(event["name"])
                elif event["ph"] == "E":
                    self.assertEqual(stack.pop(), event["name"])
                elif event["ph"] == "s":
                    starts[event["id"]] = stack[-1]
                elif event["ph"] == "f":
                    starts[stack[-1]] = starts.pop(event["id"])
            self.assertEqual(list(stacks.values()), [[]] * len(stacks))
            self.assertTrue(all(isinstance(end, str) for end in starts))
        self.assertEqual(starts["task timeout"], "set timer timeout")
        self.assertEqual(starts["microtask reaction"], "queue microtask reaction")

    def test_an_interrupted_run_leaves_its_folder_as_it_was(self):
        try:
            os.close(os.open(self.folder, os.O_TMPFILE | os.O_WRONLY))
        except OSError:
            self.skipTest("this file system has no unnamed files")
        self.write("a.yaml", "script: [setInterval: {delay: 1, do: []}]")
        self.write("a.log", "old")
        words = [LOOPSIM, "run", "a.yaml", "--max-steps", "0", "-o", "a.log"]
        with subprocess.Popen(words, cwd=self.folder) as run:
            while run.poll() is None and not has_a_draft_open(run.pid, self.folder):
                time.sleep(0.01)
            run.terminate()
        self.assertEqual(run.returncode, -signal.SIGTERM)
        self.assertCountEqual(os.listdir(self.folder), ["a.yaml", "a.log"])
        self.assertEqual(self.read("a.log"), "old")


if __name__ == "__main__":
    unittest.main()
