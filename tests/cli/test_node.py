"""The Node hosts: what their traces show, which races they have, and what they refuse.

The orders themselves are held against real Node in test_recorded.py and in the lessons.
"""

import json
import unittest

from harness import CliTest, needs_javascript


class NodeTest(CliTest):
    def trace_of(self, name, text, host="node"):
        done = self.loopsim("run", self.write(name, text), "--host", host, "--format", "json")
        return json.loads(done.stdout)

    def orders_of(self, name, text, *words, host="node"):
        done = self.loopsim("explore", self.write(name, text), "--host", host, "--format", "json", *words)
        return {" ".join(outcome["log"]) for outcome in json.loads(done.stdout)["outcomes"]}


class Scenarios(NodeTest):
    def test_the_trace_shows_each_phase_and_the_sleep(self):
        def story(host):
            events = self.trace_of("a.yaml", "script: [setTimeout: {delay: 10, do: []}]", host)["events"]
            return " ".join(event["detail"] if event["type"] == "phase" else event["type"]
                            for event in events if event["type"] in ("phase", "wait"))

        until_the_timer = "timers pending idle/prepare poll wait check close timers"
        self.assertEqual(story("node20"), until_the_timer)
        self.assertEqual(story("node18"), until_the_timer + " pending idle/prepare poll check close")

    def test_workers_that_end_at_different_times_take_steps_in_proportion(self):
        agents = "".join(f"  w{n}: {{script: [work: {n + 1}]}}\n" for n in range(3000))
        scenario = self.write("a.yaml", f"agents:\n{agents}script: [on: {{event: exit, do: [log: end]}}]")
        self.assertEqual(self.log_of(scenario, "--host", "node", "--max-steps", "1000000"), ["end"])

    def test_the_exit_status_is_the_outcome_and_not_loopsims_own(self):
        scenario = "script: [promise: [rejected: lost]]"
        self.assertEqual(self.trace_of("a.yaml", scenario, "node14")["outcome"]["exit_status"], 0)
        self.assertEqual(self.trace_of("a.yaml", scenario, "node15")["outcome"]["exit_status"], 1)

    def test_a_zero_timer_races_two_immediates_in_three_ways(self):
        race = "script: [setImmediate: [log: 1, setImmediate: [log: 2]], setTimeout: [log: t]]"
        for host in ["node10", "node18", "node"]:
            self.assertEqual(self.orders_of("a.yaml", race, host=host), {"1 2 t", "1 t 2", "t 1 2"})
        self.assertEqual(self.orders_of("a.yaml", race, "--slack", 0), {"1 2 t"})

    def test_the_millisecond_can_turn_between_two_calls(self):
        timers = "script: [setTimeout: {delay: %d, do: [log: long]}, setTimeout: [log: short]]"
        self.assertEqual(self.orders_of("a.yaml", timers % 2), {"short long", "long short"})
        self.assertEqual(self.orders_of("a.yaml", timers % 10), {"short long"})

    def test_requests_finish_in_any_order_within_the_slack(self):
        requests = "script: [io: [log: a], io: {takes: %d, do: [log: b]}]"
        self.assertEqual(self.orders_of("a.yaml", requests % 0), {"a b", "b a"})
        self.assertEqual(self.orders_of("a.yaml", requests % 10), {"a b"})

    def test_a_listener_is_freed_while_another_event_is_emitted(self):
        """More come and go than may be pending at once."""
        scenario = self.write("a.yaml", """
            host: node
            script:
              - on:
                  event: outer
                  do: [repeat: {times: 2_200_000, do: [on: {event: inner, once: true, do: []}, emit: inner]}]
              - emit: outer
              - log: done""")
        self.assertEqual(self.log_of(scenario, "--max-steps", 0), ["done"])

    def test_ticks_that_never_end_are_a_runaway(self):
        self.write("a.yaml", "functions: {spin: [nextTick: [call: spin]]}\n"
                             "script: [setImmediate: {name: starved, do: []}, call: spin]")
        done = self.loopsim("run", "a.yaml", "--host", "node", "--format", "log", "--max-steps", 10000,
                            status=3)
        self.assertIn("starved", done.stderr)


@needs_javascript
class JavaScript(NodeTest):
    def log(self, snippet):
        return self.log_of(self.write("a.js", snippet), "--host", "node")

    def test_a_snippet_has_the_same_races(self):
        snippet = "setTimeout(() => console.log('t')); setImmediate(() => console.log('i'));"
        self.assertEqual(self.orders_of("a.js", snippet), {"t i", "i t"})
        self.assertEqual(self.orders_of("a.js", "require('fs').stat('.', () => { %s });" % snippet), {"i t"})

    def test_the_trace_names_the_users_functions(self):
        snippet = """setTimeout(function later() {}, 5); setImmediate(function soon() {});
                     require('fs').stat('.', function answered() {});
                     new MessageChannel().port1.close();"""
        ran = [event["name"] for event in self.trace_of("a.js", snippet)["events"] if event["type"] == "task-run"]
        self.assertEqual(ran, ["script", "answered", "soon", "port closed", "port closed", "later"])

    def test_idle_ports_cost_a_poll_no_steps(self):
        code = """const kept = [];
                  (function next() {
                      const { port1, port2 } = new MessageChannel();
                      if (kept.push(port1) === 4000) return console.log('end');
                      port1.once('message', () => setImmediate(next));
                      port2.postMessage(0);
                  })();"""
        self.assertEqual(self.log_of(self.write("a.js", code), "--host", "node", "--max-steps", "8000000"), ["end"])

    def test_files_are_virtual(self):
        real = self.folder / self.write("real.txt", "kept")
        self.assertEqual(self.log(f"""const fs = require('fs');
            console.log(fs.existsSync('real.txt'), fs.existsSync({json.dumps(str(real))}));
            fs.writeFileSync('real.txt', 'changed');
            console.log(fs.readFileSync('real.txt', 'utf8'), fs.readdirSync('.').join());"""),
                         ["false false", "changed main.js,real.txt"])
        self.assertEqual(self.read("real.txt"), "kept")

    def test_each_write_to_standard_output_is_a_line(self):
        self.assertEqual(self.log("process.stdout.write('a\\n', () => console.log('c'));"
                                  "require('fs').writeSync(1, 'b');"), ["a", "b", "c"])

    def test_paths(self):
        self.assertEqual(self.log("""const path = require('path');
            console.log(path.join('a', '..', '..', 'b/'), path.resolve('x', '/y', '../z/'), path.join(''));
            console.log(['/a', 'a', '/a/b/', '/'].map(path.dirname).join());
            console.log(path.basename('/a/b.js', '.js'), path.extname('a.b.c'), path.extname('.a') === '');"""),
                         ["../b/ /z .", "/,.,/a,/", "b .c true"])

    def test_what_is_not_modelled_is_refused_by_name_at_its_line(self):
        for code, host, words in [("require('net')", "node", "'net'"),
                                  ("require('constructor')", "node", "'constructor'"),
                                  ("require('fs').createReadStream('a')", "node", "fs.createReadStream"),
                                  ("require('fs').promises.watch('a')", "node", "fs.promises.watch"),
                                  ("new (require('worker_threads').Worker)('a')", "node", "agents"),
                                  ("process.stdin.on('data', () => {})", "node", "process.stdin"),
                                  ("Buffer.from('YQ==', 'base64')", "node", "base64"),
                                  ("require('timers/promises')", "node14", "node15 and later")]:
            with self.subTest(code=code):
                self.write("a.js", f"try {{\n  {code};\n}} catch (error) {{}}")
                done = self.loopsim("run", "a.js", "--host", host, status=2)
                self.assertIn(words, done.stderr.replace(code, ""))
                self.assertIn("a.js:2:", done.stderr)


if __name__ == "__main__":
    unittest.main()
