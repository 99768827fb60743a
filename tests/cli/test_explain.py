"""`loopsim explain`, and expectations that are checked in every order."""

import re
import shlex
import unittest

from harness import CliTest, needs_javascript
from test_explore import THREE_WAYS, interleaving


def timers(first, second):
    return f"script: [setTimeout: {{delay: {first}, do: [log: a]}}, setTimeout: {{delay: {second}, do: [log: b]}}]"


class Replaying(CliTest):
    def replays(self, text):
        """The log of each `loopsim run` command in the text."""
        return [self.log_of(*shlex.split(words)) for words in re.findall(r"loopsim run (.*)", text)]


class Explain(Replaying):
    def explain(self, text, *words, name="a.yaml", status=0):
        return self.loopsim("explain", self.write(name, text), *words, status=status).stdout

    def test_rules(self):
        for host, script, anchor in [
            ("browser", "log: a, log: b", "ecma262"),
            ("browser", "setTimeout: [log: b], queueMicrotask: [log: a]", "#clean-up-after-running-script"),
            ("browser", "promise: [then: [], then: [log: b]], promise: [then: [log: a]]", "microtask-checkpoint"),
            ("browser", "postMessage: [log: a], postMessage: [log: b]", "html.spec.whatwg.org"),
            ("browser", "setTimeout: {delay: 5, do: [log: a]}, setTimeout: {delay: 1000s, do: [log: b]}", "timer"),
            ("browser", "requestAnimationFrame: [log: a], requestAnimationFrame: [log: b]", "animation-frame"),
            ("browser", "postTask: [log: b], postTask: {priority: user-blocking, do: [log: a]}", "https://"),
            ("browser", "promise: [fetch: 500, then: [log: a, setTimeout: [log: b]]]", "https://"),
            ("node", "promise: [then: [log: b]], nextTick: [log: a]", "nodejs.org/api/process"),
            ("node", "io: [setTimeout: [log: b], setImmediate: [log: a]]", "https://"),
            ("node", "setTimeout: [setTimeout: [log: b], setImmediate: [log: a]]", "https://"),
            ("node", "setImmediate: [log: b], setTimeout: [log: a], work: 5", "https://"),
        ]:
            with self.subTest(script=script):
                text = self.explain(f"script: [{script}]", "a", "b", "--host", host)
                self.assertTrue(text.startswith('Guaranteed by a rule: "a" always comes before "b"'), text)
                self.assertIn(anchor, text)

    def test_the_order_asked_about_may_be_the_wrong_one(self):
        self.assertIn('the other way round: "a" always comes before "b"', self.explain(timers(1, 2), "b", "a"))

    def test_names_and_the_chain_of_causes(self):
        text = self.explain("script:\n  - setTimeout:\n      name: outer\n      do:\n"
                            "        - postMessage: {name: inner, do: []}\n", "outer", "inner")
        self.assertRegex(text, r'(?s)^Guaranteed.*leads to both.*`script`.*`outer`.*line 2.*then to "inner".*`inner`.*line 5')

    def test_timing_has_a_margin_and_a_run_that_spends_it(self):
        for host in ["browser", "chromium", "firefox", "node"]:
            for script in [timers(50, 20), "script: [promise: [fetch: 20, then: [log: b]], setTimeout: {delay: 50, do: [log: a]}]"]:
                with self.subTest(host=host, script=script):
                    text = self.explain(script, "b", "a", "--host", host)
                    # Chromium lets a long timer wait 8 ms more for a short one.
                    has_leeway = host == "chromium" and "fetch" not in script
                    margin = "38" if has_leeway else r"(30|31|30\.\d+)"
                    self.assertRegex(text, f"^Holds only by timing.*margin of {margin} ms")
                    self.assertEqual(self.replays(text), [["a", "b"]])

    def test_a_margin_wider_than_any_search(self):
        self.assertRegex(self.explain(timers("3600s", 0), "b", "a"), r"^Holds only by timing.*3600000 ms")

    def test_a_cause_that_timing_picks_is_no_guarantee(self):
        text = self.explain("script: [promise: [race: [[fetch: 10, then: [log: a]], [sleep: 100]], then: [log: b]]]", "a", "b")
        self.assertTrue(text.startswith("Holds only by timing"), text)

    def test_listeners(self):
        text = self.explain("dom: {outer: {inner: {}}}\nscript:\n"
                            "  - addEventListener: {target: inner, type: ping, name: up, do: [log: b]}\n"
                            "  - addEventListener: {target: outer, type: ping, name: down, capture: true, do: [log: a]}\n"
                            "  - dispatchEvent: {target: inner, type: ping}\n", "a", "b")
        self.assertRegex(text, r"(?s)^Guaranteed.*listener `down` and then the listener `up`.*dom\.spec")

    def test_input_comes_at_no_promised_time(self):
        text = self.explain("host: chromium\ndom: {button: {}}\ninput: [{at: 5, type: click, target: button}]\n"
                            "script: [addEventListener: {target: button, type: click, do: [log: a]},\n"
                            "         setTimeout: {delay: 30, do: [log: b]}]", "a", "b")
        self.assertRegex(text, r"^Holds only by timing.*margin of 25 ms")

    def test_a_free_choice_is_not_called_a_preference(self):
        text = self.explain("functions: {f: [add: {n: 1}, log: 'run ${n}']}\n"
                            "script: [postMessage: [call: f], queueTask: [call: f]]", "run 1", "run 2")
        self.assertTrue(text.startswith("Not proven"), text)
        self.assertNotIn("served before", text)

    def test_a_race_has_a_schedule_for_each_way(self):
        text = self.explain(THREE_WAYS, "2", "timeout")
        self.assertTrue(text.startswith("A race"), text)
        self.assertEqual([log.index("2") < log.index("timeout") for log in self.replays(text)], [True, False])

    def test_a_line_that_may_never_come(self):
        text = self.explain("script: [setTimeout: {name: t, do: [log: a]}, postMessage: [clearTimeout: t, log: b]]", "a", "b")
        self.assertRegex(text, r'(?s)^A race.*"b" comes first, and "a" not at all')

    def test_an_endless_program_has_a_beginning(self):
        text = self.explain("script: [setInterval: {delay: 5, do: [log: b]}, log: a]", "a", "b")
        self.assertTrue(text.startswith('Guaranteed by a rule: "a" always comes before the first "b"'), text)

    def test_a_runaway_that_leaves_no_verdict_is_named(self):
        self.write("a.yaml", "functions: {f: [queueMicrotask: [call: f]]}\nscript: [log: a, setTimeout: [log: b], call: f]")
        done = self.loopsim("explain", "a.yaml", "a", "b", "--max-steps", 9999, status=3)
        self.assertRegex(done.stderr, "starved.*setTimeout 'b'")

    def test_a_node_timer_that_joins_an_older_list_is_not_held_back_by_a_rule(self):
        steps = ("setTimeout: {delay: 5s, do: []}, work: 4500, setTimeout: {delay: 3s, do: [log: a]}, "
                 "setTimeout: {delay: 5s, do: [log: b]}")
        self.assertEqual(self.log_of(self.write("late.yaml", f"script: [{steps}, work: 5100]"), "--host", "node"), ["b", "a"])
        self.assertRegex(self.explain(f"script: [{steps}]", "a", "b", "--host", "node"), "^Holds only by timing")
        self.assertRegex(self.explain(timers("3s", "5s"), "a", "b", "--host", "node"), "^Guaranteed")

    def test_the_rule_given_is_the_one_that_orders_them(self):
        self.assertIn("#run-steps-after-a-timeout", self.explain(timers(0, 0), "a", "b"))
        text = self.explain("page: [{script: defer, takes: 90, do: [log: a]}, {script: defer, do: [log: b]}]", "a", "b",
                            "--host", "chromium")
        self.assertRegex(text, "runs `defer script 'a'` to its end, and then `defer script 'b'`.\\s+Deferred scripts run in")
        text = self.explain("script: [setTimeout: [log: a], postMessage: [log: b]]", "a", "b", "--host", "chromium")
        self.assertIn("is taken from the timer queue while", text)
        for host, listen in [("browser", "addEventListener: {type: error"), ("node", "on: {event: uncaughtException")]:
            text = self.explain(f"script: [{listen}, do: [log: b]}}, setTimeout: [log: a, throw: x]]", "a", "b", "--host", host)
            self.assertRegex(text, "to its end, and then .*\\s+Code runs from top to bottom")

    def test_an_incomplete_search_guarantees_nothing(self):
        text = self.explain(interleaving(6, 5), "a3", "a4", "--max-states", 50, status=3)
        self.assertTrue(text.startswith("No verdict"), text)

    def test_mistakes(self):
        self.write("a.yaml", THREE_WAYS)
        for pair in [("timeot", "1"), ("1", "timeot"), ("timeot", "nothing")]:
            self.assertIn('did you mean "timeout"', self.loopsim("explain", "a.yaml", *pair, status=2).stderr)
        self.loopsim("explain", "a.yaml", "1", "1", status=2)
        self.loopsim("explain", "a.yaml", "1", status=2)

    @needs_javascript
    def test_javascript(self):
        code = ("setTimeout(function late() { console.log('timeout'); });\nsetImmediate(() => console.log('immediate'));\n"
                "Promise.resolve().then(() => console.log('promise'));")
        self.assertRegex(self.explain(code, "promise", "late", name="a.js"), "^Guaranteed")
        self.assertRegex(self.explain(code, "timeout", "immediate", name="a.js"), "^A race")


class Expectations(Replaying):
    def check(self, text, expect, *words, status=0):
        done = self.loopsim("test", self.write("a.yaml", f"{text}\nexpect: {expect}"), *words, status=status)
        return done.stdout + done.stderr

    def test_before(self):
        self.check(interleaving(4, 5), "{before: [[a0, a4], [d2, d3]]}")
        text = self.check(interleaving(4, 5), "{before: [[a0, a4], [a0, b0]]}", status=1)
        self.assertIn('"b0" can be logged before "a0"', text)
        self.assertRegex(text, r"(?m)--schedule \d+\.\d+$")
        self.assertEqual([log[0] for log in self.replays(text)], ["b0"])

    def test_before_needs_both_lines(self):
        self.assertIn('without logging "typo"', self.check(THREE_WAYS, "{before: [[1, typo]]}", status=1))

    def test_one_of(self):
        self.check(THREE_WAYS, "{oneOf: [[1, 2, timeout], [1, timeout, 2], [timeout, 1, 2]]}")
        text = self.check(THREE_WAYS, "{oneOf: [[1, 2, timeout], [timeout, 1, 2], [1, timeout, 2, 3]]}", status=1)
        self.assertEqual(self.replays(text), [["1", "timeout", "2"]])

    def test_an_incomplete_search_proves_nothing_but_can_refute(self):
        self.check(interleaving(8, 5), "{before: [[a0, a1]]}", "--max-states", 2000, status=3)
        text = self.check(interleaving(8, 5), "{before: [[a0, h0]]}", "--max-states", 2000, status=1)
        self.assertEqual([log.index("h0") < log.index("a0") for log in self.replays(text)], [True])
        self.assertRegex(text, r"(?m)--schedule (\d+\.\d+-){0,4}\d+\.\d+$")


if __name__ == "__main__":
    unittest.main()
