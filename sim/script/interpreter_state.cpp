// The interpreter's state as others see it: asked about, collected, copied and walked.

#include "script/interpreter.h"

namespace loopsim::script {

namespace {

class Marker final : public RootFinder {
public:
    explicit Marker(Heap& heap) : heap_(&heap) {}

    void handle(Handle value) override {
        ++roots_;
        if (const Ref cell = cell_of(value); cell != Ref::none) {
            heap_->mark(cell);
        }
    }

    std::size_t roots() const { return roots_; }

private:
    Heap* heap_;
    std::size_t roots_ = 0;
};

} // namespace

Interpreter::Interpreter(const Code& code, const Labels& labels)
    : code_(code), labels_(labels), promises_(code), globals_(code.globals.size()) {}

bool Interpreter::is_handled(Handle promise) const {
    return (heap()[cell_of(promise)].flags & Promises::is_handled) != 0;
}

void Interpreter::mark_reported(Handle promise) {
    heap()[cell_of(promise)].flags |= Promises::was_reported;
}

Handle Interpreter::reason_of(Handle promise) {
    return error_handle(Label{heap()[cell_of(promise)].data});
}

std::string Interpreter::describe(Handle value) {
    return std::string(labels_->text(error_text(value)));
}

void Interpreter::collect(Host& host) {
    Marker marker(heap());
    host.world().show_roots(marker);
    heap().mark(Promises::already_fulfilled);
    for (const Frame& frame : frames_) {
        heap().mark(frame.top);
        heap().mark(frame.promise);
    }
    std::size_t places = marker.roots() + frames_.size() + host.world().agent_count();
    globals_.for_each([&](AgentId /*agent*/, std::uint32_t slot, std::int64_t value) {
        ++places;
        if (code_->globals[slot] == Global::promise) {
            heap().mark(static_cast<Ref>(value));
        }
    });
    heap().sweep(places);
}

bool Interpreter::only_logs(Handle callback) const {
    if (kind_of(callback) != HandleKind::function) {
        return false;
    }
    std::uint32_t next = code_->function(function_of(callback)).entry;
    while (code_->instructions[next].op == Op::log) {
        ++next;
    }
    return code_->instructions[next].op == Op::return_;
}

void Interpreter::copy_from(const Runtime& other) {
    *this = static_cast<const Interpreter&>(other);
}

void Interpreter::walk_handle(Handle handle, StateWalker& walker) {
    walker.number(handle.tag);
    if (const Ref cell = cell_of(handle); cell != Ref::none) {
        walker.number(heap().meet(cell));
    } else {
        walker.number(handle.index);
    }
}

void Interpreter::walk(StateWalker& walker) {
    walker.enter_agent(AgentId::main);
    globals_.for_each([&](AgentId agent, std::uint32_t slot, std::int64_t value) {
        if (agent != AgentId::main) {
            walker.enter_agent(agent);
            walker.number(static_cast<std::uint64_t>(agent) << 32U | slot);
        }
        switch (code_->globals[slot]) {
        case Global::integer:
            return walker.number(value);
        case Global::promise:
            return walker.number(heap().meet(static_cast<Ref>(value)));
        case Global::host_id:
            return walker.reference(static_cast<HostId>(value));
        }
    });
    walker.number(0);
    heap().walk_met(walker);
}

void Interpreter::reach(Handle handle) {
    heap().meet(cell_of(handle));
}

void Interpreter::show_roots(RootFinder& finder) {
    globals_.for_each([&](AgentId /*agent*/, std::uint32_t slot, std::int64_t value) {
        if (code_->globals[slot] == Global::promise) {
            heap().meet(static_cast<Ref>(value));
        } else if (code_->globals[slot] == Global::host_id) {
            finder.reference(static_cast<HostId>(value));
        }
    });
    heap().show_roots_of_met(finder);
}

} // namespace loopsim::script
