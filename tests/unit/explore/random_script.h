#pragma once

#include <cstdint>
#include <random>
#include <string>
#include <vector>

namespace loopsim::testing {

/// A few lines of JavaScript that end, with requests and file operations whose times are open.
inline std::string random_script(std::uint64_t seed, bool is_for_node) {
    std::mt19937_64 random(seed);
    // `@` is a callback's body, and `%` a delay.
    std::vector<std::string> shapes{"setTimeout(() => { @ }, %);", "fetch('/a').then(() => { @ });",
                                    "fetch('/b?delay=%').then(() => { @ });",
                                    "Promise.resolve().then(() => { @ });"};
    if (is_for_node) {
        shapes.insert(
            shapes.end(),
            {"setImmediate(() => { @ });", "fs.writeFile('f', 'text %', () => { @ });",
             "fs.appendFile('f', '+', () => { @ });",
             "fs.readFile('f', 'utf8', (error, text) => { console.log(error?.code ?? text); @ });",
             "fs.stat('f', (error, stats) => { console.log(stats?.size); @ });",
             "fs.unlink('f', () => { @ });", "fs.rename('f', 'g', () => { @ });",
             "console.log(fs.existsSync('f') && fs.readFileSync('f', 'utf8')); @"});
    } else {
        shapes.insert(
            shapes.end(),
            {"fetch('/c').then((reply) => reply.text()).then(() => { @ });",
             "scheduler.postTask(() => { @ });",
             "fetch('/d', { signal: AbortSignal.timeout(%) }).then(() => { @ });",
             "{ const request = new XMLHttpRequest(); request.open('GET', '/e'); request.timeout = "
             "%; request.onloadend = () => { console.log(request.status); @ }; request.send(); }"});
    }
    std::string text =
        is_for_node ? "const fs = require('fs');\nfs.writeFileSync('f', 'the first');\nlet n = 0;\n"
                    : "let n = 0;\n";
    std::string rest = random() % 2 == 0 ? "#\n#\n" : "#\n#\n#\n";
    int nested_left = rest.size() == 4 ? 1 : 0;
    int lines = 0;
    while (!rest.empty()) {
        const char next = rest.front();
        rest.erase(0, 1);
        if (next == '#') {
            rest.insert(0, shapes[random() % shapes.size()]);
        } else if (next == '@') {
            text += random() % 4 == 0 ? "if (++n === 1) throw new Error('first');"
                                      : "console.log('L" + std::to_string(++lines) + "', ++n);";
            rest.insert(0, random() % 2 == 0 && nested_left-- > 0 ? "\n#" : "");
        } else {
            text += next == '%' ? static_cast<char>('0' + random() % 4) : next;
        }
    }
    return text;
}

} // namespace loopsim::testing
