#include "table/whole_table.hpp"

#include "table/cells/votes.hpp"
#include "table/text.hpp"

namespace mirante::table {

WholeTable::WholeTable(Input input, const Wanted& wanted, Reading& reading)
    : table_(std::move(input), wanted, reading), batches_(table_.read_all()) {
    for (const Batch& batch : batches_) starts_.push_back(starts_.back() + batch.size());
    core::check_row_count(size());
}

WholeTable::Place WholeTable::place_of(std::size_t row) const {
    const auto batch = static_cast<std::size_t>(std::ranges::upper_bound(starts_, row) - starts_.begin() - 1);
    return {batches_[batch], row - starts_[batch]};
}

std::string_view WholeTable::cell(std::size_t row, std::size_t column) const {
    const Place place = place_of(row);
    return place.batch.cell(place.row, column);
}

CellKind WholeTable::kind(std::size_t row, std::size_t column) const {
    const Place place = place_of(row);
    return place.batch.kind(place.row, column);
}

std::vector<std::string_view> WholeTable::texts(std::size_t column) const {
    std::vector<std::string_view> all;
    all.reserve(size());
    for (const Batch& batch : batches_) {
        for (std::size_t row = 0; row < batch.size(); ++row) all.push_back(batch.cell(row, column));
    }
    return all;
}

std::vector<ReadColumn> WholeTable::read(std::span<const std::size_t> columns, const CellOptions& options) const {
    std::vector<ReadColumn> read(columns.size());
    core::Work work(table_.reading().execution);
    // Neighbouring columns share their cache lines, so each thread takes several through one batch at a time.
    work.for_ranges(columns.size(), (columns.size() / work.threads()) + (columns.size() % work.threads() != 0 || columns.empty() ? 1 : 0), [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) read[i].values.main.reserve(size());
        for (const Batch& batch : batches_) {
            work.poll();
            for (std::size_t i = begin; i < end; ++i) read[i].read(batch, columns[i], options);
        }
    });
    return read;
}

Spelling WholeTable::decide(const Evidence& evidence) const {
    const CellOptions& options = table_.reading().options.cells;
    const bool has_doubts = evidence.has(Evidence::doubtful_point) || evidence.has(Evidence::doubtful_comma);
    if (!has_doubts || settled_so_far(evidence, options).decimal) return table::decide(evidence, table_, std::nullopt);
    Votes votes(header().size());
    for (const Batch& batch : batches_) votes.count(votes.look(batch, options));
    return table::decide(evidence, table_, votes.verdict());
}

core::FileError WholeTable::error(std::size_t row, std::size_t column, std::string_view what) const {
    const Place place = place_of(row);
    return table_.error(place.batch, place.row, column, what);
}

void append_group_key(std::string& key, std::string_view cell) {
    append_folded_case(key, cell);
    key += '\xFF';  // No UTF-8 text holds this byte.
}

}  // namespace mirante::table
