#include "js/draws.h"

#include "js/split_mix.h"
#include "loop/host.h"

#include <array>
#include <utility>

namespace loopsim::js {

double Draws::next(Host& host) {
    constexpr unsigned spare_bits = 64 - 53;
    constexpr double smallest_step = 0x1p-53;
    const double usual =
        static_cast<double>(mixed(++count_ * golden_ratio) >> spare_bits) * smallest_step;
    host.world().openness().draws = true;
    if (!host.has_chooser() || host.world().bounds().fixes_random) {
        return usual;
    }
    // After the usual value come the thousandths, from 0 to 1.
    constexpr std::size_t levels = 1000;
    static constexpr std::array<Option, 2> options{{{}, {"Math.random() gives about {seconds}"}}};
    const std::size_t option = host.choose({ChoiceKind::random, host.now(), options, levels});
    if (option == 0) {
        return usual;
    }
    // No value comes twice, or else ids that are made from them would collide.
    const std::size_t level = option - 1;
    if (level == 0 && !std::exchange(gave_lowest_, true)) {
        return 0;
    }
    if (level == levels && !std::exchange(gave_highest_, true)) {
        return 1 - smallest_step;
    }
    const double near = (static_cast<double>(std::min(level, levels - 1)) + usual) / levels;
    return std::min(near, 1 - smallest_step);
}

void Draws::walk(StateWalker& walker) const {
    walker.number(gave_lowest_);
    walker.number(gave_highest_);
}

} // namespace loopsim::js
