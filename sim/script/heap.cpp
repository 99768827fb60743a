#include "script/heap.h"

#include "core/limits.h"
#include "web/collector.h"

#include <algorithm>

namespace loopsim::script {

[[gnu::noinline]] Ref Heap::append() {
    if (cells_.size() >= limits::live_promises) {
        throw LimitReached(Limit::pending_work);
    }
    cells_.emplace_back();
    return static_cast<Ref>(cells_.size() - 1);
}

void Heap::mark(Ref root) {
    std::vector<Ref>& to_visit = scratch_.to_visit;
    const auto meet = [&](Ref ref) {
        if (ref != Ref::none && !(*this)[ref].is_marked) {
            (*this)[ref].is_marked = true;
            to_visit.push_back(ref);
        }
    };
    meet(root);
    while (!to_visit.empty()) {
        const Cell& cell = (*this)[to_visit.back()];
        to_visit.pop_back();
        meet(cell.first);
        meet(cell.next);
        meet(cell.scope);
    }
}

void Heap::sweep(std::size_t roots) {
    std::size_t live = 0;
    free_ = Ref::none;
    for (std::size_t index = cells_.size() - 1; index > 0; --index) {
        Cell& cell = cells_[index];
        if (cell.is_marked) {
            cell.is_marked = false;
            ++live;
        } else {
            cell.kind = CellKind::free;
            cell.next = free_;
            free_ = static_cast<Ref>(index);
        }
    }
    // The next collection waits until it costs a constant for each allocation. Near the limit it
    // comes sooner, so that garbage is not what reaches it.
    const std::size_t room = limits::live_promises - live;
    const std::size_t wait = std::min(std::max(2 * live + roots, cells_.size() - live),
                                      std::max(room - room / 8, limits::live_promises / 4));
    allocations_left_ =
        std::max(static_cast<std::int64_t>(wait), least_allocations_between_collections);
}

std::uint32_t Heap::meet(Ref cell) {
    if (cell == Ref::none) {
        return 0;
    }
    if (scratch_.order_met.size() < cells_.size()) {
        scratch_.order_met.resize(cells_.size());
    }
    std::uint32_t& order = scratch_.order_met[static_cast<std::size_t>(cell)];
    if (order == 0) {
        scratch_.to_visit.push_back(cell);
        order = static_cast<std::uint32_t>(scratch_.to_visit.size());
    }
    return order;
}

/// `visit` is to meet what each cell refers to.
template <class Visitor> void Heap::visit_met(Visitor visit) {
    std::vector<Ref>& met = scratch_.to_visit;
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows as it is walked
    for (std::size_t index = 0; index < met.size(); ++index) {
        visit((*this)[met[index]]);
    }
    for (const Ref cell : met) {
        scratch_.order_met[static_cast<std::size_t>(cell)] = 0;
    }
    met.clear();
}

void Heap::walk_met(StateWalker& walker) {
    visit_met([&](const Cell& cell) {
        walker.number(static_cast<unsigned>(cell.kind) << 16U | unsigned{cell.state} << 8U |
                      cell.flags);
        walker.number(cell.count());
        walker.number(meet(cell.first));
        walker.number(meet(cell.next));
        walker.number(meet(cell.scope));
    });
}

void Heap::show_roots_of_met(RootFinder& finder) {
    visit_met([&](const Cell& cell) {
        // Once a reaction is rejected this is its reason, which at worst keeps a target more.
        web::show_held(SchedulingState{cell.kind == CellKind::reaction ? cell.data : 0}, finder);
        for (const Ref next : {cell.first, cell.next, cell.scope}) {
            meet(next);
        }
    });
}

} // namespace loopsim::script
