"""What is loopsim's own in a browser: the scripted network, the page, and what is refused.

What real browsers also have is held against them in tests/recorded/js/browser.
"""

import unittest

from harness import CliTest, needs_javascript


@needs_javascript
class Web(CliTest):
    def log(self, code):
        return self.log_of(self.write("a.js", code))

    def test_a_url_scripts_its_answer(self):
        code = """const show = (url) => fetch(url).then(
                      async (r) => console.log(Math.round(performance.now()), r.status, r.ok, await r.text()),
                      (error) => console.log(Math.round(performance.now()), error.name));
                  ['/a?delay=70&body=slow%20one', '/b', '/c?status=404&delay=30&body=', '/d?fail&delay=50'].map(show);"""
        self.assertEqual(self.log(code),
                         ['10 200 true {"url":"/b"}', "30 404 false ", "50 TypeError", "70 200 true slow one"])

    def test_a_request_times_out_fails_or_blocks(self):
        code = """function send(url, timeout, isAsync) {
                      const xhr = new XMLHttpRequest();
                      xhr.open('GET', url, isAsync);
                      xhr.timeout = timeout;
                      xhr.onload = xhr.ontimeout = xhr.onerror = (e) =>
                          console.log(Math.round(performance.now()), e.type, xhr.status);
                      xhr.send();
                  }
                  send('/?delay=500', 200, true);
                  send('/?fail', 0, true);
                  send('/?delay=100', 0, false);"""
        self.assertEqual(self.log(code), ["100 load 200", "100 error 0", "200 timeout 0"])

    def test_a_files_name_scripts_its_reading(self):
        code = """const reader = new FileReader();
                  reader.onload = () => console.log(Math.round(performance.now()), reader.result);
                  reader.readAsText(new File(['text'], 'a.txt?delay=80'));"""
        self.assertEqual(self.log(code), ["80 text"])

    def test_timers_are_numbered_from_one(self):
        code = """console.log(setTimeout(() => console.log('a')), setInterval(() => console.log('b')));
                  clearTimeout('2');"""
        self.assertEqual(self.log(code), ["1 2", "a"])

    def test_an_observed_element_reports_again_once_it_is_back_in_the_document(self):
        for observer, detail in [("ResizeObserver", "contentRect.height > 0"), ("IntersectionObserver", "isIntersecting")]:
            with self.subTest(observer=observer):
                self.assertEqual(self.log(f"""
                    const box = document.body.appendChild(document.createElement('div'));
                    const inner = box.appendChild(document.createElement('p'));
                    inner.style.height = '10px';
                    new {observer}(([entry]) => console.log(entry.{detail})).observe(inner);
                    setTimeout(() => box.remove(), 100);
                    setTimeout(() => document.body.append(box), 200);"""), ["true", "false", "true"])

    def test_the_default_page(self):
        self.assertEqual(self.log("console.log(document.body.innerHTML, document.querySelector('.outer > .inner'));"),
                         ['<div id="outer"><div id="inner">x</div></div> <div id="inner">'])

    def test_a_scenario_has_its_own_page_and_user(self):
        self.write("a.yaml", "input: [{at: 5, type: keydown, target: input}]\n"
                             "dom: {form: {input: {}}, note: {}}\n"
                             "js: |\n"
                             "  onkeydown = (e) => console.log(e.target.parentNode, e.isTrusted, document.body.children.length);\n")
        self.assertEqual(self.log_of("a.yaml"), ['<form id="form"> true 2'])

    def test_a_script_may_take_the_windows_names(self):
        code = "var event = 1, innerWidth = 2, history = 3; function scroll() { return 4; }\n" \
               "console.log(event, innerWidth, history, scroll(), window.innerHeight);"
        self.assertEqual(self.log(code), ["1 2 3 4 600"])

    def test_what_would_queue_unknown_tasks_is_refused(self):
        refused = {
            "document.createElement('iframe')": "<iframe>",
            "inner.innerHTML = '<img src=x>'": "<img>",
            "inner.innerHTML = '<p>open'": "unclosed <p>",
            "inner.style.transition = 'width 1s'": "transition",
            "inner.style.height = '50%'; inner.offsetHeight": "height: 50%",
            "inner.style.padding = '1px'; new ResizeObserver(() => {}).observe(inner)": "padding: 1px",
            "document.querySelector('div:hover')": "div:hover",
            "inner.attachShadow({ mode: 'open' })": "attachShadow",
            "location.hash = 'a'": "navigation",
            "indexedDB.open('a')": "indexedDB",
            "inner.style.height = '900px'; new IntersectionObserver(() => {}, { threshold: 1 }).observe(inner)":
                "threshold",
        }
        for code, name in refused.items():
            with self.subTest(code=code):
                self.write("a.js", f"const inner = document.getElementById('inner');\n{code}")
                self.assertIn(name, self.loopsim("run", "a.js", status=2).stderr.splitlines()[0])


if __name__ == "__main__":
    unittest.main()
