#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "table/cells/column.hpp"
#include "table/cells/spelling.hpp"
#include "table/rows/table.hpp"

namespace mirante::table {

/// A table held in memory, for the commands that need every row at once.
class WholeTable {
public:
    WholeTable(Input input, const Wanted& wanted, Reading& reading);

    [[nodiscard]] const Table& source() const { return table_; }
    [[nodiscard]] const Header& header() const { return table_.header(); }
    [[nodiscard]] std::size_t size() const { return starts_.back(); }

    [[nodiscard]] std::string_view cell(std::size_t row, std::size_t column) const;
    [[nodiscard]] CellKind kind(std::size_t row, std::size_t column) const;
    [[nodiscard]] std::vector<std::string_view> texts(std::size_t column) const;

    /// On threads.
    [[nodiscard]] std::vector<ReadColumn> read(std::span<const std::size_t> columns, const CellOptions& options) const;

    /// As table::decide, with the other columns' votes if they are needed.
    [[nodiscard]] Spelling decide(const Evidence& evidence) const;

    [[nodiscard]] core::FileError error(std::size_t row, std::size_t column, std::string_view what) const;

private:
    struct Place {
        const Batch& batch;
        std::size_t row;
    };

    [[nodiscard]] Place place_of(std::size_t row) const;

    Table table_;
    std::vector<Batch> batches_;
    std::vector<std::size_t> starts_ = {0};
};

/// The text by which rows fall in one group: these cells, without letter case or outer spaces.
void append_group_key(std::string& key, std::string_view cell);

}  // namespace mirante::table
