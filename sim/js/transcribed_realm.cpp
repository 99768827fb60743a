#include "js/transcribed_realm.h"

#include "js/split_mix.h"

#include <bit>
#include <cstring>
#include <type_traits>
#include <utility>

namespace loopsim::js {

namespace {

/// What the runtime asks of a realm, or of the arguments that a realm shows it.
enum class Request : std::uint8_t {
    start_ticking,
    boot,
    call_job,
    call,
    call_with,
    store_result,
    clear,
    position,
    facts,
    describe,
    origin,
    last_throw,
    is_pending,
    is_handled,
    is_rejected,
    store_reason,
    note,
    set_note,
    number,
    flag,
    is_undefined,
    is_text,
    text,
    id,
    function,
    store,
    give_number,
    give_flag,
    give_text,
    give_id,
    give_stored,
    give_all_stored,
    go_on,
};

/// What a realm does in the course of a call.
enum class Deed : std::uint8_t {
    returns,
    ticks,
    calls_native,
    reads_date,
    evaluates,
    asks_context,
    enqueues_job,
    tracks_rejection
};

template <class Value> std::uint64_t bits_of(const Value& value) {
    if constexpr (std::is_same_v<Value, double>) {
        return std::bit_cast<std::uint64_t>(value);
    } else if constexpr (std::is_same_v<Value, std::string_view>) {
        return std::hash<std::string_view>{}(value);
    } else {
        return static_cast<std::uint64_t>(value);
    }
}

/// Turns values into the words of a transcript, and back.
class Scribe {
public:
    explicit Scribe(Transcript& transcript) : transcript_(&transcript) {}

    Transcript& transcript() const { return *transcript_; }
    /// Ticks are far too many for a word each.
    void count_tick() { ++ticks_; }

    template <class... Values> void tell(Request request, const Values&... values) {
        write_ticks();
        std::uint64_t hash = bits_of(request);
        ((hash = mixed(hash + golden_ratio) + bits_of(values)), ...);
        transcript_->tell(hash);
    }

    /// `real` gives the answer, unless that is played back.
    template <class Real, class... Values>
    auto ask(Real real, Request request, const Values&... values) {
        tell(request, values...);
        using Answer = decltype(real());
        if constexpr (std::is_void_v<Answer>) {
            if (!transcript_->is_played_back()) {
                real();
            }
        } else if (transcript_->is_played_back()) {
            return play<Answer>();
        } else {
            Answer answer = real();
            write(answer);
            return answer;
        }
    }

    template <class... Values> void write_deed(Deed deed, const Values&... values) {
        write_ticks();
        write(deed);
        (write(values), ...);
    }

    template <class Value> Value play() {
        if constexpr (std::is_same_v<Value, double>) {
            return std::bit_cast<double>(transcript_->play_heard());
        } else if constexpr (std::is_same_v<Value, std::string>) {
            std::string text(play<std::size_t>(), ' ');
            for (std::size_t at = 0; at < text.size(); at += sizeof(std::uint64_t)) {
                const std::uint64_t bits = transcript_->play_heard();
                std::memcpy(&text[at], &bits, std::min(sizeof bits, text.size() - at));
            }
            return text;
        } else if constexpr (std::is_same_v<Value, SourcePosition>) {
            return {play<std::uint32_t>(), play<std::uint32_t>()};
        } else if constexpr (std::is_same_v<Value, FunctionFacts>) {
            return {play<std::string>(), play<std::string>(), play<std::uint32_t>()};
        } else {
            return static_cast<Value>(transcript_->play_heard());
        }
    }

private:
    template <class Value> void write(const Value& value) {
        transcript_->write_heard(bits_of(value));
    }
    void write(const std::string& text) {
        write(text.size());
        for (std::size_t at = 0; at < text.size(); at += sizeof(std::uint64_t)) {
            std::uint64_t bits = 0;
            std::memcpy(&bits, &text[at], std::min(sizeof bits, text.size() - at));
            write(bits);
        }
    }
    void write(const SourcePosition& position) {
        write(position.line);
        write(position.column);
    }
    void write(const FunctionFacts& facts) {
        write(facts.name);
        write(facts.text);
        write(facts.line);
    }
    void write_ticks() {
        if (ticks_ > 0) {
            write(Deed::ticks);
            write(std::exchange(ticks_, 0));
        }
    }

    Transcript* transcript_;
    std::uint64_t ticks_ = 0;
};

class TranscribedArguments final : public Arguments {
public:
    /// `real` is null if they are played back.
    TranscribedArguments(Scribe& scribe, Arguments* real) : scribe_(&scribe), real_(real) {}

    double number(std::size_t index) const override {
        return ask(&Arguments::number, Request::number, index);
    }
    bool flag(std::size_t index) const override {
        return ask(&Arguments::flag, Request::flag, index);
    }
    bool is_undefined(std::size_t index) const override {
        return ask(&Arguments::is_undefined, Request::is_undefined, index);
    }
    bool is_text(std::size_t index) const override {
        return ask(&Arguments::is_text, Request::is_text, index);
    }
    std::string text(std::size_t index) const override {
        return ask(&Arguments::text, Request::text, index);
    }
    std::uint64_t id(std::size_t index) const override {
        return ask(&Arguments::id, Request::id, index);
    }
    FunctionId function(std::size_t index) const override {
        return ask(&Arguments::function, Request::function, index);
    }
    void store(std::size_t index, Slot slot) const override {
        ask(&Arguments::store, Request::store, index, slot);
    }

    void give_number(double number) override {
        ask(&Arguments::give_number, Request::give_number, number);
    }
    void give_flag(bool flag) override { ask(&Arguments::give_flag, Request::give_flag, flag); }
    void give_text(std::string_view text) override {
        ask(&Arguments::give_text, Request::give_text, text);
    }
    void give_id(std::uint64_t id) override { ask(&Arguments::give_id, Request::give_id, id); }
    void give_stored(Slot slot) override {
        ask(&Arguments::give_stored, Request::give_stored, slot);
    }
    void give_all_stored(std::span<const Slot> slots) override {
        const std::string_view bytes(reinterpret_cast<const char*>(slots.data()),
                                     slots.size_bytes());
        scribe_->ask([&] { real_->give_all_stored(slots); }, Request::give_all_stored, bytes);
    }

private:
    template <class Member, class... Values>
    std::invoke_result_t<Member, Arguments*, Values...> ask(Member member, Request request,
                                                            Values... values) const {
        return scribe_->ask([&] { return (real_->*member)(values...); }, request, values...);
    }

    Scribe* scribe_;
    Arguments* real_;
};

/// A realm to the runtime, and an embedder to the real realm if there is one.
class TranscribedRealm final : public Realm, public Embedder {
public:
    TranscribedRealm(Embedder& runtime, Transcript& transcript)
        : runtime_(&runtime), scribe_(transcript) {}
    void pass_on_to(std::unique_ptr<Realm> real) { real_ = std::move(real); }

    void start_ticking() override { ask(&Realm::start_ticking, Request::start_ticking); }
    Returned boot() override {
        return run([&] { return real_->boot(); }, Request::boot);
    }
    Returned call_job(Slot function) override {
        return run([&] { return real_->call_job(function); }, Request::call_job, function);
    }
    Returned call(Slot function) override {
        return run([&] { return real_->call(function); }, Request::call, function);
    }
    Returned call(Slot function, const Passed& passed) override {
        return run([&] { return real_->call(function, passed); }, Request::call_with, function,
                   passed.value.has_value(), passed.value.value_or(Slot{}), passed.number,
                   passed.is_failure);
    }
    void store_result(Slot slot) override {
        ask(&Realm::store_result, Request::store_result, slot);
    }
    void clear(Slot slot) override { ask(&Realm::clear, Request::clear, slot); }

    // It is asked for where nothing may be thrown. The transcript remembers that it is lost.
    SourcePosition position() override {
        try {
            return ask(&Realm::position, Request::position);
        } catch (const NotInTranscripts&) {
            return {};
        }
    }
    FunctionFacts facts(FunctionId function) override {
        return ask(&Realm::facts, Request::facts, function);
    }
    std::string describe(Slot value) override {
        return ask(&Realm::describe, Request::describe, value);
    }
    SourcePosition origin(Slot value) override {
        return ask(&Realm::origin, Request::origin, value);
    }
    SourcePosition last_throw() override { return ask(&Realm::last_throw, Request::last_throw); }
    bool is_pending(Slot promise) override {
        return ask(&Realm::is_pending, Request::is_pending, promise);
    }
    bool is_handled(Slot promise) override {
        return ask(&Realm::is_handled, Request::is_handled, promise);
    }
    bool is_rejected(Slot promise) override {
        return ask(&Realm::is_rejected, Request::is_rejected, promise);
    }
    void store_reason(Slot promise, Slot reason) override {
        ask(&Realm::store_reason, Request::store_reason, promise, reason);
    }
    std::uint32_t note(Slot promise, PromiseNote kind) override {
        return ask(&Realm::note, Request::note, promise, kind);
    }
    void set_note(Slot promise, PromiseNote kind, std::uint32_t note) override {
        ask(&Realm::set_note, Request::set_note, promise, kind, note);
    }

    // Tracing and collecting, which are not transcribed.
    void start_tracing() override { untranscribed().start_tracing(); }
    void stop_tracing() override { untranscribed().stop_tracing(); }
    Reaction& reaction() override { return untranscribed().reaction(); }
    std::size_t heap_bytes() override { return untranscribed().heap_bytes(); }
    bool collect(const Reachability& reachability) override {
        return untranscribed().collect(reachability);
    }
    bool is_empty(Slot slot) const override { return untranscribed().is_empty(slot); }
    void take_carrier(ReactionContext context, Slot slot) override {
        untranscribed().take_carrier(context, slot);
    }
    void put_back_carrier(ReactionContext context, Slot slot) override {
        untranscribed().put_back_carrier(context, slot);
    }

private:
    // What the real realm does is written down, and passed on.

    bool tick() noexcept override {
        scribe_.count_tick();
        const bool goes_on = runtime_->tick();
        if (!goes_on) {
            untranscribed();
        }
        return goes_on;
    }
    bool call_native(std::size_t index, Arguments& arguments) noexcept override {
        scribe_.write_deed(Deed::calls_native, index);
        TranscribedArguments shown(scribe_, &arguments);
        return told(runtime_->call_native(index, shown));
    }
    void exceeded(Limit limit, SourcePosition position) noexcept override {
        untranscribed();
        runtime_->exceeded(limit, position);
    }
    double date() noexcept override {
        scribe_.write_deed(Deed::reads_date);
        return told(runtime_->date());
    }
    bool allows_evaluating(std::string_view code) noexcept override {
        scribe_.write_deed(Deed::evaluates, std::string(code));
        return told(runtime_->allows_evaluating(code));
    }
    ReactionContext context_for(const Reaction& reaction) noexcept override {
        scribe_.write_deed(Deed::asks_context);
        return told(runtime_->context_for(reaction));
    }
    void made_promise(Arguments& promise) noexcept override {
        untranscribed();
        runtime_->made_promise(promise);
    }
    bool enqueue_job(Arguments& job, ReactionContext context,
                     bool settles_promise) noexcept override {
        scribe_.write_deed(Deed::enqueues_job, context, settles_promise);
        TranscribedArguments shown(scribe_, &job);
        return told(runtime_->enqueue_job(shown, context, settles_promise));
    }
    void track_rejection(Arguments& promise, bool is_handled) noexcept override {
        scribe_.write_deed(Deed::tracks_rejection, is_handled);
        TranscribedArguments shown(scribe_, &promise);
        runtime_->track_rejection(shown, is_handled);
    }

    template <class Value> Value told(Value value) {
        scribe_.tell(Request::go_on, value);
        return value;
    }
    template <class Member, class... Values>
    std::invoke_result_t<Member, Realm*, Values...> ask(Member member, Request request,
                                                        Values... values) {
        return scribe_.ask([&] { return (real_.get()->*member)(values...); }, request, values...);
    }
    template <class Real, class... Values>
    Returned run(Real real, Request request, Values... values) {
        scribe_.tell(request, values...);
        if (!real_) {
            return play_back_call();
        }
        const Returned returned = real();
        scribe_.write_deed(Deed::returns, returned);
        return returned;
    }
    Realm& untranscribed() const {
        scribe_.transcript().break_off();
        return *real_;
    }
    Returned play_back_call();

    Embedder* runtime_;
    Scribe scribe_;
    std::unique_ptr<Realm> real_;
};

Returned TranscribedRealm::play_back_call() {
    TranscribedArguments shown(scribe_, nullptr);
    for (;;) {
        switch (scribe_.play<Deed>()) {
        case Deed::returns:
            return scribe_.play<Returned>();
        case Deed::ticks:
            for (auto ticks = scribe_.play<std::uint64_t>(); ticks > 0; --ticks) {
                if (!runtime_->tick()) {
                    untranscribed();
                }
            }
            break;
        case Deed::calls_native:
            told(runtime_->call_native(scribe_.play<std::size_t>(), shown));
            break;
        case Deed::reads_date:
            told(runtime_->date());
            break;
        case Deed::evaluates:
            told(runtime_->allows_evaluating(scribe_.play<std::string>()));
            break;
        case Deed::asks_context:
            told(runtime_->context_for({}));
            break;
        case Deed::enqueues_job: {
            const auto context = scribe_.play<ReactionContext>();
            told(runtime_->enqueue_job(shown, context, scribe_.play<bool>()));
            break;
        }
        case Deed::tracks_rejection:
            runtime_->track_rejection(shown, scribe_.play<bool>());
            break;
        }
    }
}

} // namespace

std::unique_ptr<Realm>
transcribed_realm(RealmParts parts, Transcript& transcript,
                  const std::function<std::unique_ptr<Realm>(const RealmParts&)>& new_realm) {
    auto realm = std::make_unique<TranscribedRealm>(*parts.embedder, transcript);
    if (!transcript.is_played_back()) {
        parts.embedder = realm.get();
        realm->pass_on_to(new_realm(parts));
    }
    return realm;
}

} // namespace loopsim::js
