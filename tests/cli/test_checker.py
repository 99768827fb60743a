"""`loopsim check`: nothing unknown is ignored, and each error has its place and its mend."""

import unittest

from diagnostics import ErrorTest
from harness import needs_javascript


class Words(ErrorTest):
    def test_a_typo_gets_the_nearest_word(self):
        self.assert_errors([
            ("script: [setTimeuot: []]", "1:10", "unknown step `setTimeuot`", "`setTimeout`?"),
            ("script: [setTimeout: {dealy: 1, do: []}]", "1:23", "unknown key", "`delay`?"),
            ("scrpit: []", "1:1", "at the top level", "`script`?"),
            ("expect: {lgo: []}", "1:10", "`log`?"),
            ("host: chromum", "1:7", "`chromium`?"),
            ("functions: {first: []}\nscript: [call: frist]", "2:16", "function", "`first`?"),
            ("dom: {outer: {}}\nscript: [mutate: outre]", "2:18", "element", "`outer`?"),
            ("script: [promise: [name: ready], promise: [of: raedy]]", "1:48", "`ready`?"),
            ("script: [promise: [thn: []]]", "1:20", "`then`?"),
            ("script: [set: {count: 1}, log: '${cuont}']", "1:32", "variable", "`count`?"),
            ("script: [setTimeout: {name: timer, do: []}, clearTimeout: tiemr]", "1:59", "`timer`?"),
        ])

    def test_a_name_that_is_never_bound_is_no_error(self):
        scenario = self.write("s.yaml", "script: [clearTimeout: never, log: '${unset}']")
        self.assertEqual(self.log_of(scenario), ["0"])

    def test_a_step_of_another_host_names_the_hosts_that_have_it(self):
        self.assert_errors([
            ("script: [nextTick: []]", "1:10", "browser has no `nextTick`", "node10 to node26"),
            ("host: node\nscript: [requestAnimationFrame: []]", "2:10", "chromium and firefox"),
            ("host: node\ndom: {}", "2:1", "has no `dom`"),
            ("host: [node10, node]\nscript: [postMessage: []]", "2:10", "node11 to node26"),
        ])
        self.assert_errors([("host: node\nscript: [nextTick: []]", "2:10", "firefox has no")],
                           "--host", "firefox")

    def test_steps_in_the_wrong_place(self):
        self.assert_errors([
            ("script: [await]", "1:10", "not directly inside an `async`"),
            ("script: [async: [setTimeout: [await]]]", "1:31", "not directly inside an `async`"),
            ("script: [resolve]", "1:10", "not inside a `new`"),
            ("script: [promise: [name: p], resolve: p]", "1:39", "cannot be settled"),
            ("script: [then: []]", "1:10", "part of a promise chain"),
            ("script: [promise: [log: a]]", "1:20", "is a step"),
            ("script: [promise: [then: [], sleep: 1]]", "1:30", "must come first"),
            ("script: [stopPropagation]", "1:10", "`addEventListener`"),
            ("log: a", "1:1", "under `script`"),
        ])

    def test_values(self):
        self.assert_errors([
            ("script: [work: 5 min]", "1:16", "not a time"),
            ("script: [work: -1]", "1:16", "negative"),
            ("script: [repeat: {times: 1.5, do: []}]", "1:26", "not a whole number"),
            ("script: [repeat: {times: -1, do: []}]", "1:26", "negative"),
            ("script: [repeat: {do: []}]", "1:10", "needs `times`"),
            ("script: [set: {n: 9007199254740992}]", "1:19", "past the limit"),
            ("script: [set: {a-b: 1}]", "1:16", "cannot name a variable"),
            ("script: [if: {test: n = 1, do: []}]", "1:21", "not a comparison"),
            ("script: [try: {do: []}]", "1:10", "`catch` or `finally`"),
            ("script: [setTimeout: 5]", "1:22", "list of steps"),
            ("script: [log: a,, log: b]", "1:16", "empty"),
            ("expect: {before: [[a]]}", "1:19", "pair"),
            ("expect: {oneOf: [a]}", "1:18", "list of lists"),
            ("expect: {node: {log: []}}", "1:16", "`host` does not list"),
            ("host: [node, node]", "1:14", "twice"),
            ("host: []", "1:7", "lists no host"),
        ])


class Reporting(ErrorTest):
    def test_every_error_at_once_in_the_order_of_the_file(self):
        text = ("host: [browser, node]\nscript:\n  - call: f\n  - setTimeuot: [lgo: a]\n"
                "  - nextTick: []\n  - work: soon\nexpct: {}\n")
        self.assertEqual([place for place, _ in self.errors_in(text)],
                         ["3:11", "4:5", "4:18", "5:5", "6:11", "7:1"])

    def test_the_errors_of_several_hosts_are_merged_in_order(self):
        text = "host: [browser, node]\nscript:\n  - requestAnimationFrame: []\n  - nextTick: []\n"
        self.assertEqual([place for place, _ in self.errors_in(text)], ["3:5", "4:5"])

    def test_a_bad_file_does_not_hide_the_next(self):
        files = [self.write("a.yaml", "script: [a"), "missing.yaml",
                 self.write("good.yaml", "script: []"), self.write("b.yaml", "script: [b]")]
        errors = self.loopsim("check", *files, status=2).stderr
        self.assertRegex(errors, r"(?s)a\.yaml:1:9.*missing\.yaml.*b\.yaml:1:10.*3 errors in 3 files")
        self.assertEqual(self.loopsim("check", "good.yaml").stdout, "no errors in 1 file\n")

    def test_checking_runs_nothing(self):
        self.loopsim("check", "-", input="script: [setInterval: [log: a]]")

    def test_a_flood_of_errors_is_cut_short(self):
        errors = self.errors_in("script:\n" + "".join(f"  - zz{n}\n" for n in range(5000)))
        self.assertEqual(len(errors), 100)

    def test_the_author_s_text_cannot_drive_the_terminal(self):
        done = self.loopsim("check", self.write("s.yaml", 'script: ["\\e[2J", \x1b]'), status=2)
        self.assertNotIn("\x1b", done.stderr)


@needs_javascript
class JavaScriptKey(ErrorTest):
    def test_inline_code_with_its_own_page_and_input(self):
        scenario = self.write("s.yaml", """
dom: {button: {}}
input: [{at: 5, type: click, target: button}]
js: |
  document.getElementById("button").addEventListener("click", () => console.log("click"));
  console.log("script");
""")
        self.assertEqual(self.log_of(scenario), ["script", "click"])

    def test_a_file_is_found_beside_the_scenario(self):
        self.write("folder/code.mjs", "await null; console.log('module');")
        self.assertEqual(self.log_of(self.write("folder/s.yaml", "js: code.mjs")), ["module"])

    def test_errors_point_into_the_scenario(self):
        self.assert_errors([
            ("name: a\njs: |\n    let a;\n    let b = ;\n", "4:13"),
            ("js: gone.js", "1:5", "gone.js", "No such file"),
            ("js: ../code.js", "1:5", "outside the scenario's folder"),
            ("js:\n  f() // one\n  g()", "2:3", "joins these lines"),
            ("js: f()\nscript: []", "2:9", "cannot also have steps"),
        ])


if __name__ == "__main__":
    unittest.main()
