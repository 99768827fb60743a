"""`loopsim run`: flags, files, and runs that never end."""

import json
import os
import resource
import stat
import unittest

from harness import CliTest

CLASSIC = """script:
  - log: start
  - setTimeout: [log: timeout]
  - promise: [then: [log: 承诺]]
"""
ORDER = ["start", "承诺", "timeout"]

ENDLESS_MICROTASKS = """functions:
  again: [log: again, queueMicrotask: {name: spinner, do: [call: again]}]
script:
  - setTimeout: {name: victim, do: [log: never]}
  - call: again
"""


class Flags(CliTest):
    def setUp(self):
        super().setUp()
        self.write("a.yaml", CLASSIC)

    def test_standard_input(self):
        done = self.loopsim("run", "-", "--format", "LOG", input=CLASSIC)
        self.assertEqual(done.stdout.splitlines(), ORDER)

    def test_the_format_follows_the_output_name(self):
        self.loopsim("run", "a.yaml", "-o", "out.JSON")
        self.assertEqual(json.loads(self.read("out.JSON"))["host"], "browser")

    def test_a_number_is_written_as_in_a_scenario(self):
        endless = self.write("b.yaml", ENDLESS_MICROTASKS)
        self.assertIn("after 1000 steps", self.loopsim("run", endless, "--max-steps", "1_000", status=3).stderr)
        self.assertIn("below 2^64", self.loopsim("run", endless, "--seed", 2**64, status=2).stderr)

    def test_help_takes_a_command(self):
        self.assertEqual(self.loopsim("help", "run").stdout, self.loopsim("run", "--help").stdout)
        self.assertIn("`run`?", self.loopsim("help", "rnu", status=2).stderr)

    def test_mistakes_name_the_likely_mend(self):
        for words, expected in [
                (["rnu", "a.yaml"], "`run`"), (["a.yaml"], "loopsim run a.yaml"), (["run"], "FILE"),
                (["run", "a.yaml", "--hots", "node"], "`--host`"),
                (["run", "a.yaml", "--host", "chrome"], "`chromium`"),
                (["run", "a.yaml", "--format", "jsno"], "`json`"),
                (["run", "a.yaml", "--max-steps", "-1"], "whole number"),
                (["run", "a.yaml", "--seed", "1", "--schedule", "default"], "one of them"),
                (["run", "a.yaml", "--schedule", "900.1"], "does not fit"),
                (["run", "missing.yaml"], "missing.yaml: error: cannot read"),
                (["run", "."], "Is a directory")]:
            with self.subTest(words):
                self.assertIn(expected, self.loopsim(*words, status=2).stderr)


class Files(CliTest):
    def setUp(self):
        super().setUp()
        self.write("a.yaml", CLASSIC)
        self.write("out.json", "precious")

    def test_a_failed_run_leaves_the_old_file(self):
        self.write("bad.yaml", "script: [log: a, promise: [of: p], promise: [name: p]]")
        self.loopsim("run", "bad.yaml", "-o", "out.json", status=2)
        self.assertEqual(self.read("out.json"), "precious")
        self.assertEqual(sorted(os.listdir(self.folder)), ["a.yaml", "bad.yaml", "out.json"])

    def test_a_failed_write_leaves_the_old_file(self):
        done = self.loopsim("run", "a.yaml", "-o", "out.json", status=2,
                            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)))
        self.assertIn("cannot write out.json", done.stderr)
        self.assertEqual(self.read("out.json"), "precious")

    def test_replacing_keeps_links_and_permissions(self):
        (self.folder / "out.json").chmod(0o600)
        (self.folder / "link.json").symlink_to("out.json")
        self.loopsim("run", "a.yaml", "-o", "link.json")
        self.assertEqual(json.loads(self.read("out.json"))["version"], 1)
        self.assertEqual(stat.S_IMODE((self.folder / "out.json").stat().st_mode), 0o600)

    def test_standard_output_by_name_is_appended_to(self):
        with open(self.folder / self.write("all.log", "earlier\n"), "ab") as log:
            self.loopsim("run", "a.yaml", "--format", "log", "-o", "/dev/stdout", stdout=log)
        self.assertEqual(self.read("all.log").splitlines(), ["earlier", *self.log_of("a.yaml")])

    def test_the_input_is_never_the_output(self):
        for command in ["run", "export"]:
            self.loopsim(command, "a.yaml", "-o", "./a.yaml", status=2)
            with open(self.folder / "a.yaml", "rb") as source:
                self.loopsim(command, "-", "-o", "a.yaml", stdin=source, status=2)
            self.assertEqual(self.read("a.yaml"), CLASSIC)

    def test_a_full_disk(self):
        self.assertIn("No space left", self.loopsim("run", "a.yaml", "-o", "/dev/full", status=2).stderr)

    def test_a_closed_pipe(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        self.assertIn("Broken pipe", self.loopsim("run", "a.yaml", stdout=writer, status=2).stderr)


class Runaways(CliTest):
    def test_endless_microtasks_name_what_they_starve(self):
        self.write("a.yaml", ENDLESS_MICROTASKS)
        for host in ["browser", "node"]:
            done = self.loopsim("run", "a.yaml", "--host", host, status=3)
            self.assertRegex(done.stderr, "keeps repeating: .*spinner")
            self.assertRegex(done.stderr, "starved.*victim")
            self.assertNotIn("`until`", done.stderr)
            self.assertLess(len(done.stdout.splitlines()), 120)

    def test_a_runaway_of_adoptions_still_has_a_place(self):
        self.write("a.yaml", "script: [call: f]\nfunctions: {f: [promise: [then: [call: f, return: []]]]}")
        done = self.loopsim("run", "a.yaml", "--max-steps", 10_000, "--format", "summary", status=3)
        self.assertRegex(done.stderr, r"^a\.yaml:2:\d+: error: stopped")

    def test_the_trace_of_a_runaway_is_whole_and_small(self):
        self.loopsim("run", self.write("a.yaml", ENDLESS_MICROTASKS), "-o", "out.json", status=3)
        trace = json.loads(self.read("out.json"))
        self.assertEqual(trace["outcome"]["ending"], "limit")
        self.assertLessEqual(len(trace["events"]), 10_000)

    def test_an_endless_interval_suggests_until_and_until_mends_it(self):
        interval = "script: [setInterval: {name: poll, delay: 10, do: [log: tick]}]\n"
        done = self.loopsim("run", self.write("a.yaml", interval), "--format", "log", status=3)
        self.assertIn("keeps repeating: poll", done.stderr)
        self.assertIn("`until`", done.stderr)
        self.assertEqual(self.log_of(self.write("a.yaml", interval + "until: 30")), ["tick"] * 3)

    def test_endless_recursion(self):
        self.write("a.yaml", "functions: {ping: [call: pong], pong: [call: ping]}\nscript: [call: ping]")
        done = self.loopsim("run", "a.yaml", status=3)
        self.assertIn("call stack", done.stderr)
        self.assertIn("keeps repeating: ping, pong", done.stderr)

    def test_a_long_run_that_ends_loses_no_line(self):
        self.write("a.yaml", "script: [repeat: {times: 30000, do: [add: {n: 1}, log: '${n}']}]")
        self.assertEqual(self.log_of("a.yaml"), [str(n) for n in range(1, 30001)])

    def test_a_bound_of_the_users_own_shows_all_up_to_it(self):
        done = self.loopsim("run", self.write("a.yaml", ENDLESS_MICROTASKS), "--format", "log",
                            "--max-steps", 200_000, status=3)
        self.assertGreater(len(done.stdout.splitlines()), 20_000)

    def test_a_day_of_waiting_takes_a_few_steps(self):
        self.write("a.yaml", "script: [setTimeout: {delay: 86400s, do: [log: tomorrow]}]")
        for host in ["browser", "browser-2023", "chromium", "firefox", "node"]:
            self.assertEqual(self.log_of("a.yaml", "--host", host, "--max-steps", 500), ["tomorrow"])


if __name__ == "__main__":
    unittest.main()
