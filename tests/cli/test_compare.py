"""loopsim compare"""

import unittest

from harness import CliTest, needs_javascript

TWO_TIMERS = """\
script:
  - setTimeout: [log: first, promise: [then: [log: promise]]]
  - setTimeout: [log: second]
  - log: main
"""


class Compare(CliTest):
    def compare(self, scenario, *words, status, name="a.yaml"):
        return self.loopsim("compare", self.write(name, scenario), *words, status=status)

    def test_marks_where_the_logs_part(self):
        done = self.compare(TWO_TIMERS, "--hosts", "node10,node24,chromium", status=1)
        self.assertEqual(done.stdout, """\
     node10   node24   chromium
1    main     main     main
2    first    first    first
3 ≠  second   promise  promise
4 ≠  promise  second   second

They part at line 3:
  node10: logs "second"
  node24, chromium: logs "promise"
""")

    def test_hosts_that_agree(self):
        done = self.compare(TWO_TIMERS, "--hosts", " Node24 , firefox,", status=0)
        self.assertNotIn("≠", done.stdout)
        self.assertIn("The hosts agree.", done.stdout)

    def test_the_scenario_may_list_the_hosts(self):
        done = self.compare("host: [node10, node]\n" + TWO_TIMERS, status=1)
        self.assertEqual(done.stdout.splitlines()[0].split(), ["node10", "node"])

    def test_the_ending_is_compared_too(self):
        done = self.compare("script: [log: a, throw: boom]", "--hosts", "node,chromium", status=1)
        self.assertIn("node: ends (exit status 1)", done.stdout)
        self.assertIn("chromium: ends (1 uncaught)", done.stdout)

    def test_long_and_unprintable_lines_keep_the_table_whole(self):
        scenario = 'script: [log: "%s", log: "\\e[2J"]' % ("日本語" * 50)
        lines = self.compare(scenario, "--hosts", "node,browser", status=0).stdout.splitlines()
        self.assertLessEqual(len(lines[1]) + sum(map(lines[1].count, "日本語")), 100)
        self.assertNotIn("\x1b", lines[2])

    def test_a_runaway_is_status_3(self):
        done = self.compare("script: [setInterval: []]", "--hosts", "node,browser", "--max-steps", 1000,
                            status=3)
        self.assertIn("(stopped at a limit)", done.stdout)

    def test_bad_hosts_are_refused_before_anything_is_printed(self):
        for scenario, hosts, words in [(TWO_TIMERS, "node", "two hosts"),
                                       (TWO_TIMERS, "node,nodee", "nodee"),
                                       ("script: [nextTick: []]", "node,chromium", "has no `nextTick`")]:
            with self.subTest(hosts=hosts):
                done = self.compare(scenario, "--hosts", hosts, status=2)
                self.assertIn(words, done.stderr)
                self.assertEqual(done.stdout, "")

    @needs_javascript
    def test_javascript(self):
        snippet = "(async () => { await Promise.resolve(); console.log('await'); })();\n" \
                  "Promise.resolve().then(() => console.log('then'));"
        done = self.compare(snippet, "--hosts", "node11,node12", status=1, name="a.js")
        self.assertIn('node11: logs "then"\n  node12: logs "await"', done.stdout)


if __name__ == "__main__":
    unittest.main()
