#pragma once

#include <functional>

#include "core/work.hpp"

namespace mirante::core {

/// The last step of a job. These run one at a time, in the order in which the jobs were made.
using Finish = std::function<void()>;

/// The middle step, which runs on any thread beside others.
using Job = std::function<Finish()>;

/// Runs the jobs that `next` makes, one call at a time, until it gives an empty one. Few are in hand at once, so memory
/// stays small. Of several failures, the earliest job's is thrown, whatever the threads.
void run_pipeline(Work& work, const std::function<Job()>& next);

}  // namespace mirante::core
