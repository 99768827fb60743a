"""Failures as outcomes, open durations, and what `test` and `explore` say of them."""

import json
import os
import re
import shlex
import unittest

from harness import CliTest, needs_javascript

TYPEAHEAD = """const fixed = false;
let shown = '', latest = 0;
async function search(query) {
  const mine = ++latest;
  await fetch(`/search?q=${query}`);
  if (!fixed || mine === latest) console.log(shown = query);
}
const first = search('a');
setTimeout(async () => {
  await Promise.all([first, search('ab')]);
  if (shown !== 'ab') throw new Error(`shows ${shown}`);
}, 100);
"""
MANY_REQUESTS = "Promise.all([1, 2, 3, 4, 5, 6, 7].map((id) => fetch(`/${id}`).then(() => console.log(id))));"


def fixed(code):
    return code.replace("fixed = false", "fixed = true")


class Races(CliTest):
    def orders(self, name, text, *words, status=0):
        return json.loads(self.loopsim("explore", self.write(name, text), "--format", "json", *words, status=status).stdout)

    def logs(self, name, text, *words):
        return sorted(order["log"] for order in self.orders(name, text, *words)["outcomes"])

    def report(self, name, text, *words, status=0):
        return self.loopsim("test", self.write(name, text), *words, status=status).stdout

    def replay(self, text, *words):
        return self.loopsim("run", *shlex.split(re.search(r"loopsim run (.*)", text)[1]), "--format", "log", *words)


class Ranges(Races):
    RACE = "script: [promise: [fetch: %s, then: [log: a]], setTimeout: {delay: 50, do: [log: b]}]"

    def test_a_range_is_open_and_a_plain_run_takes_its_shortest(self):
        for host in ["browser", "chromium", "firefox", "node10", "node"]:
            with self.subTest(host=host):
                self.assertEqual(self.logs("a.yaml", self.RACE % "10..200", "--host", host), [["a", "b"], ["b", "a"]])
                self.assertEqual(self.log_of("a.yaml", "--host", host), ["a", "b"])
                self.assertEqual(self.logs("a.yaml", self.RACE % "10..40", "--host", host), [["a", "b"]])
                self.assertEqual(self.logs("a.yaml", self.RACE % "70 ms .. 2s", "--host", host), [["b", "a"]])

    def test_the_width_of_a_range_costs_nothing(self):
        states = {self.orders("a.yaml", self.RACE % span)["states"] for span in ["10..100", "10..10s", "10..3600s"]}
        self.assertEqual(len(states), 1)

    def test_slack_is_a_key_that_the_flag_overrides(self):
        text = "slack: 40\n" + self.RACE % "20"
        self.assertEqual(len(self.logs("a.yaml", text)), 2)
        self.assertEqual(len(self.logs("a.yaml", text, "--slack", 4)), 1)
        self.assertEqual(self.replay(self.loopsim("explore", "a.yaml").stdout).stdout, "b\na\n")

    def test_mistakes_are_named(self):
        for text, message in [(self.RACE % "200..10", "ends before it starts"), (self.RACE % "10..", "not a range"),
                              (self.RACE % "1...5", "not a range"), (self.RACE % "0.5..2", "fraction"),
                              (self.RACE % "1..100000s", "24 hours"), ("until: 1..2\nscript: []", "not a range"),
                              ("slack: 3s\nscript: []", "past its limit")]:
            with self.subTest(text=text):
                self.assertRegex(self.loopsim("run", self.write("a.yaml", text), status=2).stderr, f"a.yaml:1:.*{message}")
        self.assertIn("ends before", self.loopsim("run", self.write("b.yaml", "script: []"), "--request-time", "9..1", status=2).stderr)

    def test_a_throw_step_is_an_outcome_that_expect_can_assert(self):
        text = "script: [promise: [fetch: 1..99, then: [set: {n: 1}]], setTimeout: {delay: 50, do: [if: {test: n == 0, do: [throw: early]}]}]\n"
        found = self.orders("a.yaml", text)
        self.assertEqual((found["count"], found["failing"]), ("2", "1"))
        self.assertEqual(found["outcomes"][0]["failures"], [{"kind": "exception", "message": "Uncaught early", "line": 1}])
        self.report("a.yaml", text)
        self.report("a.yaml", text + "expect: {failures: [early], oneOf: [[]]}")
        self.assertIn("Uncaught early", self.report("a.yaml", text + "expect: {failures: []}", status=1))
        self.assertIn('no order fails with "late"', self.report("a.yaml", text + "expect: {failures: [early, late]}", status=1))

    def test_find_takes_a_scenario_too(self):
        self.write("a.yaml", self.RACE % "10..200")
        self.assertEqual(self.replay(self.loopsim("explore", "a.yaml", "--find", "-", input="b\na\n").stdout).stdout, "b\na\n")


@needs_javascript
class Failures(Races):
    KINDS = [("a.js", "\nnull.x;", "exception"), ("a.js", "\nsetTimeout(() => { throw 'text'; });", "exception"),
             ("a.js", "\nPromise.reject(7);", "rejection"), ("a.js", "\nconsole.assert(1 === 2, 'no');", "assertion"),
             ("a.cjs", "\nrequire('assert').equal(1, 2);", "exception"), ("a.cjs", "\nprocess.exit(3);", "exit-status"),
             ("a.cjs", "\nprocess.exitCode = 3;", "exit-status"),
             ("a.mjs", "await 0;\nawait new Promise(() => {});\nawait 0;", "unsettled-await"),
             ("a.mjs", "import 'node:fs';\nawait new Promise(() => {});", "unsettled-await")]

    def test_each_kind_fails_a_test_and_has_its_line(self):
        for name, code, kind in self.KINDS:
            with self.subTest(code=code):
                self.assertRegex(self.report(name, code, status=1), f"(?s){name}:2:.*usual order")
                self.assertEqual([(each["kind"], each["line"]) for each in self.orders(name, code)["outcomes"][0]["failures"]], [(kind, 2)])

    def test_what_the_program_handles_is_no_failure(self):
        for code in ["addEventListener('error', (event) => event.preventDefault()); null.x;",
                     "addEventListener('unhandledrejection', (event) => event.preventDefault()); Promise.reject(1);",
                     "process.on('uncaughtException', () => {}); null.x;", "process.on('unhandledRejection', () => {}); Promise.reject(1);",
                     "process.exitCode = 1; process.exit(0);"]:
            with self.subTest(code=code):
                self.assertIn("complete", self.report("a.js", code))

    def test_every_command_reports_an_uncaught_error(self):
        self.write("a.js", "console.log('a'); console.log('b');\nconsol.log(1);")
        commands = [["run", "a.js", "--format", each] for each in ["text", "log", "json", "summary", "html", "perfetto"]]
        for words in [*commands, ["compare", "a.js", "--hosts", "browser,chromium"], ["explain", "a.js", "a", "b"]]:
            with self.subTest(words=words):
                self.assertIn("a.js:2:1: error: Uncaught ReferenceError: consol", self.loopsim(*words).stderr)

    def test_an_errors_text_stays_text(self):
        self.write("a.js", r"fetch('/\x1b[2J').then(() => { throw new Error('\x1b[31m\n::error::x <b>'); });")
        for words, status in [(["run", "a.js", "--format", "log"], 0), (["explore", "a.js"], 0), (["test", "a.js", "--github"], 1)]:
            done = self.loopsim(*words, status=status)
            self.assertNotRegex(done.stdout + done.stderr, r"\x1b|(?m:^\s*::error::x)")

    def test_the_race_is_told_and_replayed_and_its_fix_is_complete(self):
        for host in ["browser", "chromium", "firefox", "node"]:
            with self.subTest(host=host):
                self.write("race.js", TYPEAHEAD)
                text = self.report("a.yaml", f"host: {host}\njs: race.js", "--github", status=1)
                self.assertRegex(text, r"(?s)race.js:11:.*q=a takes 11\d ms.*at 110 ms  `fetch /search\?q=ab` overtakes `fetch /search\?q=a`")
                self.assertIn("::error file=race.js,line=11", text)
                replayed = self.replay(text)
                self.assertEqual(replayed.stdout, "ab\na\n")
                self.assertIn("Error: shows a", replayed.stderr)
                self.write("race.js", fixed(TYPEAHEAD))
                self.assertRegex(self.loopsim("test", "a.yaml").stdout, "^ok a.yaml, complete: .*requests of 1..2000 ms")

    def test_failing_orders_are_listed_first(self):
        text = self.loopsim("explore", self.write("a.js", TYPEAHEAD)).stdout
        self.assertRegex(text, r"(?s)1 order fails.*1\. ab → a\n +fails: Uncaught \(in promise\) Error: shows a \(line 11\).*2\. a → ab")

    def test_expect_names_a_failure(self):
        self.write("race.js", TYPEAHEAD)
        self.report("a.yaml", "js: race.js\nexpect: {failures: [shows a]}")
        self.report("a.yaml", "js: race.js\nexpect: {failures: [shows b]}", status=1)

    def test_no_golden_is_written_after_a_failure_or_a_limit(self):
        endless = "let done; fetch('/a').then(() => { done = true; }); setTimeout(() => { while (!done); }, 50);"
        for code, status in [(TYPEAHEAD, 1), ("null.x", 1), (endless, 3)]:
            self.report("a.js", code, "--golden", "golden", "--update", "--max-steps", 99999, status=status)
            self.assertFalse((self.folder / "golden").exists())


@needs_javascript
class OpenTimes(Races):
    def test_keys_and_flags_change_the_ranges(self):
        self.write("race.js", TYPEAHEAD)
        self.report("a.yaml", "js: race.js\nrequestTime: 1..50")
        text = self.report("a.yaml", "js: race.js\nrequestTime: 1..50", "--request-time", "90..220", status=1)
        self.assertEqual(self.replay(text).stdout, "ab\na\n")
        code = "require('fs').stat('.', () => console.log('a')); setTimeout(() => console.log('b'), 150);"
        self.assertEqual(len(self.logs("a.js", code)), 1)
        self.assertEqual(len(self.logs("a.js", code, "--file-time", "0..200")), 2)

    def test_a_seeded_run_of_thousands_of_requests_ends(self):
        self.write("a.js", "let n = 0; for (let i = 0; i < 5000; i++) fetch('/').then(() => ++n === 5000 && console.log('all'));")
        for host in ["browser", "node"]:
            self.assertEqual(self.log_of("a.js", "--seed", 1, "--host", host), ["all"])

    def test_a_given_delay_stays_given(self):
        self.assertEqual(self.logs("a.js", "fetch('/?delay=20').then(() => console.log('a')); setTimeout(() => console.log('b'), 50);"), [["a", "b"]])

    def test_the_other_requests_are_open_too(self):
        late = "setTimeout(() => console.log('b'), 50);"
        for code in ["const x = new XMLHttpRequest(); x.open('GET', '/'); x.onload = () => console.log('a'); x.send();",
                     "const r = new FileReader(); r.onload = () => console.log('a'); r.readAsText(new Blob(['x']));"]:
            self.assertEqual(self.logs("a.js", code + late), [["a", "b"], ["b", "a"]])
        code = "const x = new XMLHttpRequest(); x.open('GET', '/'); x.timeout = 500; x.onload = x.ontimeout = (e) => console.log(e.type); x.send();"
        self.assertEqual(self.logs("a.js", code), [["load"], ["timeout"]])

    def test_a_rename_hides_a_write_from_readers(self):
        code = ("const fs = require('fs'); fs.writeFileSync('f', 'old');\n"
                "fs.writeFile(NAME, 'new', () => fs.rename(NAME, 'f', () => {}));\n"
                "setTimeout(() => console.log(`[${fs.readFileSync('f')}]`), 5);")
        for host in ["node20", "node"]:
            self.assertEqual(self.logs("a.js", code.replace("NAME", "'f'"), "--host", host), [["[]"], ["[new]"], ["[old]"]])
            self.assertEqual(self.logs("a.js", code.replace("NAME", "'g'"), "--host", host), [["[new]"], ["[old]"]])

    def test_draws_reach_both_ends_and_are_never_complete(self):
        for test in ["=== 0", ">= 1 - 2 ** -53"]:
            self.assertIn("Math.random() gives", self.report("a.js", f"if (Math.random() {test}) throw new Error();", status=1))
        self.assertRegex(self.report("a.js", "Math.random()", "--max-states", 5000), "^ok a.js, bounded")
        self.assertIn("Math.random", self.orders("a.js", "Math.random()", "--max-states", 5000, status=3)["reason"])
        self.assertRegex(self.report("a.yaml", "js: Math.random()\nrandom: fixed"), "complete: .*Math.random fixed")
        self.write("a.js", "Math.random(); console.log('a'); console.log('b');")
        self.assertRegex(self.loopsim("explain", "a.js", "a", "b", "--max-states", 5000, status=3).stdout, "^No verdict")
        self.assertRegex(self.loopsim("explain", "a.js", "a", "b", "--random", "fixed").stdout, "^Guaranteed.*Math.random fixed")

    def test_two_draws_are_never_the_same(self):
        self.report("a.js", "if (new Set([0, 0, 0].map(() => Math.random().toString(36).slice(2, 9))).size < 3) throw new Error();",
                    "--max-states", 50000)

    def test_to_abort_the_old_request_mends_the_race_even_while_its_body_is_read(self):
        code = ("let controller, shown;\nasync function search(query) {\n  controller?.abort();\n  controller = new AbortController();\n"
                "  const reply = await fetch(`/?body=${query}`, { signal: controller.signal });\n  shown = await reply.text();\n}\n"
                "const first = search('a').catch(() => {});\n"
                "setTimeout(() => Promise.all([first, search('ab')]).then(() => console.assert(shown === 'ab')), 100);")
        for host in ["browser", "chromium", "node"]:
            self.assertIn("complete", self.report("a.js", code, "--host", host))

    def test_a_reading_of_the_clock_may_be_late(self):
        code = "const start = Date.now();\nsetTimeout(() => { if (Date.now() - start >= %d) { console.log('b'); throw 1; } console.log('a'); console.log('b'); }, 98);"
        self.assertIn("passes before the clock is read", self.report("a.js", code % 100, status=1))
        self.assertRegex(self.loopsim("explain", "a.js", "a", "b").stdout, "^Holds only by timing.*margin of 2 ms")
        self.assertRegex(self.report("a.js", code % 110), "complete: every order with 4 ms of slack\n")

    def test_explain_names_a_paint(self):
        self.write("a.js", "document.body.textContent = 'Loading'; console.log('set'); setTimeout(() => console.log('done'));")
        for host in ["browser", "chromium"]:
            self.assertRegex(self.loopsim("explain", "a.js", "paint", "done", "--host", host).stdout, "^A race")
            self.assertRegex(self.loopsim("explain", "a.js", "set", "paint", "--host", host).stdout, "^Guaranteed")

    def test_a_guarantee_needs_more_than_a_failure_to_refute_it(self):
        nested = "setTimeout: {delay: 10, do: [%s]}"
        self.write("a.yaml", f"script: [{nested % (nested % (nested % 'log: main'))}]\nagents: {{w: {{script: [log: worker]}}}}")
        self.assertRegex(self.loopsim("explain", "a.yaml", "worker", "main").stdout, "^Holds only by timing")
        self.write("a.yaml", "script: [promise: [race: [[fetch: 10, then: [log: a]], [sleep: 5s]], then: [log: b]]]")
        self.assertRegex(self.loopsim("explain", "a.yaml", "a", "b").stdout, "^Not proven")
        self.write("a.js", "let hit; fetch('/?delay=5').then(() => { hit = true; });\n"
                           "setTimeout(() => { if (!hit) console.log('b'); console.log('a'); console.log('b'); }, 3000);")
        self.assertRegex(self.loopsim("explain", "a.js", "a", "b").stdout, "^Not proven")


@needs_javascript
class Bounds(Races):
    def test_a_search_that_cannot_finish_passes_as_bounded_unless_expect_needs_more(self):
        text = self.report("many.js", MANY_REQUESTS, "--max-states", 20000, "--junit", "out.xml")
        self.assertRegex(text, r"(?s)^ok many.js, bounded: no failure in [\d,]+ runs.*1 passed \(1 bounded")
        self.assertNotIn("complete", text)
        self.assertIn("<system-out>bounded", self.read("out.xml"))
        self.report("a.yaml", "js: many.js\nexpect: {oneOf: [[]]}", "--max-states", 20000, status=1)
        self.write("many.js", "console.log('a'); console.log('b');" + MANY_REQUESTS)
        self.report("a.yaml", "js: many.js\nexpect: {before: [[a, b]]}", "--max-states", 20000, status=3)

    def test_the_report_is_the_same_on_any_number_of_cores(self):
        self.write("a.js", MANY_REQUESTS.replace("console.log(id)", "(seen += id)")[:-1] +
                   ".then(() => console.assert(!seen.startsWith('3254')));\nvar seen = '';")
        reports = {self.loopsim("test", "a.js", "-j", jobs, "--max-states", 100000, status=None).stdout for jobs in [1, 2, 5]}
        self.assertEqual(len(reports), 1)
        one_core = {"preexec_fn": lambda: os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])}
        self.write("a.js", MANY_REQUESTS)
        listings = {self.loopsim("explore", "a.js", "--format", "json", "--max-states", 30000, status=3, **each).stdout for each in [{}, one_core]}
        self.assertEqual(len(listings), 1)


@needs_javascript
class Find(Races):
    def find(self, code, log, *words, status=0):
        return self.loopsim("explore", self.write("a.js", code), "--find", self.write("real.log", log), *words, status=status).stdout

    def test_one_order_of_thousands(self):
        log = "\n".join("6247153") + "\n"
        self.assertEqual(self.replay(self.find(MANY_REQUESTS, log)).stdout, log)

    def test_an_order_that_draws_decide(self):
        log = "\n".join("52413") + "\n"
        code = "for (const id of [1, 2, 3, 4, 5]) setTimeout(() => console.log(id), Math.random() * 100);"
        self.assertEqual(self.replay(self.find(code, log)).stdout, log)

    def test_output_as_it_is_really_saved(self):
        crash = "\ufeff\x1b[33mab\x1b[39m\r\na  \r\n\r\n/app/a.js:11\r\n    ^\r\n\r\nError: shows a\r\n    at Timeout._onTimeout\r\n"
        self.assertEqual(self.replay(self.find(TYPEAHEAD, crash)).stdout, "ab\na\n")

    def test_the_first_line_that_no_order_prints(self):
        self.assertRegex(self.find(fixed(TYPEAHEAD), "ab\n\na\n", status=1), r'(?s)^No legal order.*line 3 of real.log there: "a".*the end of the run')
        self.assertRegex(self.find(TYPEAHEAD, "a\n", status=1), r'(?s)ends where real.log does.*"ab"')
        self.assertEqual(json.loads(self.find(TYPEAHEAD, "b", "--format", "json", status=1)),
                         {"found": False, "complete": True, "line": 1, "alternatives": ["a", "ab"]})
        self.assertIn("No order that was tried", self.find("console.log(Math.random() > 2)", "true", "--max-states", 5000, status=3))


if __name__ == "__main__":
    unittest.main()
