#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <map>
#include <tuple>
#include <vector>

// A script does the same whenever it is told the same. Most runs of a search differ only in their
// times, which a script is not told, so they need no engine: what it did before is played back.

namespace loopsim::js {

/// One word of all that passed between a realm and the runtime.
struct Word {
    std::uint64_t bits = 0;
    /// By the runtime. All else is heard from the realm.
    bool is_told = false;

    bool operator==(const Word&) const = default;
};

/// The transcripts of earlier runs, as a tree that forks wherever they were told different things.
/// Any number of threads may play them back, while none adds to them.
class Transcripts {
public:
    /// A place in one of them.
    struct Cursor {
        std::size_t stretch = 0;
        std::size_t offset = 0;
    };

    /// A place, and what is told there.
    using Fork = std::tuple<std::size_t, std::size_t, std::uint64_t>;

    bool empty() const { return stretches_.front().empty(); }
    /// Past a bound on their size, it keeps no more.
    void add(const std::vector<Word>& transcript);
    /// Whether it would keep a run that leaves the others there.
    bool can_fork(const Fork& fork) const;
    /// Moves past the word, if some run has it there.
    bool pass(Cursor& cursor, Word word) const;
    /// Null at the end of a stretch.
    const Word* at(Cursor cursor) const {
        const std::vector<Word>& stretch = stretches_[cursor.stretch];
        return cursor.offset < stretch.size() ? &stretch[cursor.offset] : nullptr;
    }

private:
    std::vector<std::vector<Word>> stretches_{1};
    /// The stretch that follows each.
    std::map<Fork, std::size_t> forks_;
    std::size_t words_ = 0;
};

/// Ends a run that is played back, once it has left all that is known. It must be made again.
class NotInTranscripts : public std::exception {};

/// That of one run, as it is written or played back.
class Transcript {
public:
    /// One to be written.
    Transcript() = default;
    explicit Transcript(const Transcripts& known) : known_(&known) {}

    bool is_played_back() const { return known_ != nullptr; }
    /// Whether NotInTranscripts has been thrown, whoever caught it.
    bool is_lost() const { return is_lost_; }
    /// Where it was lost.
    Transcripts::Fork missing_fork() const {
        return {cursor_.stretch, cursor_.offset, missing_word_};
    }
    /// What was written. Of a long run, only the start.
    std::vector<Word> take_words() { return std::move(words_); }

    void tell(std::uint64_t bits);
    void write_heard(std::uint64_t bits) { write({bits, false}); }
    std::uint64_t play_heard();
    /// For what cannot be written down. Nothing after it is.
    void break_off();

private:
    void write(Word word);

    const Transcripts* known_ = nullptr;
    Transcripts::Cursor cursor_;
    std::vector<Word> words_;
    std::uint64_t missing_word_ = 0;
    bool is_lost_ = false;
};

} // namespace loopsim::js
