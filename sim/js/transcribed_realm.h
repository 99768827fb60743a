#pragma once

#include "js/engine.h"
#include "js/transcript.h"

#include <functional>
#include <memory>

namespace loopsim::js {

/// A realm for a run that is not traced. If the transcript is one to be written, it passes all on
/// to the realm that `new_realm` makes. If it is one to be played back, there is no such realm.
std::unique_ptr<Realm>
transcribed_realm(RealmParts parts, Transcript& transcript,
                  const std::function<std::unique_ptr<Realm>(const RealmParts&)>& new_realm);

} // namespace loopsim::js
