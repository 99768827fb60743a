"""Holds loopsim against the orders that real engines printed (tests/recorded)."""

import json
import re
import unittest

from harness import ROOT, CliTest, needs_javascript

RECORDED = ROOT / "tests" / "recorded"


def recordings(folder, hosts):
    """Yields (program, host, [(runs, log, exit status)])."""
    found = False
    for program in sorted((RECORDED / folder).rglob("*")):
        if program.suffix not in (".yaml", ".js", ".mjs"):
            continue
        for host, record in json.loads(program.with_suffix(".observed.json").read_text()).items():
            if re.match(hosts, host):
                found = True
                yield program, host, [split(order) for order in record["orders"]]
    assert found


def split(order):
    ending = re.fullmatch(r"<exit (\d+)>", order["log"][-1]) if order["log"] else None
    return order["runs"], order["log"][:-1] if ending else order["log"], int(ending[1]) if ending else 0


class Recorded(CliTest):
    def check_run(self, folder, hosts, stand_in=None):
        for program, host, orders in recordings(folder, hosts):
            if program.name.startswith("race-"):
                continue
            with self.subTest(program=program.name, host=host):
                done = self.loopsim("run", program, "--host", stand_in or host, "--format", "json")
                trace = json.loads(done.stdout)
                log = [event.get("text", "") for event in trace["events"] if event["type"] == "log"]
                self.assertIn((log, trace["outcome"].get("exit_status", 0)),
                              [(lines, status) for _, lines, status in orders])

    def check_explore(self, hosts, stand_in=None, folder="yaml"):
        for program, host, orders in recordings(folder, hosts):
            with self.subTest(program=program.name, host=host):
                done = self.loopsim("explore", program, "--host", stand_in or host, "--format", "json")
                found = [outcome["log"] for outcome in json.loads(done.stdout)["outcomes"]]
                for _, log, _ in orders:
                    self.assertIn(log, found)
                if not program.name.startswith("race-"):
                    self.assertEqual(len(found), 1)

    def test_scenarios_run_in_a_recorded_order(self):
        self.check_run("yaml", "")

    def test_the_standard_allows_what_chromium_does(self):
        self.check_run("yaml", "chromium", stand_in="browser")

    def test_exploring_finds_every_recorded_order(self):
        self.check_explore("")

    def test_exploring_the_standard_finds_what_both_browsers_do(self):
        self.check_explore("chromium|firefox", stand_in="browser")

    @needs_javascript
    def test_javascript_runs_in_a_recorded_order(self):
        self.check_run("js", "")

    @needs_javascript
    def test_exploring_finds_what_racing_file_operations_do(self):
        self.check_explore("", folder="js/node-files")


if __name__ == "__main__":
    unittest.main()
