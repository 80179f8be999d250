#pragma once

namespace mirante::cli {

/// Settings of the whole process that make a short run shorter. A library could not presume to make them.
void tune_process();

}  // namespace mirante::cli
