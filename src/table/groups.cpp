#include "table/groups.hpp"

#include <string>

#include "table/text.hpp"

namespace mirante::table {

void Groups::read(const Batch& batch, std::span<const std::size_t> columns) {
    std::string key;
    for (std::size_t row = 0; row < batch.size(); ++row) {
        key.clear();
        for (const std::size_t column : columns) {
            append_folded_case(key, batch.cell(row, column));
            key += '\xFF';  // No UTF-8 text holds this byte.
        }
        of_row.push_back(keys.add(key));
    }
}

}  // namespace mirante::table
