"""The programs that the benchmark runs, each as a function of its size."""

from typing import Callable

TEN_LINES = """\
script:
  - log: script start
  - setTimeout: [log: timeout]
  - promise:
      - then: [log: promise1]
      - then: [log: promise2]
  - async:
      - await
      - log: resumed
  - log: script end
"""

TEN_LINES_JS = """\
console.log('script start');
setTimeout(() => console.log('timeout'));
Promise.resolve().then(() => console.log('promise1')).then(() => console.log('promise2'));
(async () => { await null; console.log('resumed'); })();
console.log('script end');
"""

TWENTY_LINES_JS = """\
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
async function worker(name) {
  for (let i = 0; i < 3; i++) {
    await null;
    console.log(name, i);
  }
  await sleep(0);
  return { name, done: true };
}
console.log('start');
setTimeout(() => console.log('timeout'));
queueMicrotask(() => console.log('microtask'));
Promise.all([worker('a'), worker('b')])
  .then((results) => console.log(results))
  .finally(() => console.log('finally'));
Promise.reject(new Error('no'))
  .catch((error) => console.log(error.message));
new Promise((resolve) => resolve(Promise.resolve()))
  .then(() => console.log('adopted'));
console.log('end');
"""


def repeat(times: int, body: str) -> str:
    return f"repeat: {{times: {times}, do: [{body}]}}"


def awaits(count: int) -> str:
    return f"script: [{repeat(64, 'async: [' + repeat(count // 64, 'await') + ']')}]\n"


def awaits_js(count: int) -> str:
    return f"for (let f = 0; f < 64; f++) (async () => {{ for (let i = 0; i < {count // 64}; i++) await null; }})();\n"


def chains(count: int) -> str:
    """64 async functions each await one chain after another."""
    chain = "await: [then: [return: []], finally: []]"
    return f"script: [{repeat(64, 'async: [' + repeat(count // 64, chain) + ']')}]\n"


def chains_js(count: int) -> str:
    return (f"for (let f = 0; f < 64; f++) (async () => {{ for (let i = 0; i < {count // 64}; i++)\n"
            "  await Promise.resolve().then(() => Promise.resolve()).finally(() => {}); })();\n")


def chains_at_once(count: int) -> str:
    return f"script: [{repeat(count, 'promise: [then: [return: []], finally: []]')}]\n"


def chains_at_once_js(count: int) -> str:
    return f"for (let i = 0; i < {count}; i++) Promise.resolve().then(() => Promise.resolve()).finally(() => {{}});\n"


# A hundred periods, which in 4,475 ms fire about 30 times each on average.
PERIODS = range(100, 200)
INTERVALS_UNTIL = 4475


def intervals(live: int) -> str:
    body = ", ".join(f"setInterval: {{delay: {period}, do: [add: {{n: 1}}]}}" for period in PERIODS)
    return f"until: {INTERVALS_UNTIL}\nscript: [{repeat(live // len(PERIODS), body)}]\n"


def intervals_js(live: int) -> str:
    return (f"let n = 0;\nfor (let i = 0; i < {live}; i++) "
            f"setInterval(() => {{ n++; }}, {PERIODS.start} + i % {len(PERIODS)});\n")


def timer_firings_js(count: int) -> str:
    return (f"let n = 0;\nfor (let i = 0; i < 1000; i++) {{\n  let left = {count // 1000};\n"
            "  const id = setInterval(() => { n++; if (--left === 0) clearInterval(id); }, 10 + i % 100);\n}\n")


def logging_tasks(count: int) -> str:
    """Sixteen events for each task."""
    return ("functions:\n  step:\n  - add: {n: 1}\n  - log: 'line ${n}'\n"
            f"  - if: {{test: n < {count}, do: [setTimeout: {{delay: 5, do: [call: step]}}]}}\n"
            "script: [call: step]\n")


def interleaving(sources: int, tasks: int) -> str:
    return "script: []\ntasks:\n" + "".join(
        f"  - {{at: 0, source: s{source}, do: [log: s{source}t{task}]}}\n"
        for source in range(sources) for task in range(tasks))


def interleaving_promela(sources: int, tasks: int) -> str:
    """The same states: how many tasks each source has run."""
    return f"byte ran[{sources}];\nactive [{sources}] proctype source() {{\n" + "".join(
        "  ran[_pid]++;\n" for _ in range(tasks)) + "end: false\n}\n"


def chain_of_tasks(step: str, preamble: str = "") -> Callable[[int], str]:
    return lambda count: (f"{preamble}functions:\n  step: [add: {{n: 1}}, if: {{test: n < {count}, "
                          f"do: [{step}: [call: step]]}}]\nscript: [call: step]\n")


def dispatches(count: int) -> str:
    """On one target, since the peer's EventTarget has no tree."""
    listener = "addEventListener: {target: window, type: ping, do: [add: {n: 1}]}"
    return f"script: [{repeat(3, listener)}, {repeat(count, 'dispatchEvent: {target: window, type: ping}')}]\n"


def agent_messages(count: int) -> str:
    return ("agents: {echo: {kind: dedicated, script: []}}\nfunctions:\n"
            f"  ping: [add: {{n: 2}}, if: {{test: n <= {count}, do: [postMessage: {{to: echo, do: "
            "[postMessage: {to: main, do: [call: ping]}]}]}]\nscript: [call: ping]\n")


def distinct_delays(count: int) -> str:
    body = ", ".join(f"setTimeout: {{delay: {1 + index * 7919 % 5000}, do: [add: {{n: 1}}]}}"
                     for index in range(5000))
    return f"script: [{repeat(count // 5000, body)}]\n"


def cancellations(count: int) -> str:
    return f"script: [{repeat(count, 'setTimeout: {name: t, delay: 1000, do: [log: never]}, clearTimeout: t')}]\n"


def deep_chain(count: int) -> str:
    return (f"script: [promise: [new: [], name: root], promise: [of: root, name: tip], "
            f"{repeat(count, 'promise: [of: tip, then: [add: {n: 1}], name: tip]')}, resolve: root]\n")


def cyclic_promises(count: int) -> str:
    cycle = ("promise: [new: [], name: a], promise: [new: [], name: b], "
             "resolve: {promise: a, with: b}, resolve: {promise: b, with: a}, await")
    return f"script: [async: [{repeat(count // 3, cycle)}]]\n"


def many_listeners(count: int) -> str:
    listener = "addEventListener: {target: window, type: ping, once: true, do: [add: {n: 1}]}"
    return f"script: [{repeat(count, listener)}, dispatchEvent: {{target: window, type: ping}}]\n"


def many_agents(count: int) -> str:
    return "until: 1000\nscript: []\nagents:\n" + "".join(
        f"  w{index}: {{kind: dedicated, script: [setInterval: {{delay: {10 + index % 7}, do: [add: {{n: 1}}]}}]}}\n"
        for index in range(count))


def agents_with_own_names(count: int) -> str:
    return "script: []\nagents:\n" + "".join(
        f"  w{index}: {{script: [queueTask: {{source: s{index}, do: [add: {{v{index}: 1}}]}}]}}\n"
        for index in range(count))


def many_sources(count: int) -> str:
    return interleaving(count, 1)


def each_turn_js(body: str) -> Callable[[int], str]:
    return lambda count: (f"let i = 0;\nconst timer = setInterval(() => {{\n  {body}\n"
                          f"  if (++i === {count}) clearInterval(timer);\n}}, 4);\n")


# Each is a cycle through a listener, and so through the host.
DROPPED_JS = {
    "signals": "const c = new AbortController(); c.signal.onabort = () => c; if (i % 2) c.abort();",
    "channels": "const c = new MessageChannel(); c.port1.onmessage = () => c.port1.close(); c.port2.postMessage(i);",
    "elements": "const e = document.body.appendChild(document.createElement('p')); e.onclick = () => e; e.remove();",
}


def large_file(size: int) -> str:
    block = ("  - setTimeout:\n      delay: {0}\n      do:\n        - log: timer {0}\n"
             "        - promise: [then: [log: job {0}]]\n")
    return "script:\n" + "".join(block.format(index) for index in range(size // len(block.format(10000))))


SEARCH_TWICE_JS = """
async function searchTwice(fetch, isFixed) {
  let shown = '', latest = 0;
  async function search(query) {
    const mine = ++latest;
    await fetch(`/search?q=${query}`);
    if (!isFixed || mine === latest) shown = query;
  }
  await Promise.all([search('a'), search('ab')]);
  if (shown !== 'ab') throw new Error(`shows ${shown}`);
}
"""


def two_requests_js(is_fixed: bool) -> str:
    return f"{SEARCH_TWICE_JS}searchTwice(fetch, {str(is_fixed).lower()});\n"


def two_requests_under_fast_check(package: object) -> str:
    """Exits with 1 only if the bug is found and the fix passes, in fast-check's usual 100 runs."""
    return (f"const fc = require({str(package)!r});{SEARCH_TWICE_JS}"
            "const fails = async (isFixed) => (await fc.check(fc.asyncProperty(fc.scheduler(), (scheduler) =>\n"
            "  scheduler.waitFor(searchTwice(scheduler.scheduleFunction(async () => {}), isFixed))))).failed;\n"
            "(async () => { process.exitCode = (await fails(false)) && !(await fails(true)) ? 1 : 2; })();\n")
