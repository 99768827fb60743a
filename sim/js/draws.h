#pragma once

#include <cstdint>

namespace loopsim {
class Host;
class StateWalker;
} // namespace loopsim

namespace loopsim::js {

/// Math.random: one fixed sequence, any member of which a chooser may replace.
class Draws {
public:
    double next(Host& host);
    void walk(StateWalker& walker) const;

private:
    std::uint64_t count_ = 0;
    bool gave_lowest_ = false;
    bool gave_highest_ = false;
};

} // namespace loopsim::js
