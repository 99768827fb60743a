#pragma once

#include "core/source.h"

#include <cstdint>
#include <memory>
#include <string_view>

namespace loopsim {

/// An interned name: of a callback, a promise, a queue, an agent, an event type.
enum class Label : std::uint32_t { none = 0 };

/// The texts behind a run's labels. It only grows, so copies of a run share one table.
class Labels {
public:
    Labels();
    Labels(const Labels&) = delete;
    Labels& operator=(const Labels&) = delete;
    ~Labels();

    /// The same text at the same position gives the same label. Empty text gives Label::none.
    Label intern(std::string_view text, SourcePosition position = {});

    /// Stays valid for as long as the table does.
    std::string_view text(Label label) const;
    SourcePosition position(Label label) const;

    /// From now on, several threads may use it at once.
    void share() const;

private:
    struct Table;
    std::unique_ptr<Table> table_;
};

} // namespace loopsim
