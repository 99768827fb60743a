"""JavaScript as an input: the commands, the choice of host, determinism, limits and refusals."""

import json
import os
import re
import unittest

from harness import CliTest, needs_javascript

RACE = """\
setTimeout(function timer() { console.log('timeout'); });
setImmediate(() => console.log('immediate'));
"""
MIXED = """\
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
async function* pages() { yield* [1, 2]; }
async function read() { for await (const page of pages()) console.log(page, Date.now() % 1000); }
Promise.all([read(), sleep(1)]).finally(() => console.log(Math.random(), performance.now()));
const end = Date.now() + 3;
while (Date.now() < end);
"""


@needs_javascript
class JavaScriptTest(CliTest):
    def log(self, code, *words, name="a.js"):
        return self.log_of(self.write(name, code), *words)

    def trace(self, code, *words):
        return json.loads(self.loopsim("run", self.write("a.js", code), "--format", "json", *words).stdout)

    def failure(self, code, status, *words):
        done = self.loopsim("run", self.write("a.js", code), "--format", "log", *words, status=status)
        self.assertNotIn("caught", done.stdout)
        return done.stderr


class Commands(JavaScriptTest):
    def test_every_format_shows_the_log(self):
        for name in ["a.js", "a.mjs"]:
            self.write(name, "setTimeout(() => console.log('la' + 'ter'));")
            for form in ["text", "log", "json", "html", "perfetto"]:
                with self.subTest(name=name, format=form):
                    self.assertIn("later", self.loopsim("run", name, "--format", form).stdout)

    def test_the_format_does_not_change_the_run(self):
        for host in ["browser", "node"]:
            events = self.trace(MIXED, "--host", host)["events"]
            self.assertEqual([event["text"] for event in events if event["type"] == "log"],
                             self.log(MIXED, "--host", host))
            jobs = sum(event["type"] == "microtask-run" for event in events)
            summary = self.loopsim("run", "a.js", "--host", host, "--format", "summary").stdout
            self.assertRegex(summary, rf"(?i)microtasks\D*{jobs}\b|\b{jobs} microtasks")

    def test_explore_lists_orders_that_run_replays(self):
        found = json.loads(self.loopsim("explore", self.write("a.js", RACE), "--format", "json").stdout)
        self.assertCountEqual([outcome["log"] for outcome in found["outcomes"]],
                              [["timeout", "immediate"], ["immediate", "timeout"]])
        for outcome in found["outcomes"]:
            self.assertEqual(self.log_of("a.js", "--schedule", outcome["schedule"]), outcome["log"])

    def test_explore_keeps_apart_states_that_differ_only_in_the_heap(self):
        code = """let order = '';
                  setTimeout(() => { order += 't'; });
                  setImmediate(() => { order += 'i'; });
                  setTimeout(() => console.log(order), 100);"""
        found = json.loads(self.loopsim("explore", self.write("a.js", code), "--format", "json").stdout)
        self.assertCountEqual([outcome["log"] for outcome in found["outcomes"]], [["ti"], ["it"]])

    def test_explain(self):
        self.write("a.js", "setTimeout(() => console.log('a'));\nPromise.resolve().then(() => console.log('b'));")
        self.assertIn("microtask", self.loopsim("explain", "a.js", "b", "a").stdout)

    def test_a_golden_survives_a_comment_and_catches_a_change(self):
        code = "setTimeout(() => console.log('a'), 5);\nsetTimeout(() => console.log('b'), 50);\n"
        self.write("cases/a.js", code)
        self.loopsim("test", "cases", "--golden", "golden", "--update")
        self.write("cases/a.js", "// A comment.\n\n" + code)
        self.loopsim("test", "cases", "--golden", "golden")
        self.write("cases/a.js", code.replace("5)", "500)"))
        self.loopsim("test", "cases", "--golden", "golden", status=1)
        self.loopsim("run", "cases/a.js", "-o", "new.json")
        self.loopsim("diff", "golden/a.json", "new.json", status=1)

    def test_the_trace_names_functions_and_frames(self):
        events = self.trace("function inner() { console.log('x'); }\n"
                            "setTimeout(function outer() { inner(); });\n"
                            "Promise.resolve().then(() => console.log('soon'));")["events"]
        named = [(event["type"], event.get("name")) for event in events]
        for wanted in [("task-run", "outer"), ("call", "inner"), ("microtask-run", "then 'soon'")]:
            self.assertIn(wanted, named)

    def test_a_function_with_two_roles_has_the_name_of_each(self):
        events = self.trace("const make = () => () => console.log('x');\n"
                            "setTimeout(make());\nrequestAnimationFrame(make());")["events"]
        frames = [event["name"] for event in events if event["type"] == "call"]
        self.assertEqual(frames[-2:], ["setTimeout 'x'", "requestAnimationFrame 'x'"])


class Inputs(JavaScriptTest):
    def test_nodes_globals_choose_node_and_the_output_says_so(self):
        for code in ["process.nextTick(() => {});", "require('fs');", "setImmediate(() => {});",
                     "import fs from 'node:fs';"]:
            with self.subTest(code=code):
                done = self.loopsim("run", self.write("a.js", code), "--format", "json")
                self.assertEqual(json.loads(done.stdout)["host"], "node")
                self.assertIn("running on node", done.stderr)

    def test_the_words_alone_do_not_choose_node(self):
        for code in ["// process\nconsole.log('require');", "function process() {}\nprocess();",
                     "const queue = { process() {} };\nqueue.process();",
                     "if (typeof setImmediate === 'function') setImmediate(() => {});"]:
            with self.subTest(code=code):
                self.assertEqual(self.trace(code)["host"], "browser")

    def test_top_level_await_makes_a_module(self):
        code = "await new Promise((resolve) => setTimeout(resolve, 5));\nconsole.log(this);"
        for name in ["a.js", "a.mjs"]:
            for host in ["browser", "node"]:
                self.assertEqual(self.log(code, "--host", host, name=name), ["undefined"])

    def test_files_as_they_are_saved(self):
        code = "#!/usr/bin/env node\nconst né = '日本😀';\nconsole.log(né, né.length);\n"
        for saved in [code.encode(), code.replace("\n", "\r\n").encode("utf-8-sig"), code.encode("utf-16")]:
            for host in ["browser", "node"]:
                self.assertEqual(self.log(saved, "--host", host), ["日本😀 4"])

    def test_a_syntax_error_has_its_place(self):
        for host in ["browser", "node"]:
            self.assertIn("a.js:2:10: error: syntax error",
                          self.failure("let a = 1;\nlet b = (;\n", 2, "--host", host))

    def test_inline_code_has_its_place_in_the_scenario(self):
        self.write("a.yaml", "name: x\njs: |\n  let a = 1;\n  new Worker('w.js');\n")
        self.assertIn("a.yaml:4:3: error: Worker is not modelled", self.loopsim("run", "a.yaml", status=2).stderr)

    def test_a_scenario_names_a_file_and_checks_its_log(self):
        self.write("cases/code.mjs", "await null;\nrequestAnimationFrame((time) => console.log(time));")
        self.write("cases/a.yaml", "js: code.mjs\nrender: {at: [30]}\nexpect: {log: ['30']}\n")
        self.loopsim("test", "cases/a.yaml")
        self.write("cases/a.yaml", "js: code.mjs\nrender: {at: [40]}\nexpect: {log: ['30']}\n")
        self.loopsim("test", "cases/a.yaml", status=1)

    def test_yaml_does_not_load_the_engine(self):
        loaded = {**os.environ, "LD_DEBUG": "files"}
        self.assertIn("mozjs", self.loopsim("run", self.write("a.js", ""), env=loaded).stderr)
        self.assertNotIn("mozjs", self.loopsim("run", self.write("a.yaml", "script: []"), env=loaded).stderr)


class Determinism(JavaScriptTest):
    def test_the_machine_does_not_show(self):
        self.write("a.js", "console.log(String(new Date()), new Date(0).getHours(), (1234.5).toLocaleString());\n"
                           "console.log(Math.random(), Math.random(), new Error('x').stack);")
        runs = [self.loopsim("run", "a.js", "--format", "log", env={**os.environ, **settings}).stdout
                for settings in [{}, {"TZ": "Asia/Tokyo", "LC_ALL": "de_DE.UTF-8"}]]
        self.assertEqual(runs[0], runs[1])
        self.assertRegex(runs[0], r"^Wed Jan 01 2025 00:00:00 GMT\+0000 .* 0 1,234.5\n")
        self.assertNotIn("loopsim", runs[0])

    def test_a_busy_loop_ends_and_takes_its_time(self):
        code = """setTimeout(() => console.log(Math.round(performance.now() / 1000)), 5);
                  const end = Date.now() + 60000;
                  while (Date.now() < end);"""
        self.assertEqual(self.log(code), ["60"])


class ComputedNames(JavaScriptTest):
    def test_a_newer_built_in_is_there(self):
        code = """console.log(typeof Promise['with' + 'Resolvers'], 'to' + 'Sorted' in Array.of());
                  console.log(Reflect.has(Object, 'group' + 'By'));"""
        self.assertEqual(self.log(code), ["function true", "true"])

    def test_a_run_is_right_and_a_search_is_refused(self):
        for use, name, logged in [
            ("console.log(w['Da' + 'te'].now() % 1000)", "the clock", "7"),
            ("console.log(new Event('a')['time' + 'Stamp'])", "the clock", "7"),
            ("w['requestAni' + 'mationFrame'](() => console.log(1))", "requestAnimationFrame", "1"),
            ("w['requestId' + 'leCallback'](() => console.log(1))", "requestIdleCallback", "1"),
            ("w['Abort' + 'Signal']['timeout'](1).onabort = () => console.log(1)", "AbortSignal.timeout", "1"),
        ]:
            with self.subTest(use=use):
                self.assertEqual(self.log(f"const w = window;\nsetTimeout(() => {use}, 7);"), [logged])
                message = self.loopsim("explore", "a.js", status=2).stderr
                self.assertRegex(message, rf"a\.js:2:\d+: error: code that reaches {name} by a computed name")

    def test_a_comment_lets_the_search_go_on(self):
        self.write("a.js", "const w = window; // requestAnimationFrame\n"
                           "w['requestAni' + 'mationFrame'](() => console.log('f'));\n"
                           "setTimeout(() => console.log('t'));")
        self.assertIn("2 orders", self.loopsim("explore", "a.js").stdout)


class Frames(JavaScriptTest):
    def test_closures_of_one_function_are_named_for_their_roles(self):
        code = """const say = (name) => () => console.log(name);
                  addEventListener('click', say('a'));
                  addEventListener('message', say('b'));
                  postMessage(0);"""
        calls = [event["name"] for event in self.trace(code)["events"] if event["type"] == "call"]
        self.assertEqual(calls[-1], "message listener log(name)")

    def test_a_script_returns_on_its_last_line(self):
        page = self.loopsim("run", self.write("a.js", "let a = 1;\na += 1;\n"), "--format", "html").stdout
        self.assertEqual(max(json.loads(re.search(r'"lines":(\[[\d,]*\])', page)[1])), 2)


class OnNode(JavaScriptTest):
    def test_the_first_write_hands_a_race_to_the_timer(self):
        self.assertEqual(self.log(RACE + "console.log('end');"), ["end", "timeout", "immediate"])
        self.assertIn("2 orders", self.loopsim("explore", "a.js").stdout)
        self.assertEqual(self.log("console.log('start');" + RACE), ["start", "immediate", "timeout"])

    def test_assert(self):
        code = """const assert = require('assert');
                  const cases = [() => assert(1), () => assert.equal(1, '1'), () => assert.strict.equal(1, '1'),
                                 () => assert.deepStrictEqual({ a: [NaN] }, { a: [NaN] }),
                                 () => assert.deepStrictEqual([1], [1, 2]), () => assert.ok(0)];
                  for (const each of cases) try { each(); console.log('ok'); } catch (e) { console.log(e.code); }"""
        self.assertEqual(self.log(code), ["ok", "ok", "ERR_ASSERTION", "ok", "ERR_ASSERTION", "ERR_ASSERTION"])
        self.assertIn("assert.match", self.failure("require('assert').match('a', /a/);", 2))

    def test_a_module_finds_files_by_url(self):
        code = """import fs from 'fs';
                  import { fileURLToPath } from 'url';
                  fs.writeFileSync(new URL('./a.txt', import.meta.url), 'text');
                  console.log(await fs.promises.readFile('a.txt', 'utf8'), fileURLToPath(import.meta.url));
                  console.log(new URL('.', import.meta.url).href, `${new URL('../tmp/b', import.meta.url)}`);"""
        self.assertEqual(self.log(code, name="a.mjs"), ["text /app/main.mjs", "file:///app/ file:///tmp/b"])
        self.assertRegex(self.failure("process; new URL('https://a.example');", 2), "error: .*https://a.example")


class Console(JavaScriptTest):
    def test_values_are_shown_as_node_shows_them(self):
        shown = {
            "{ a: 1, 'b-c': ['x', null], d: { e: { f: {} , g: [1] } } }":
                "{ a: 1, 'b-c': [ 'x', null ], d: { e: { f: {}, g: [Array] } } }",
            "new Map([[1, new Set(['a'])]])": "Map(1) { 1 => Set(1) { 'a' } }",
            "Promise.resolve(4), new Promise(() => {})": "Promise { 4 } Promise { <pending> }",
            "new (class Point { x = 1 })(), function f() {}, -0, 2n, Symbol('s')":
                "Point { x: 1 } [Function: f] -0 2n Symbol(s)",
            "'%s is %d%%', 'it', 5, 'more'": "it is 5% more",
            "((o) => (o.self = o))({})": "<ref *1> { self: [Circular *1] }",
            "[1, , 3], new Uint8Array(2)": "[ 1, <1 empty item>, 3 ] Uint8Array(2) [ 0, 0 ]",
        }
        self.assertEqual(self.log("".join(f"console.log({code});\n" for code in shown)), list(shown.values()))

    def test_groups_counts_and_lines(self):
        code = "console.group('g'); console.error('a\\nb'); console.groupEnd(); console.count(); console.count();"
        self.assertEqual(self.log(code), ["g", "  a", "  b", "default: 1", "default: 2"])


class Limits(JavaScriptTest):
    def test_a_runaway_stops_at_its_line_whatever_it_catches(self):
        runaways = {
            "for (;;) {}": "steps",
            "(function again() { Promise.resolve().then(again); })();": "steps",
            "(function again() { setTimeout(again); })();": "steps",
            "(function deeper() { deeper(); })();": "stack",
            "addEventListener('x', () => dispatchEvent(new Event('x'))); dispatchEvent(new Event('x'));": "stack",
            "for (const all = []; ; ) all.push(new ArrayBuffer(1e8));": "memory",
        }
        for code, cause in runaways.items():
            with self.subTest(code=code):
                message = self.failure(f"try {{\n{code}\n}} catch {{ console.log('caught'); }}", 3,
                                       "--max-steps", 1_000_000)
                self.assertRegex(message, rf"a\.js:2:\d+: error: .*{cause}")

    def test_a_regular_expression_that_backtracks_is_stopped(self):
        message = self.failure("\n/(a+)+$/.test('a'.repeat(80) + 'b');", 3)
        self.assertRegex(message, r"a\.js:2:\d+: error: stopped because a built-in function ran")

    def test_what_is_not_modelled_is_named(self):
        refused = {
            "new SharedArrayBuffer(8)": "SharedArrayBuffer",
            "Atomics.wait()": "Atomics",
            "import('./other.js')": "import('./other.js')",
            "require('child_process')": "child_process",
            "require('net')": "net",
            "new WebSocket('ws://localhost')": "WebSocket",
            "eval('(async function* () { yield* []; })')": "yield*",
        }
        for code, name in refused.items():
            with self.subTest(code=code):
                message = self.failure(f"try {{\n{code}\n}} catch {{ console.log('caught'); }}", 2)
                self.assertIn("a.js:2:", message)
                self.assertRegex(message, f"error: .*{re.escape(name)}")

    def test_a_script_cannot_reach_the_disk(self):
        secret = self.folder / self.write("secret.txt", "hidden")
        code = f"""const fs = require('fs');
                   fs.readFile({json.dumps(str(secret))}, 'utf8', (error, text) => console.log(text));
                   fs.writeFileSync('made.txt', 'x');"""
        self.assertNotIn("hidden", self.log(code))
        self.assertFalse((self.folder / "made.txt").exists())

    def test_handles_outlive_many_collections(self):
        code = """const kept = { count: 0 };
                  const far = setTimeout(() => console.log('cleared'), 1e9);
                  setTimeout((value) => { clearTimeout(far); console.log(value.count); }, 1e8, kept);
                  (function next() { if (++kept.count < 30000) setTimeout(next, 5, new Array(100)); })();"""
        for host in ["browser", "node"]:
            self.assertEqual(self.log(code, "--host", host), ["30000"])


if __name__ == "__main__":
    unittest.main()
