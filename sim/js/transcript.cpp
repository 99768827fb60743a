#include "js/transcript.h"

namespace loopsim::js {

namespace {

constexpr std::size_t most_words_of_a_run = 100'000;
constexpr std::size_t most_words_kept = 8'000'000;

} // namespace

bool Transcripts::pass(Cursor& cursor, Word word) const {
    if (const Word* next = at(cursor); next != nullptr && *next == word) {
        ++cursor.offset;
        return true;
    }
    const auto fork =
        word.is_told ? forks_.find({cursor.stretch, cursor.offset, word.bits}) : forks_.end();
    if (fork != forks_.end()) {
        cursor = {fork->second, 0};
    }
    return fork != forks_.end();
}

bool Transcripts::can_fork(const Fork& fork) const {
    // A run that is lost with nothing told has come to the end of one that was too long.
    return words_ < most_words_kept && std::get<2>(fork) != 0;
}

void Transcripts::add(const std::vector<Word>& transcript) {
    if (empty()) {
        stretches_.front() = transcript;
        return;
    }
    Cursor cursor;
    auto word = transcript.begin();
    while (word != transcript.end() && pass(cursor, *word)) {
        ++word;
    }
    // A realm says something new to the same words only if it has run out of time or memory.
    if (word != transcript.end() && word->is_told && words_ < most_words_kept) {
        forks_[{cursor.stretch, cursor.offset, word->bits}] = stretches_.size();
        words_ += stretches_.emplace_back(word + 1, transcript.end()).size();
    }
}

void Transcript::write(Word word) {
    if (!is_lost_ && words_.size() < most_words_of_a_run) {
        words_.push_back(word);
    }
}

void Transcript::tell(std::uint64_t bits) {
    if (!is_played_back()) {
        write({bits, true});
    } else if (is_lost_ || !known_->pass(cursor_, {bits, true})) {
        missing_word_ = is_lost_ ? missing_word_ : bits;
        break_off();
    }
}

std::uint64_t Transcript::play_heard() {
    const Word* word = known_->at(cursor_);
    if (is_lost_ || word == nullptr || word->is_told) {
        break_off();
        return 0;
    }
    ++cursor_.offset;
    return word->bits;
}

void Transcript::break_off() {
    is_lost_ = true;
    if (is_played_back()) {
        throw NotInTranscripts{};
    }
}

} // namespace loopsim::js
