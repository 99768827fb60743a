"""YAML and JSON as people write them: the right result, or a message that names the cause."""

import codecs
import unittest

from diagnostics import ErrorTest

CLEAN = "script:\n  - log: 你好 😀\n  - setTimeout: [log: né]\n  - log: |-\n      a\n      b\n"


class Reading(ErrorTest):
    def log(self, text, name="s.yaml"):
        return self.log_of(self.write(name, text))

    def test_encodings_and_line_ends_change_nothing(self):
        trace = self.loopsim("run", self.write("s.yaml", CLEAN), "--format", "json").stdout
        self.assertEqual(self.log(CLEAN), ["你好 😀", "a", "b", "né"])
        for saved in [codecs.BOM_UTF8 + CLEAN.encode(), CLEAN.replace("\n", "\r\n"),
                      CLEAN.replace("\n", "\r"), CLEAN.rstrip(), CLEAN.encode("utf-32"),
                      codecs.BOM_UTF16_LE + CLEAN.replace("\n", "\r\n").encode("utf-16-le"),
                      codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
                      f"%YAML 1.2\n---\n{CLEAN}...\n", f"\n# a comment\n{CLEAN}\n---\n"]:
            with self.subTest(saved=saved):
                done = self.loopsim("run", self.write("s.yaml", saved), "--format", "json")
                self.assertEqual(done.stdout, trace)

    def test_text_is_kept_as_typed(self):
        words = ["010", "1.50", "no", "null", "Null", "NULL", "~", "0x1F", "1e3", "12:30", "C#",
                 "nullable", "http://a.b/c", "100%"]
        block = "".join(f"  - log: {word}\n" for word in words)
        self.assertEqual(self.log("script:\n" + block), words)
        self.assertEqual(self.log(f"script: [{', '.join('log: ' + word for word in words)}]"), words)

    def test_escapes_give_valid_text(self):
        done = self.loopsim("run", self.write("s.yaml", r'script: [log: "\_\N\U0001F600"]'),
                            "--format", "log")
        self.assertEqual(done.stdout, "\u00a0\u0085😀\n")

    def test_anchors_aliases_and_merges(self):
        self.assertEqual(self.log("""
x-late: &late {delay: 20, do: [log: late]}
x-both: &both [log: one, log: two]
script:
  - setTimeout: *late
  - setTimeout: {do: [log: own key wins], <<: *late}
  - setTimeout: {<<: [{delay: 1}, *late]}
  - *both
  - &three {log: three}
  - *three
"""), ["one", "two", "three", "three", "late", "late", "own key wins"])

    def test_letter_case_spaces_and_units(self):
        self.assertEqual(self.log("""
HOST: " Node20 "
Script:
  - settimeout: {Delay: 1 S, DO: [LOG: s]}
  - setTimeout: {delay: 5 ms, do: [log: ms]}
  - setTimeout : {delay: 2000µs, do: [log:\tus]}
  - repeat: {times: 010, do: [add: {n: 1}]}
  - async: [await: , await: ~, AWAIT, log: "${n}"]
"""), ["10", "us", "ms", "s"])

    def test_comments_are_comments(self):
        self.assertEqual(self.log("script:\n  - log: a # 1\n  - log: b #note\n  - work: 5 #10\n"
                                  "  - log: 'c #1' #2\n"), ["a", "b", "c #1"])

    def test_json_with_its_own_escapes(self):
        text = r'{"script": [{"log": "\ud83d\ude00\/"}, {"log": 1.50}, {"log": null}, "return"]}'
        for name in ["s.json", "s.yaml"]:
            self.assertEqual(self.log(text, name), ["😀/", "1.50", "null"])


class Traps(ErrorTest):
    def test_what_the_parser_would_let_pass(self):
        self.assert_errors([
            ("script: []\nscript: [log: b]", "2:1", "duplicate key `script`"),
            ("script: [setTimeout: {do: [], delay: 1, DELAY: 2}]", "1:41", "duplicate key `delay`"),
            ("script:\n  - log: a\n    log: b", "3:5", "duplicate key `log`"),
            ("functions: {f: [], f: []}", "1:20", "duplicate function `f`"),
            ('script:\n  - log: "a\n  - log: b\n', "2:10", "quote is never closed"),
            ('script:\n  - log: "a\n  - log: "b"\n', "2:10", "quote is never closed"),
            ("script:\n  - log: 'a''", "2:10", "quote is never closed"),
            ("script: []\n---\nscript: []", "2:1", "second YAML document"),
            ("script: [log: a] b", "1:18", "not expected"),
            (",", "1:1", "comma"),
            ("script: &a [*a]", "1:13", "inside its own anchor"),
            ("script:\n  - log: a\n      - log\n", "3:7", "indented as if"),
            ("script:\n  - log: task #1", "2:15", "comment", "quotes"),
            ("script:\n  - log: !important", "2:10", "tag", "quotes"),
            ("script:\n  - log:\n\n\n  - log: b", "2:5", "`log` needs text"),
        ])

    def test_text_that_needs_quotes(self):
        self.assert_errors([
            ("script: [log: why?]", "1:18", "`?` needs quotes"),
            ("script: [log: why? no]", "1:18", "`?` needs quotes"),
            ("script: [log: n=${n}]", "1:17", "`${…}` needs quotes"),
            ("script: [log: a, b]", "1:18", "unknown step `b`", "before the comma"),
            ("script:\n  - log: a: b", "2:11", "second `: `"),
            ("script:\n  - log: @a", "2:10", "`@` needs quotes"),
            ("script:\n  - log: > a", "2:10", "`>` needs quotes"),
            ("script:\n  - log: *a*", "2:10", "no anchor", "quote"),
            ("script:\n  - log: [a]", "2:10", "needs quotes"),
            ("script:\n  - log: {a}", "2:11", "needs quotes"),
            (r'script: [log: "\uD83D\uDE00"]', "1:16", "no such escape"),
        ])

    def test_layout(self):
        self.assert_errors([
            ("script:\n\t- log: a", "2:1", "tab"),
            ("script:\n  - setTimeout:\n  \t- log: a", "3:3", "tab"),
            ("script:\n  - log: a\n - log: b", "3:2", "line up"),
            ("script:\n  -log: a", "2:3", "space after the `-`"),
            ("script: [log:a]", "1:10", "space after the colon"),
            ("script:\n  - log： 你好", "2:5", "full-width colon"),
            ("name:\u00a0a\nscript: []", "1:6", "no-break"),
            ("name: a\nscript: [log: a", "2:9", "`[` is not closed"),
            ("script:\n  - setTimeout: [log: a\n  - log: b", "2:17", "`[` is not closed"),
            ("script: [log: a}", "1:16", "does not match"),
            ("script: [setTimeout: {<<: [[]], do: []}]", "1:23", "`<<` merges maps"),
        ])

    def test_what_is_no_scenario(self):
        self.assert_errors([
            ("", "1:1", "empty"),
            ("# only this\n", "1:1", "empty"),
            ("\n```yaml\nscript: []\n```", "2:1", "Markdown"),
            ("- log: a", "1:1", "put `script:` above"),
            ("console.log(1)", "1:1", ".js file"),
            (b"script:\n  - log: caf\xe9\n", "2:13", "not UTF-8"),
            (codecs.BOM_UTF8 + b"name: caf\xe9", "1:10", "not UTF-8"),
            (b"script: [log: \0]", "1:15", "not UTF-8"),
        ])

    def test_json(self):
        self.assert_errors([
            ('{"script": [],\n "script": []}', "2:2", "duplicate key"),
            ('{"script": [\n  {"log": "a"},]}', "2:16", "not valid JSON", "remove the comma"),
            ('// mine\n{}', "1:1", "no comments"),
            ('{"script": [', "1:12", "not valid JSON"),
            ('{"name": "a\\"é", "script": [{"lgo": "a"}]}', "1:30", "did you mean `log`?"),
        ], name="s.json")

    def test_a_column_counts_characters_and_the_caret_their_width(self):
        done = self.loopsim("check", self.write("s.yaml", "script: [log: 你好😀, lgo: a]"), status=2)
        place, line, caret = done.stderr.splitlines()[:3]
        self.assertIn("s.yaml:1:20: error:", place)
        self.assertEqual(caret.index("^"), line.index("lgo") + len("你好😀"))


if __name__ == "__main__":
    unittest.main()
