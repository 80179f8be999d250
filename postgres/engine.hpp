// The wall between the two worlds. Behind it are exceptions, destructors and threads, and no call to the server.
#pragma once

#include <cstdint>
#include <span>

#include "mirante/skyline.hpp"

namespace mirante::postgres {

enum class Outcome : std::uint8_t { done, cancelled, out_of_memory, failed };

/// Sets each row's rank or, without `every_rank`, only the 1s. `is_cancelled` is called on this thread alone.
[[nodiscard]] Outcome rank_rows(std::span<const Criterion> criteria, bool every_rank, unsigned threads,
                                bool (*is_cancelled)(), std::span<std::uint32_t> ranks) noexcept;

}  // namespace mirante::postgres
