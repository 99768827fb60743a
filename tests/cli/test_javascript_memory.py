"""What a script makes and drops is freed, and freeing it changes nothing that a run does."""

import os
import subprocess
import unittest

from harness import LOOPSIM, CliTest, needs_javascript

# Each holds `ballast` for as long as it lasts itself, most of them in a cycle through the host.
DROPPED_IN_A_BROWSER = {
    "target": "const t = new EventTarget(); t.addEventListener('x', () => [t, ballast]);",
    "signal": "const c = new AbortController(); c.signal.onabort = () => [c, ballast];",
    "reason": "const c = new AbortController(); c.abort([c, ballast]);",
    "follower": "AbortSignal.any([lasting.signal]).ballast = ballast;",
    "timeout": "const s = AbortSignal.timeout(1); s.onabort = () => [s, ballast];",
    "inherited signal": """const c = new TaskController();
        scheduler.postTask(async () => {
            await new Promise((resolve) => (c.signal.onabort = resolve));
            return ballast;
        }, { signal: c.signal });""",
    "channel": """const c = new MessageChannel();
        c.port1.onmessage = () => [c, ballast];
        c.port2.postMessage(0);""",
    "element": """const e = document.body.appendChild(document.createElement('p'));
        e.onclick = () => [e, ballast];
        e.remove();""",
    "mutation observer": """const e = document.createElement('p');
        new MutationObserver(() => [e, ballast]).observe(e, { attributes: true });""",
    "resize observer": """const observer = new ResizeObserver(() => [observer, ballast]);
        observer.observe(document.body);
        observer.disconnect();""",
    "observed element": """const e = document.body.appendChild(document.createElement('p'));
        e.textContent = 'x';
        e.ballast = ballast;
        (lasting.observer ??= new ResizeObserver(() => {})).observe(e);
        new IntersectionObserver(() => e.remove()).observe(e);""",
    "request": """const r = new XMLHttpRequest();
        r.onload = () => [r, ballast];
        r.open('GET', '/' + i);
        r.send();""",
}
FOLLOWERS_ON_NODE = {
    "follower": "AbortSignal.any([lasting.signal]).ballast = ballast;",
    "aborted follower": """const c = new AbortController();
        AbortSignal.any([lasting.signal, c.signal]).onabort = () => ballast;
        c.abort();""",
    "follower that was heard": """const s = AbortSignal.any([lasting.signal]);
        s.onabort = () => {};
        s.onabort = null;
        s.ballast = ballast;""",
}
DROPPED_ON_NODE = {
    **FOLLOWERS_ON_NODE,
    "channel": """const c = new MessageChannel();
        c.port1.once('message', () => c).ballast = ballast;
        c.port2.postMessage(0);""",
    "fetch": "fetch('/', { signal: lasting.signal }).ballast = ballast;",
}

# Each call sets off several collections, and reuses every id that they free.
CHURN = """function churn() {
    for (let i = 0; i < 150; i++) {
        const junk = new MessageChannel().port1;
        junk.ballast = new ArrayBuffer(1 << 18);
        if (typeof process === 'undefined') new TaskController({ priority: 'user-blocking' });
    }
}
"""


@needs_javascript
class Memory(CliTest):
    def peak_megabytes(self, host, code):
        words = ["run", self.write("a.js", code), "--host", host, "--format", "summary", "--max-steps", "0"]
        with subprocess.Popen([LOOPSIM, *words], cwd=self.folder, stdout=subprocess.DEVNULL) as process:
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
        self.assertEqual(process.returncode, 0)
        return usage.ru_maxrss / 1024

    def test_what_is_dropped_is_freed(self):
        for host, shapes in (("browser", DROPPED_IN_A_BROWSER), ("node", DROPPED_ON_NODE),
                             ("node20", FOLLOWERS_ON_NODE), ("node24", FOLLOWERS_ON_NODE)):
            start = self.peak_megabytes(host, "")
            for name, shape in shapes.items():
                with self.subTest(host=host, shape=name):
                    code = f"""const lasting = new AbortController();
                               let i = 0;
                               const timer = setInterval(() => {{
                                   const ballast = new Uint8Array(200_000).fill(1);
                                   {shape}
                                   if (++i === 1000) clearInterval(timer);
                               }}, 20);"""
                    self.assertLess(self.peak_megabytes(host, code) - start, 100)

    def test_code_made_from_strings_does_not_pile_up(self):
        code = """let i = 0;
                  const timer = setInterval(() => {
                      setTimeout(new Function('return ' + i));
                      if (++i === 100_000) clearInterval(timer);
                  }, 4);"""
        self.assertLess(self.peak_megabytes("browser", code) - self.peak_megabytes("browser", ""), 35)

    def log(self, code, host="browser"):
        return self.log_of(self.write("a.js", CHURN + code), "--host", host)

    def test_what_only_the_host_holds_is_kept_with_its_object(self):
        code = """const say = (event) => console.log(event.target.note);
                  const noted = (target, note) => Object.assign(target, { note });
                  const source = new AbortController();
                  const port = (() => {
                      noted(AbortSignal.timeout(5), 'timeout').onabort = say;
                      noted(AbortSignal.any([AbortSignal.timeout(6)]), 'follower').onabort = say;
                      noted(AbortSignal.any([source.signal]), 'second').onabort = say;
                      source.signal.onabort = churn;
                      for (const note of ['one', 'other']) {
                          const animation = noted(document.createElement('p').animate([], 30), note);
                          animation.onfinish = (event) => { say(event); churn(); };
                      }
                      new MutationObserver((records, observer) => console.log(records.length, observer.takeRecords()))
                          .observe(document.body, { attributes: true });
                      new ResizeObserver(([{ target }]) => console.log(target.note))
                          .observe(noted(document.createElement('p'), 'observed'));
                      const channel = new MessageChannel();
                      noted(channel.port2, 'twin').onmessage = say;
                      return channel.port1;
                  })();
                  churn();
                  source.abort();
                  document.body.id = 'changed';
                  setTimeout(() => port.postMessage(0), 100);"""
        self.assertEqual(self.log(code, "firefox"),
                         ["second", "1 []", "observed", "timeout", "follower", "one", "other", "twin"])

    def test_an_element_outside_the_document_keeps_its_observers(self):
        code = """const element = document.createElement('p');
                  element.textContent = 'x';
                  new ResizeObserver(([entry]) => console.log(entry.contentRect.height)).observe(element);
                  new IntersectionObserver(([entry]) => console.log(entry.isIntersecting)).observe(element);
                  setTimeout(churn, 100);
                  setTimeout(() => document.body.append(element), 200);"""
        self.assertEqual(self.log(code, "firefox"), ["0", "false", "18", "true"])

    def test_a_signal_that_only_a_reaction_or_a_job_inherits_still_gives_its_priority(self):
        code = """scheduler.postTask(() => void (async () => {
                      await new Promise((resolve) => setTimeout(() => {
                          churn();
                          resolve();
                          churn();
                      }));
                      churn();
                      scheduler.postTask(() => console.log('visible'));
                      await scheduler.yield();
                      console.log('background');
                  })(), { signal: new TaskController({ priority: 'background' }).signal });"""
        self.assertEqual(self.log(code, "chromium"), ["visible", "background"])

    def test_a_port_on_node_is_kept_by_its_peer_or_its_messages(self):
        code = """const port = (() => {
                      const [a, b] = [new MessageChannel(), new MessageChannel()];
                      a.port2.once('message', console.log);
                      a.port1.postMessage('waiting');
                      b.port2.on('close', () => console.log('closed'));
                      return b.port1;
                  })();
                  churn();
                  port.close();
                  setTimeout(() => {}, 10);"""
        self.assertEqual(self.log(code, "node"), ["waiting", "closed"])

    def test_event_types_stay_apart_however_many_there_are(self):
        code = """let heard = 0;
                  const target = new EventTarget();
                  const listen = (i) => target.addEventListener('reply ' + i, (event) => {
                      heard += event.type === 'reply ' + i ? 1 : NaN;
                  }, { once: i % 1000 !== 0 });
                  const fire = (i) => target.dispatchEvent(new Event('reply ' + i));
                  for (let i = 0; i < 15_000; i++) {
                      listen(i);
                      fire(i);
                      if (i % 1000 === 500) churn();
                  }
                  for (let i = 0; i < 15_000; i += 100) fire(i);
                  console.log(heard);"""
        self.assertEqual(self.log(code), ["15015"])

    def test_a_runaway_stops_at_the_same_step_however_often_it_is_collected(self):
        code = """let lasting = new AbortController();
                  for (let i = 0; ; i++) {
                      AbortSignal.any([lasting.signal]).ballast = new ArrayBuffer(SIZE);
                      new ResizeObserver(() => {}).observe(document.createElement('p'));
                      if (i % 300 === 0) {
                          lasting.abort();
                          lasting = new AbortController();
                          await new Promise(requestAnimationFrame);
                      }
                      console.log(i);
                  }"""
        logs = [self.loopsim("run", self.write("a.mjs", code.replace("SIZE", size)), "--format", "log",
                             "--max-steps", "400000", status=3).stdout for size in ("1e0", "1e5")]
        self.assertGreater(logs[0].count("\n"), 900)
        self.assertEqual(*logs)


if __name__ == "__main__":
    unittest.main()
