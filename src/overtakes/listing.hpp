#pragma once

#include <functional>
#include <span>
#include <vector>

#include "overtakes/field.hpp"

namespace mirante::race {

[[nodiscard]] std::vector<Pass> passes_of(const Field& field, RowIndex rider);

void list_passes(const Field& field, const std::function<void(std::span<const Pass>)>& visit);

}  // namespace mirante::race
