#include "explore/search/replay.h"

#include "core/error.h"
#include "explore/search/effort.h"
#include "explore/search/meetings.h"

#include <utility>

namespace loopsim::explore {

namespace {

/// Each turn may be a junction for this many after a choice. Later, only round numbers are.
constexpr std::uint64_t turns_watched_closely = 32;
constexpr std::uint64_t turns_transcribed_ahead = 100;
/// A run stops looking for junctions once their fingerprints have cost this much.
constexpr std::uint64_t most_fingerprint_words = 4'000'000;
constexpr std::uint64_t words_per_step = 4;
constexpr std::uint64_t steps_per_line = 15;
constexpr std::uint64_t steps_per_departure = 20;

class Replayer final : public Chooser, public TraceSink {
public:
    /// `chooser` is null if the run follows `start`.
    Replayer(const ReplaySettings& settings, std::span<const Deviation> start, Chooser* chooser)
        : settings_(settings), scope_(settings.scope), start_(start), chooser_(chooser) {}

    /// `transcript` may be null.
    Replay run(js::Transcript* transcript);

    std::size_t choose(const Choice& choice) override;
    bool takes_symbolic_times() const override { return true; }
    Interest interest() const override { return scope_.interest; }
    void record(const Event& event) override;

private:
    bool is_on_its_own() const { return chooser_ == nullptr && start_.empty(); }
    void take_turns(World& world);
    void look_for_junction(World& world);
    std::size_t answer(std::uint32_t index, const Choice& choice);
    void note_untaken(std::uint32_t index, const Choice& choice);

    const ReplaySettings& settings_;
    const Scope& scope_;
    std::span<const Deviation> start_;
    Chooser* chooser_;
    Replay replay_;
    ChoiceCounter counter_;
    std::uint32_t delays_ = 0;
    std::uint64_t fingerprint_words_ = 0;
    std::uint64_t steps_ = 0;
    /// The last state looked at, until the run has an answer to leave untaken.
    std::optional<Replay::Junction> junction_;
};

Replay Replayer::run(js::Transcript* transcript) {
    const Simulation& simulation = settings_.simulation;
    const std::unique_ptr<World> world = simulation.start(settings_.options, this, transcript);
    world->set_chooser(this);
    try {
        take_turns(*world);
        // An engine costs far more to start than to go on, and other runs will come this way.
        const bool is_written = transcript != nullptr && !transcript->is_played_back();
        for (std::uint64_t turn = 0; is_written && replay_.end == Replay::End::merged &&
                                     turn < turns_transcribed_ahead && world->step();
             ++turn) {
        }
    } catch (const InputError&) {
        replay_.error = replay_.end == Replay::End::over ? std::current_exception() : nullptr;
    } catch (const js::NotInTranscripts&) {
        // The transcript says so.
    }
    replay_.outcome = world->outcome();
    replay_.openness = world->openness();
    replay_.slack_spent = world->bounds().slack - world->slack_left();
    steps_ += world->steps_taken() + fingerprint_words_ / words_per_step;
    const bool needs_engine =
        simulation.program().javascript && (transcript == nullptr || !transcript->is_played_back());
    replay_.cost = Effort::cost_of_run(steps_, needs_engine);
    return std::move(replay_);
}

void Replayer::take_turns(World& world) {
    std::uint64_t quiet_turns = 0;
    std::uint64_t tasks_when_asked = 0;
    std::uint64_t meeting = 0;
    while (replay_.end == Replay::End::over) {
        const std::uint32_t choices = replay_.choices;
        if (!world.step()) {
            return;
        }
        const std::uint64_t tasks = world.statistics().tasks;
        if (replay_.choices != choices) {
            quiet_turns = 0;
            tasks_when_asked = tasks;
        }
        if (is_on_its_own() && replay_.end == Replay::End::over && replay_.choices > 0 &&
            (quiet_turns++ < turns_watched_closely || tasks >= meeting)) {
            meeting = next_meeting(tasks, tasks_when_asked);
            look_for_junction(world);
        }
    }
}

void Replayer::look_for_junction(World& world) {
    if (fingerprint_words_ > most_fingerprint_words || replay_.has_more_untaken) {
        return;
    }
    // A scenario's state does not hold what it has logged.
    std::vector<std::int64_t> room{world.slack_left().in_microseconds()};
    Fingerprint state = world.fingerprint(room);
    state.high += delays_ + (std::uint64_t{replay_.progress} << 32U);
    fingerprint_words_ += world.fingerprint_words();
    junction_ = {state, std::move(room), replay_.untaken.size()};
    if (settings_.is_known(*junction_)) {
        replay_.end = Replay::End::merged;
    }
}

std::size_t Replayer::choose(const Choice& choice) {
    if (replay_.end != Replay::End::over) {
        return 0;
    }
    const std::uint32_t index = replay_.choices++;
    const std::size_t option = answer(index, choice);
    if (option != 0) {
        steps_ += steps_per_departure;
        delays_ += scope_.counts_as_delay(choice, option) ? 1 : 0;
        const Option taken = choice.option(option);
        replay_.departures.push_back(
            {{index, static_cast<std::uint32_t>(option), is_symbolic(choice, option)},
             static_cast<std::uint32_t>(replay_.log.size()),
             taken.time.is_symbolic() ? ""
                                      : describe(taken, *settings_.simulation.header().labels)});
    }
    if (scope_.progress) {
        const ChoiceKey key = counter_.next(choice);
        if (option != 0) {
            replay_.picks.emplace(key, option);
        }
        if (choice.kind == ChoiceKind::random || choice.kind == ChoiceKind::duration) {
            replay_.values.emplace_back(key, choice.size());
        }
    }
    return option;
}

std::size_t Replayer::answer(std::uint32_t index, const Choice& choice) {
    if (chooser_ != nullptr) {
        return chooser_->choose(choice);
    }
    if (start_.empty()) {
        note_untaken(index, choice);
    } else if (const Deviation next = start_.front(); next.choice == index) {
        start_ = start_.subspan(1);
        return next.option;
    }
    return 0;
}

void Replayer::note_untaken(std::uint32_t index, const Choice& choice) {
    for (std::uint32_t option = scope_.option_from(1, choice, delays_); option != 0;
         option = scope_.option_from(option + 1, choice, delays_)) {
        if (replay_.untaken.size() >= settings_.most_untaken) {
            replay_.has_more_untaken = true;
            return;
        }
        if (junction_) {
            replay_.junctions.push_back(*junction_);
            junction_.reset();
        }
        replay_.untaken.push_back({index, option, is_symbolic(choice, option)});
    }
}

void Replayer::record(const Event& event) {
    if (replay_.end != Replay::End::over) {
        return;
    }
    const std::optional<std::string_view> line = scope_.goal ? scope_.goal(event) : event.text;
    if (!line) {
        return;
    }
    steps_ += steps_per_line + line->size() / 2;
    replay_.log.emplace_back(*line);
    if (scope_.goal) {
        replay_.end = Replay::End::at_goal;
    } else if (scope_.progress) {
        const std::optional<std::uint32_t> progress = scope_.progress(replay_.progress, *line);
        replay_.progress = progress.value_or(replay_.progress);
        replay_.end = progress ? Replay::End::over : Replay::End::astray;
    }
}

} // namespace

Replay replay(const ReplaySettings& settings, const Schedule& start) {
    js::Transcript written;
    Replay replay =
        Replayer(settings, start, nullptr).run(settings.keeps_transcripts() ? &written : nullptr);
    replay.transcript = written.take_words();
    return replay;
}

Replay play_back(const ReplaySettings& settings, const Schedule& start,
                 const js::Transcripts& transcripts) {
    js::Transcript played(transcripts);
    Replay replay = Replayer(settings, start, nullptr).run(&played);
    return played.is_lost() ? Replay{.end = Replay::End::astray,
                                     .cost = replay.cost,
                                     .missing_fork = played.missing_fork()}
                            : std::move(replay);
}

Replay replay(const ReplaySettings& settings, Chooser& chooser) {
    return Replayer(settings, {}, &chooser).run(nullptr);
}

} // namespace loopsim::explore
