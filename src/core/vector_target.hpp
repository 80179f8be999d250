// Which kernels run: Highway's best for this CPU, or their plain twins.
#pragma once

#include <string_view>
#include <vector>

namespace mirante::core {

[[nodiscard]] bool use_vector_kernels();

/// Every target that this build can run on this CPU, best first, ending with "plain".
[[nodiscard]] const std::vector<std::string_view>& vector_targets();

/// For tests; not safe while an engine runs.
void force_vector_target(std::string_view name);

}  // namespace mirante::core
