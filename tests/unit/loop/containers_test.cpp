#include "loop/agenda.h"
#include "loop/fifo.h"
#include "loop/slots.h"

#include <doctest/doctest.h>

#include <deque>
#include <map>
#include <random>
#include <vector>

using namespace loopsim;

TEST_CASE("an agenda gives entries by due time, then by arrival") {
    std::mt19937 random(1);
    for (const unsigned distinct_times : {3U, 40U, 5000U}) {
        Agenda<int> agenda;
        std::multimap<Time, int> model;
        bool agrees = true;
        for (int step = 0; step < 20'000; ++step) {
            if (step % 5000 == 4999) {
                agenda.remove_if([](int entry) { return entry % 2 == 0; });
                std::erase_if(model, [](const auto& entry) { return entry.second % 2 == 0; });
            } else if (model.empty() || random() % 5 < 3) {
                const Time due(Duration::milliseconds(static_cast<int>(random() % distinct_times)));
                agenda.push(due, step);
                model.emplace(due, step);
            } else {
                agrees = agrees && agenda.next_due() == model.begin()->first &&
                         agenda.pop() == model.begin()->second;
                model.erase(model.begin());
            }
        }
        CHECK(agrees);
        CHECK(agenda.size() == model.size());
    }
}

TEST_CASE("an agenda hands over all that is due first, however it was batched") {
    std::mt19937 random(3);
    Agenda<int> agenda;
    std::map<Time, std::vector<int>> model;
    for (int entry = 0; entry < 20'000; ++entry) {
        const Time due(Duration::milliseconds(static_cast<int>(random() % 3000)));
        agenda.push(due, entry);
        model[due].push_back(entry);
    }
    for (auto& [due, entries] : model) {
        const std::span<int> first = agenda.first_due();
        REQUIRE(std::vector(first.begin(), first.end()) == entries);
        std::reverse(first.begin(), first.end());
        for (; !entries.empty(); entries.pop_back()) {
            REQUIRE(agenda.pop() == entries.back());
        }
    }
    CHECK(agenda.empty());
}

TEST_CASE("a fifo keeps its order as it wraps, grows and is copied") {
    std::mt19937 random(2);
    Fifo<int> fifo;
    std::deque<int> model;
    for (int step = 0; step < 3000; ++step) {
        if (model.empty() || random() % 5 < 3) {
            fifo.push_back(step);
            model.push_back(step);
        } else {
            const std::size_t index = random() % std::min<std::size_t>(model.size(), 3);
            REQUIRE(fifo.take(index) == model[index]);
            model.erase(model.begin() + static_cast<std::ptrdiff_t>(index));
        }
    }
    const Fifo<int> copy = fifo;
    fifo.clear();
    std::deque<int> copied;
    copy.for_each([&](int entry) { copied.push_back(entry); });
    CHECK(copied == model);
}

TEST_CASE("an id finds nothing once its record is gone, or in another pool") {
    Slots<int, 1> timers;
    Slots<int, 2> frames;
    const HostId first = timers.add(1);
    frames.add(2);
    timers.remove(first);
    const HostId second = timers.add(3);
    CHECK(timers.find(first) == nullptr);
    CHECK(timers.find(HostId::none) == nullptr);
    CHECK(frames.find(first) == nullptr);
    CHECK(timers[second] == 3);
}
