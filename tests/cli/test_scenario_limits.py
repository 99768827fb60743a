"""Each stated limit on a scenario, from both sides, in 1 GB of address space."""

import os
import resource
import unittest

from harness import CliTest

MIB = 1 << 20


def confine():
    resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))


def bomb(leaf, levels):
    """Aliases that stand for 10 ** levels leaves."""
    lines = [f"x-{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 10)}]" for n in range(1, levels + 1)]
    return "\n".join([f"x-0: &a0 {leaf}", *lines, f"script: *a{levels}"])


def nested(levels):
    """With the top level, lists and maps that are `levels` deep."""
    return "[" * (levels - 1) + "]" * (levels - 1)


@unittest.skipIf(os.environ.get("LOOPSIM_IS_SANITIZED") == "1", "a sanitizer maps terabytes")
class Limits(CliTest):
    def run_confined(self, text, status, name="s.yaml"):
        return self.loopsim("run", self.write(name, text), "--format", "log", status=status,
                            preexec_fn=confine)

    def refuses(self, text, phrase, name="s.yaml", status=2):
        errors = self.run_confined(text, status, name).stderr
        self.assertIn(phrase, errors)
        self.assertLess(len(errors), 2000)

    def test_file_size(self):
        text = '{"script": [{"log": "a"}]}'
        self.assertEqual(self.run_confined(text.ljust(16 * MIB), 0, "s.json").stdout, "a\n")
        self.refuses(text.ljust(16 * MIB + 1), "larger than the limit, 16 MiB", "s.json")

    def test_nesting(self):
        for name, wrap in [("s.yaml", "script: {}"), ("s.json", '{{"script": {}}}')]:
            self.run_confined(wrap.format(nested(400)), 0, name)
            self.refuses(wrap.format(nested(401)), "limit of 400 levels", name)
            self.refuses(wrap.format(nested(100_000)), "limit of", name)
            self.refuses("[" * (15 * MIB), "limit of", name)
        self.refuses("- " * (7 * MIB), "limit of")
        self.refuses("{a: " * (3 * MIB), "limit of")

    def test_nesting_through_aliases(self):
        self.refuses(f"x-a: &a {nested(300)}\nscript: {'[' * 200}*a{']' * 200}", "400 levels")

    def test_the_deepest_callbacks_run(self):
        depth = 198
        text = "script: " + "[queueMicrotask: " * depth + "[log: deep]" + "]" * depth
        self.assertEqual(self.run_confined(text, 0).stdout, "deep\n")

    def test_agents_do_not_multiply_names_and_sources(self):
        agents = "".join(f"  w{n}: {{script: [queueTask: {{source: s{n}, do: [add: {{v{n}: 1}}]}}]}}\n"
                         for n in range(12_000))
        self.assertEqual(self.run_confined(f"agents:\n{agents}script: [log: a]", 0).stdout, "a\n")

    def test_a_long_task_beside_an_agent_is_not_held_back(self):
        text = "agents: {w: {script: [log: b]}}\nscript: [repeat: {times: 2200000, do: [log: a]}]"
        self.assertTrue(self.run_confined(text, 0).stdout == "a\n" * 2_200_000 + "b\n")

    def test_alias_expansion(self):
        self.assertEqual(self.run_confined(bomb("{log: a}", 4), 0).stdout, "a\n" * 10**4)
        self.refuses(bomb("{log: a}", 10), "aliases expand past the limit")
        self.refuses(bomb("{log: " + "a" * 100_000 + "}", 3), "aliases expand past the limit")

    def test_values(self):
        self.refuses('{"expect": {"log": [' + "1," * (8 * MIB - 20) + "1]}}", "limit of", "s.json")

    def test_many_errors_on_one_long_line(self):
        text = '{"script": [' + '"nope", ' * 200 + '"return"]' + " " * (15 * MIB) + "}"
        self.assertIn("after 100 errors", self.run_confined(text, 2, "s.json").stderr)

    def test_virtual_time(self):
        self.run_confined("script: [work: 3153600000s]", 0)
        self.refuses("script: [work: 3153600001s]", "100 years")
        self.refuses("script: [repeat: {times: 3, do: [work: 2000000000s]}]", "100 years", status=3)

    def test_pending_work(self):
        self.refuses("script: [repeat: {times: 5_000_000, do: [queueMicrotask: []]}]", "4194304",
                     status=3)
        self.refuses("script: [repeat: {times: 3_000_000, do: [setTimeout: []]}]", "2097152", status=3)
        self.run_confined("script: [repeat: {times: 4_000_000, do: [queueMicrotask: []]}]", 0)


if __name__ == "__main__":
    unittest.main()
