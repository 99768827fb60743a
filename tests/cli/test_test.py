"""`loopsim test`."""

import json
import os
import pty
import re
import shlex
import subprocess
import threading
import unittest
from xml.etree import ElementTree

import yaml

from harness import LOOPSIM, ROOT, CliTest, needs_javascript

TWO = "script: [setTimeout: {name: a, delay: 10, do: [log: a]}, setTimeout: {name: b, delay: 20, do: [log: b]}]\n"
SWAPPED = TWO.replace("10", "30")
RACE = "host: node\nscript: [setTimeout: [log: timeout], setImmediate: [log: immediate]]\n"
RUNAWAY = "functions: {f: [queueMicrotask: {name: again, do: [call: f]}]}\nscript: [call: f]\n"


class SuiteTest(CliTest):
    def check(self, *words, status=0, **options):
        options.setdefault("env", {})
        return self.loopsim("test", "s", "--golden", "g", *words, status=status, **options).stdout

    def goldens(self):
        return sorted(str(path.relative_to(self.folder / "g")) for path in self.folder.glob("g/**/*.*"))


class Goldens(SuiteTest):
    def test_the_snapshot_workflow(self):
        self.write("s/x/two.yaml", TWO)
        self.assertIn("the golden is missing: g/x/two.json", self.check(status=1))
        self.assertEqual(self.goldens(), [])
        self.assertIn("wrote g/x/two.json", self.check("--update"))
        golden = self.read("g/x/two.json")
        self.assertEqual(golden, self.loopsim("run", "s/x/two.yaml", "--format", "json").stdout)
        self.assertEqual(self.check(), "1 passed\n")

        self.write("s/x/two.yaml", SWAPPED)
        self.assertRegex(self.check(status=1), r"(?s)FAIL s/x/two.yaml.*b now runs before a.*First divergence.*--update")
        self.assertEqual(self.read("g/x/two.json"), golden)
        self.assertIn("wrote g/x/two.json: b now runs before a", self.check("--update"))
        self.assertEqual(self.check(), "1 passed\n")
        self.loopsim("test", "s/x/two.yaml", "--golden", "g")

    def test_a_golden_is_written_only_if_expect_is_met(self):
        self.write("s/two.yaml", TWO + "expect: {log: [a, b]}")
        self.check("--update")
        golden = self.read("g/two.json")
        self.write("s/two.yaml", SWAPPED + "expect: {log: [a, b]}")
        self.write("s/race.yaml", RACE + "expect: {before: [[timeout, immediate]]}")
        self.write("s/runaway.yaml", RUNAWAY)
        report = self.check("--update", "--max-steps", 5000, status=1)
        self.assertIn('s/two.yaml:2:9: error: expect.log: line 1 is "b", not "a"', report)
        self.assertEqual((self.goldens(), self.read("g/two.json")), (["two.json"], golden))

    def test_a_reformatted_golden_passes_and_is_left_alone(self):
        self.write("s/two.yaml", TWO)
        self.check("--update")
        for text in [self.read("g/two.json").replace("\n", "\r\n"), json.dumps(json.loads(self.read("g/two.json")), indent=1)]:
            self.write("g/two.json", text)
            self.assertEqual(self.check() + self.check("--update"), "1 passed\n" * 2)
            self.assertEqual((self.folder / "g/two.json").read_bytes(), text.encode())

    def test_a_damaged_golden_is_an_error_that_update_mends(self):
        self.write("s/two.yaml", TWO)
        self.check("--update")
        for damage in [lambda text: text[:300], lambda text: text + "x"]:
            self.write("g/two.json", damage(self.read("g/two.json")))
            self.assertRegex(self.check(status=2), r"g/two.json:\d+:\d+: error: the trace is")
            self.check("--update")
            self.check()

    def test_update_mends_a_merge_conflict_and_an_empty_golden(self):
        self.write("s/two.yaml", TWO)
        self.check("--update")
        golden = self.read("g/two.json")
        for damaged in [f"<<<<<<< HEAD\n{golden}=======\n", ""]:
            self.write("g/two.json", damaged)
            self.check("--update")
            self.assertEqual(self.read("g/two.json"), golden)

    def test_update_leaves_a_file_that_was_never_a_trace(self):
        self.write("s/package.yaml", TWO)
        for own in ['{"version": "1.0.0", "dependencies": {"events": "^3.3.0"}}', '{"script": [{"log": "a"}]}']:
            self.write("g/package.json", own)
            self.assertIn("not a trace", self.check("--update", status=2))
            self.assertEqual(self.read("g/package.json"), own)

    def test_junit_replaces_no_input(self):
        self.write("s/a.yaml", "js: code.js")
        for name in ["s/a.yaml", self.write("s/code.js", "1"), self.write("g/a.json", "{}")]:
            before = self.read(name)
            done = self.loopsim("test", "s", "--golden", "g", "--junit", name, status=2)
            self.assertIn("--junit", done.stderr)
            self.assertEqual(self.read(name), before)

    def test_a_flood_of_broken_pairs_is_cut_short(self):
        lines = [f"a{number}" for number in range(30)]
        self.write("a.yaml", json.dumps({"script": [{"log": line} for line in lines],
                                         "expect": {"before": list(zip(lines[1:], lines))}}))
        report = self.loopsim("test", "a.yaml", status=1, env={}).stdout
        self.assertEqual(report.count("This order is legal"), 10)
        self.assertIn("More expectations fail", report)

    def test_each_host_has_an_expectation_and_a_golden(self):
        self.write("s/a.yaml", "host: [node10, node]\nscript: [setTimeout: [log: a, queueMicrotask: [log: m]], "
                               "setTimeout: [log: b]]\nexpect: {log: [a, m, b], node10: {log: [a, b, m]}}")
        self.assertIn("2 passed", self.check("--update"))
        self.assertEqual(self.goldens(), ["a.node.json", "a.node10.json"])
        self.write("s/a.yaml", self.read("s/a.yaml").replace("[a, b, m]", "[a]"))
        self.assertRegex(self.check(status=1), r"(?s)^FAIL s/a.yaml on node10\n.*1 passed, 1 failed")

    def test_an_orphan_is_reported_and_kept(self):
        for name in "abc":
            self.write(f"s/{name}.yaml", TWO)
        self.check("--update")
        (self.folder / "s/b.yaml").unlink()
        self.write("s/c.yaml", "host: [node, chromium]\n" + TWO)
        self.assertEqual(re.findall(r"orphan (\S+):", self.check("--update")), ["g/b.json", "g/c.json"])
        self.assertEqual(re.findall(r"orphan (\S+):", self.check("--filter", "a.yaml")), ["g/b.json"])
        self.assertIn("b.json", self.goldens())

    def test_two_scenarios_never_share_a_golden_and_none_is_its_own(self):
        self.write("s/a.yaml", TWO)
        self.write("s/a.yml", SWAPPED)
        self.assertIn("would have the same golden", self.check("--update", status=2))
        self.assertEqual(self.goldens(), [])
        self.write("t/b.json", '{"script": []}')
        self.assertIn("its own golden", self.loopsim("test", "t", "--golden", "t", "--update", status=2).stdout)
        self.assertEqual(self.read("t/b.json"), '{"script": []}')

    def test_goldens_among_the_scenarios_are_not_run(self):
        self.write("s/a.yaml", TWO)
        for folder in ["s/g", "s"]:
            self.loopsim("test", "s", "--golden", folder, "--update")
            self.assertIn("1 passed", self.loopsim("test", "s", "--golden", folder).stdout)

    def test_golden_beside_scenarios_is_the_default(self):
        self.write("scenarios/x/a.yaml", TWO)
        self.assertIn("1 test checked nothing", self.loopsim("test", "scenarios").stdout)
        self.assertIn("--golden", self.loopsim("test", "scenarios", "--update", status=2).stderr)
        self.loopsim("test", "scenarios", "--golden", "golden", "--update")
        self.write("scenarios/x/a.yaml", SWAPPED)
        for path in ["scenarios", "scenarios/", "./scenarios/x", "scenarios/x/a.yaml", self.folder / "scenarios"]:
            self.assertIn("b now runs before a", self.loopsim("test", path, status=1).stdout)

    @needs_javascript
    def test_javascript_is_tested_once(self):
        self.write("s/alone.js", "setImmediate(() => console.log('a'));")
        self.write("s/named.js", "setImmediate(() => console.log('b'));")
        self.write("s/named.yaml", "js: named.js\nexpect: {log: [b]}")
        self.assertIn("2 passed", self.check("--update", "--jobs", 2))
        self.assertEqual(self.goldens(), ["alone.json", "named.json"])


class Expectations(CliTest):
    def test_a_counterexample_replays(self):
        self.write("a.yaml", RACE + "expect: {before: [[immediate, timeout]]}")
        command = re.search(r"To replay it: loopsim (.*)", self.loopsim("test", "a.yaml", status=1).stdout)[1]
        self.assertEqual(self.loopsim(*shlex.split(command), "--format", "log").stdout, "timeout\nimmediate\n")

    def test_one_of(self):
        self.write("a.yaml", RACE + "expect: {oneOf: [[timeout, immediate], [immediate, timeout]]}")
        self.loopsim("test", "a.yaml")
        self.assertIn("incomplete", self.loopsim("test", "a.yaml", "--max-states", 1, status=3).stdout)
        self.write("a.yaml", RACE + "expect: {oneOf: [[immediate, timeout]]}")
        self.assertIn("expect.oneOf", self.loopsim("test", "a.yaml", status=1).stdout)

    def test_a_long_log_shows_only_what_differs(self):
        expected = [str(n) if n != 500 else "other" for n in range(1, 1001)]
        self.write("a.yaml", "script: [repeat: {times: 1000, do: [add: {n: 1}, log: '${n}']}]\n"
                             f"expect: {{log: {json.dumps(expected)}}}")
        shown = re.findall(r'(?m)^    ([-+ ]) "(.*)"$', self.loopsim("test", "a.yaml", status=1).stdout)
        self.assertEqual(" ".join(mark.strip() + line for mark, line in shown), "497 498 499 -other +500 501 502 503")

    def test_a_runaway_is_named(self):
        self.write("a.yaml", RUNAWAY)
        self.assertIn("keeps repeating: again", self.loopsim("test", "a.yaml", "--max-steps", 5000, status=3).stdout)


class Running(SuiteTest):
    def write_many(self):
        names = [self.write(f"s/{index:02}.yaml", TWO) for index in range(11)]
        self.check("--update")
        return names

    def test_finding_nothing_is_an_error(self):
        self.write("s/notes.txt", "")
        self.assertIn("no scenarios", self.loopsim("test", "s", status=2).stderr)
        self.assertIn("no file or folder", self.loopsim("test", "none", status=2).stderr)
        self.write("s/a.yaml", TWO)
        self.assertIn("--filter", self.loopsim("test", "s", "--filter", "zzz", status=2).stderr)

    def test_one_broken_scenario_stops_no_other_and_threads_change_nothing(self):
        self.write_many()
        self.write("s/03.yaml", "script: [lgo: a]")
        self.write("s/05.yaml", b"\xff\x00")
        self.write("s/07.yaml", SWAPPED)
        report = self.check("--jobs", 1, "--verbose", status=2)
        self.assertIn("8 passed, 1 failed, 2 errors\n", report)
        self.assertEqual(self.check("--jobs", 8, "--verbose", status=2), report)

    def test_shards_cover_the_suite_once(self):
        names = self.write_many()
        shards = [re.findall(r"ok (.*)", self.check("--shard", f"{index}/3", "-v")) for index in [1, 2, 3]]
        self.assertEqual(sorted(sum(shards, [])), names)
        self.assertEqual([len(shard) for shard in shards], [4, 4, 3])
        self.assertEqual(self.check("--shard", "20/20"), "0 passed\n")
        for shard in ["0/3", "4/3", "1", "1/0", "a/b"]:
            self.check("--shard", shard, status=2)

    def test_filter(self):
        self.write_many()
        self.assertEqual(re.findall(r"ok s/(\d+)", self.check("-v", "--filter", "10", "--filter", "S/*3.YAML")), ["03", "10"])

    def test_junit_and_annotations_keep_text_as_text(self):
        self.write("s/a,b:<&>.yaml", 'script: [log: "]]><x> 100%\\n::error::x ##[error]y \\e\\uffff"]\nexpect: {log: [a]}')
        self.write("s/broken.yaml", "script:\n::warning::x")
        self.write("s/fine.yaml", TWO)
        report = self.check("--update", "--junit", "out/junit.xml", env={"GITHUB_ACTIONS": "true"}, status=2)
        commands = [line for line in report.splitlines() if line.strip().startswith("::") or "##[" in line]
        self.assertEqual(len(commands), 2)
        self.assertRegex(commands[0], r"^::error file=s/a%2Cb%3A<&>.yaml,line=2,col=9,title=[^:,]*::.*100%25.*%0A")
        self.assertRegex(commands[1], r"^::error file=s/broken.yaml,line=\d")

        suite = ElementTree.parse(self.folder / "out/junit.xml").find("testsuite")
        self.assertEqual([suite.get(key) for key in ["tests", "failures", "errors"]], ["3", "1", "1"])
        self.assertEqual([(case.get("name"), [child.tag for child in case]) for case in suite],
                         [("s/a,b:<&>.yaml", ["failure"]), ("s/broken.yaml", ["error"]), ("s/fine.yaml", [])])
        self.assertIn("]]><x> 100%", suite.find("testcase/failure").text)

    def test_progress_is_shown_only_on_a_terminal(self):
        self.write_many()
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.check(stderr=terminal)
        os.close(terminal)
        self.assertIn(b"testing: 0/11", os.read(screen, 4000))
        self.assertEqual(self.loopsim("test", "s", "--golden", "g").stderr, "")

    def test_watch_runs_again_when_a_file_changes_or_comes(self):
        self.write("s/a.yaml", TWO + "expect: {log: [a, b]}")
        with subprocess.Popen([LOOPSIM, "test", "s", "--watch"], cwd=self.folder, stdout=subprocess.PIPE,
                              stderr=subprocess.STDOUT, text=True, env={}) as watcher:
            guard = threading.Timer(120, watcher.kill)
            guard.start()
            try:
                def wait_for(words):
                    self.assertTrue(any(words in line for line in watcher.stdout), words)
                wait_for("1 passed")
                self.write("s/a.yaml", SWAPPED + "expect: {log: [a, b]}")
                wait_for("0 passed, 1 failed")
                self.write("s/new/b.yaml", TWO)
                wait_for("1 passed, 1 failed")
            finally:
                guard.cancel()
                watcher.kill()

    def test_the_recipe_for_ci_tests_a_project(self):
        recipe = re.search(r"(?s)```yaml file=.github/\S+\n(.*?)```", (ROOT / "docs/testing.md").read_text(encoding="utf-8"))
        job = yaml.safe_load(recipe[1])["jobs"]["test"]
        [command] = [step["run"] for step in job["steps"] if step.get("run", "").startswith("loopsim test")]
        for name in "ab":
            self.write(f"scenarios/{name}.yaml", TWO)
        self.loopsim("test", "scenarios", "--golden", "golden", "--update")
        self.write("scenarios/b.yaml", SWAPPED)
        statuses = [self.loopsim(*command.replace("${{ matrix.shard }}", shard).split()[1:], status=None).returncode
                    for shard in job["strategy"]["matrix"]["shard"]]
        self.assertEqual(statuses, [0, 1])
        self.assertIn("b now runs before a", self.read("junit.xml"))


if __name__ == "__main__":
    unittest.main()
