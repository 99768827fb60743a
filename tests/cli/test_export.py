"""`loopsim export`. tests/conformance holds its output against real engines at random."""

import json
import shutil
import subprocess
import unittest

from diagnostics import ErrorTest
from harness import ROOT, needs_javascript

needs_node = unittest.skipUnless(shutil.which("node"), "node is not installed")


class Export(ErrorTest):
    def on_node(self, scenario, ending="cjs"):
        name = self.write("s.json", json.dumps({"host": "node", **scenario}))
        self.loopsim("export", name, "-o", f"out.{ending}")
        done = subprocess.run(["node", f"out.{ending}"], cwd=self.folder, capture_output=True,
                              encoding="utf-8", check=False)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertEqual(done.stdout, self.loopsim("run", name, "--format", "log").stdout)
        return done.stdout

    def test_it_reads_as_a_person_would_write_it(self):
        done = self.loopsim("export", "-", input="""
name: Waiting
script:
  - setTimeout: {name: timer, delay: 2s, do: [log: late]}
  - async: [await: [then: [clearTimeout: timer]], add: {n: 1}, log: "n is ${n}"]
""")
        self.assertEqual(done.stdout, """\
// Waiting
//
// For a browser: run it in a <script> at the end of a page's body.

let timer;
let n = 0;

timer = setTimeout(() => {
  console.log("late");
}, 2000);
(async () => {
  await Promise.resolve().then(() => {
    clearTimeout(timer);
  });
  n += 1;
  console.log(`n is ${n}`);
})();
""")

    @needs_node
    def test_text_stays_text(self):
        lines = ['"; throw 1; "', "`${1+1}`", "\\", "a\nb", "\u2028\u2029\u202e", "\x1b[2J\x7f\x00",
                 "</script><!--", "100% %d %%", "你好 😀", ""]
        script = [{"log": prefix + line} for line in lines for prefix in ["", "${n}"]]
        printed = self.on_node({"name": "a\nthrow 1\u2028throw 2\rthrow 3", "script": script})
        self.assertEqual(printed, "".join(f"{line}\n0{line}\n" for line in lines))
        for unsafe in ["</script", "<!--", "\x1b", "\u202e"]:
            self.assertNotIn(unsafe, self.read("out.cjs"))

    @needs_node
    def test_any_name_becomes_a_variable_of_its_own(self):
        names = ["class", "console", "a b", "a_b", "1st", "计时", "😀", "😁", "resolve", "i", "end"]
        functions = {name: [{"log": name}] for name in names}
        script = [step for name in names for step in [
            {"setTimeout": {"name": name, "do": [{"log": "cleared"}]}},
            {"promise": [{"new": [{"call": name}]}, {"name": name}]}]]
        script += [{"clearTimeout": name} for name in names]
        script += [{"repeat": {"times": 2, "do": [{"add": {"i": 2}}]}}, {"log": "${i}"}]
        printed = self.on_node({"functions": functions, "script": script})
        self.assertEqual(printed.splitlines(), [*names, "4"])

    @needs_node
    def test_a_module_that_returns_early(self):
        script = [{"nextTick": [{"log": "tick"}]}, {"queueMicrotask": [{"log": "job"}]},
                  {"promise": [{"fetch": 0}, {"then": [{"log": "answer"}]}]}, "return", {"log": "no"}]
        self.assertEqual(self.on_node({"type": "module", "script": script}, "mjs"),
                         "job\ntick\nanswer\n")

    def test_what_javascript_cannot_say_is_refused_by_name(self):
        self.assert_errors([
            ("input: [{at: 5, type: click, target: window}]", "1:8", "cannot express `input`"),
            ("host: node\nscript: [socketEnd: []]", "2:10", "cannot express this `socketEnd`"),
            ("host: node\nscript: [io: {takes: 5, do: []}]", "2:22", "`takes` of `io`"),
            ("host: node10\nscript: [promise: [any: []]]", "2:20", "Node 10 has no API"),
        ], command="export")

    @needs_javascript
    def test_an_exported_lesson_logs_what_the_lesson_does(self):
        exported = 0
        for lesson in sorted((ROOT / "scenarios").glob("0[1-7]*/*.yaml")):
            with self.subTest(lesson=lesson.name):
                done = self.loopsim("export", lesson, status=None)
                if done.returncode == 2 and "cannot express" in done.stderr:
                    continue
                self.assertEqual(done.returncode, 0, done.stderr)
                if "For a browser" not in done.stdout:
                    continue
                exported += 1
                self.assertEqual(self.log_of(self.write("out.js", done.stdout), "--host", "chromium"),
                                 self.log_of(lesson, "--host", "chromium"))
        self.assertGreater(exported, 30)


if __name__ == "__main__":
    unittest.main()
