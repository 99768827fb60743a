"""The course, and the pages as files. tests/browser opens them."""

import json
import os
import re
import unittest

from harness import ROOT, CliTest

LESSONS = sorted(path for path in (ROOT / "scenarios").glob("*/*.yaml")
                 if os.environ.get("LOOPSIM_HAS_JAVASCRIPT") != "0"
                 or not path.parent.name.endswith("-javascript"))
CLASSIC = ["script start", "script end", "promise1", "promise2", "setTimeout"]


def numbers_in(listing):
    return re.findall(r"^  (\d+\.\d+) ", listing, re.MULTILINE)


def data_of(page):
    data = json.loads(re.search(r'id="data">(.*?)</script>', page, re.DOTALL)[1])
    for trace in (order["trace"] for order in data["orders"]):
        shapes, numbers = trace.pop("shapes"), trace["events"]
        trace["events"] = [{"time": time, **shapes[shape]}
                           for time, shape in zip(numbers[::2], numbers[1::2])]
    return data


class LessonsTest(CliTest):
    def test_lists_every_lesson_in_order_under_its_chapter(self):
        listing = self.loopsim("lessons").stdout
        expected = [f"{int(path.parent.name[:2])}.{int(path.name[:2])}" for path in LESSONS]
        self.assertEqual(numbers_in(listing), expected)
        self.assertEqual(len(set(expected)), len(expected))
        self.assertIn("4 Promises\n  4.1   The executor runs at once\n", listing)

    def test_each_lesson_has_a_name_an_explanation_and_an_expectation(self):
        for path in LESSONS:
            keys = re.findall(r"^(\w+):", path.read_text(encoding="utf-8"), re.MULTILINE)
            self.assertLessEqual({"name", "about", "expect"}, set(keys), path)
            self.assertTrue((path.parent / "README.md").read_text().startswith("# "), path)

    def test_runs_a_lesson_by_number_name_title_or_path(self):
        for name in ["4.2", "promises-before-timers", " Promises RUN before timers ",
                     "04-promises/02-promises-before-timers.yaml"]:
            done = self.loopsim("lessons", name, "--format", "log")
            self.assertEqual(done.stdout.splitlines(), CLASSIC)

    def test_a_chapter_or_a_word_lists_its_lessons(self):
        self.assertEqual(numbers_in(self.loopsim("lessons", "1").stdout),
                         ["1.1", "1.2", "1.3", "1.4"])
        found = numbers_in(self.loopsim("lessons", "await").stdout)
        self.assertIn("6.5", found)
        self.assertNotIn("1.1", found)

    def test_a_lesson_for_several_hosts_names_the_others(self):
        first = self.loopsim("lessons", "drain-after-each-timer", "--format", "log")
        other = re.search(r"--host (\w+)", first.stderr)[1]
        second = self.loopsim("lessons", "drain-after-each-timer", "--format", "log",
                              "--host", other)
        self.assertNotEqual(first.stdout, second.stdout)
        self.assertEqual(second.stderr, "")

    def test_source_is_the_file(self):
        self.assertEqual(self.loopsim("lessons", "1.1", "--source").stdout, LESSONS[0].read_text())

    def test_bad_usage_names_its_cause(self):
        for words, message in [(["the-clmap"], "did you mean `the-clamp`"),
                               (["1.99"], "there is no lesson `1.99`"),
                               (["4", "-o", "out.html"], "need one lesson"),
                               (["4.2", "--site", "site"], "takes no NAME"),
                               (["--site", ""], "needs the name of a folder"),
                               (["--site", self.write("file", "")], "file/")]:
            self.assertIn(message, self.loopsim("lessons", *words, status=2).stderr)

    def test_the_site_has_a_page_for_each_lesson_and_keeps_other_files(self):
        self.write("site/CNAME", "mine")
        self.loopsim("lessons", "--site", "site")
        for lesson in LESSONS:
            self.assertTrue((self.folder / "site" / lesson.parent.name
                             / f"{lesson.stem[3:]}.html").exists(), lesson)
        self.assertEqual(self.read("site/CNAME"), "mine")


class PageTest(CliTest):
    def test_holds_the_trace_and_no_path(self):
        scenario = self.write("secret-folder/a.yaml", """script:
  - log: a
  - repeat: {times: 2, do: [work: 1, log: "},\\n{\\"time\\": 1, }"]}
""")
        self.loopsim("run", scenario, "-o", "a.html")
        trace = json.loads(self.loopsim("run", scenario, "--format", "json").stdout)
        [order] = data_of(self.read("a.html"))["orders"]
        self.assertEqual(order["trace"], trace)
        logged = [event["type"] for event in trace["events"]].index("log")
        self.assertEqual(order["lines"][logged], 2)
        self.assertNotIn("secret-folder", self.read("a.html"))

    def test_the_order_asked_for_comes_first_and_each_is_offered_once(self):
        scenario = self.write("race.yaml", "host: node\n"
                              "script: [setTimeout: [log: a], setImmediate: [log: b]]\n")
        found = json.loads(self.loopsim("explore", scenario, "--format", "json").stdout)["outcomes"]
        page = self.loopsim("run", scenario, "--format", "html", "--schedule", found[1]["schedule"])
        logs = [[event["text"] for event in order["trace"]["events"] if event["type"] == "log"]
                for order in data_of(page.stdout)["orders"]]
        self.assertEqual(logs, [found[1]["log"], found[0]["log"]])

    def test_a_run_past_the_limit_is_refused_and_the_old_page_stays(self):
        self.write("page.html", "old")
        for steps, limit in [("{times: 250001, do: [log: a]}", "250000 events"),
                             ("{times: 700, do: [log: " + "a" * 100_000 + "]}", "64 MiB")]:
            scenario = self.write("long.yaml", f"script: [repeat: {steps}]")
            self.assertIn(limit, self.loopsim("run", scenario, "-o", "page.html", status=2).stderr)
            self.assertEqual(self.read("page.html"), "old")


if __name__ == "__main__":
    unittest.main()
