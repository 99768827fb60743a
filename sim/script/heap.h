#pragma once

#include "loop/root_finder.h"
#include "loop/state_walker.h"
#include "script/handles.h"

#include <cstddef>
#include <cstdint>
#include <vector>

namespace loopsim::script {

/// Each comment says what the cell's members hold. Every promise also has `state`, `flags`, `site`,
/// its newest reaction in `first` while pending, and its reason in `data` once rejected.
enum class CellKind : std::uint8_t {
    free,

    /// A promise that is not itself waiting on another.
    promise,
    /// `then` makes a reaction and a promise together, so one cell is both.
    /// next: the reaction before it; scope: the handler's; data: the SchedulingState.
    reaction,
    /// A promise that follows another: scope until the first job has run, then as a reaction.
    adopting,
    /// The reaction that gives back the outcome from before a `finally`. data: that reason.
    after_finally,
    /// A reaction on one input of a combinator. scope: the combined promise.
    element,
    /// The promise of a combinator. data: the inputs that it still waits for.
    combined,

    // Scopes. scope: the one around it.
    /// first: the promise; data: its agent.
    resolvers,
    /// state: which Provided; count(): the number.
    provided,

    // A frame's own stack, on top of its scope. scope: the entry below.
    /// count(): the turns left.
    loop_counter,
    /// site: where the handler starts.
    catch_handler,
    finally_handler,
    /// What goes on after a `finally` block. state: an Exit; first: a promise; data: a reason.
    pending_exit,
    /// first: the promise.
    input,

    /// A frame of a suspended stack. state: its kind; site: its instruction; data: its function;
    /// first: its promise; scope: its stack; next: the frame above.
    saved_frame,
};

/// All that a scenario allocates has this one shape, so that one pool and one walk serve it all.
struct Cell {
    CellKind kind = CellKind::free;
    std::uint8_t state = 0;
    std::uint8_t flags = 0;
    bool is_marked = false;
    std::uint32_t site = 0;
    std::uint32_t data = 0;
    Ref first = Ref::none;
    Ref next = Ref::none;
    Ref scope = Ref::none;

    std::uint64_t count() const { return (std::uint64_t{data} << 32U) | site; }
    void set_count(std::uint64_t count) {
        site = static_cast<std::uint32_t>(count);
        data = static_cast<std::uint32_t>(count >> 32U);
    }
    bool is_on_a_stack() const { return kind >= CellKind::loop_counter; }
};

/// The cells of one run, with a mark-and-sweep collector, so that cycles of promises are freed too.
class Heap {
public:
    Cell& operator[](Ref cell) { return cells_[static_cast<std::size_t>(cell)]; }
    const Cell& operator[](Ref cell) const { return cells_[static_cast<std::size_t>(cell)]; }

    /// Invalidates references to cells. It never collects, so no Ref in a local is lost.
    Ref allocate(const Cell& cell) {
        --allocations_left_;
        const Ref result = free_ != Ref::none ? free_ : append();
        free_ = (*this)[result].next;
        (*this)[result] = cell;
        return result;
    }

    bool wants_collection() const { return allocations_left_ < 0; }
    /// Keeps a cell, and all that it refers to, through the next sweep.
    void mark(Ref root);
    /// `roots` is how many places were searched, which sets how soon it is worth searching again.
    void sweep(std::size_t roots);

    /// A cell's place among those met since the last walk, which does not depend on where it is
    /// stored; 0 for none.
    std::uint32_t meet(Ref cell);
    /// Each of these two goes through those cells and all that they reach.
    void walk_met(StateWalker& walker);
    void show_roots_of_met(RootFinder& finder);

private:
    template <class Visitor> void visit_met(Visitor visit);
    static constexpr std::int64_t least_allocations_between_collections = 1024;

    /// Work space, which is no part of a run's state and so is not copied.
    struct Scratch {
        std::vector<Ref> to_visit;
        std::vector<std::uint32_t> order_met;

        Scratch() = default;
        Scratch(const Scratch&) = delete;
        // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): nothing is assigned
        Scratch& operator=(const Scratch& /*other*/) { return *this; }
    };

    Ref append();

    std::vector<Cell> cells_{1};
    Ref free_ = Ref::none;
    std::int64_t allocations_left_ = least_allocations_between_collections;
    Scratch scratch_;
};

} // namespace loopsim::script
