#include "formats/splits/passing_rows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "formats/splits/course_order.hpp"
#include "formats/splits/timed_table.hpp"
#include "table/cells/number.hpp"
#include "table/labels.hpp"
#include "table/text.hpp"

namespace mirante::formats {
namespace {

/// The checkpoints of one race, in the order in which the file first names them.
class Checkpoints {
public:
    explicit Checkpoints(std::span<const std::size_t> columns) : columns_(columns) {}

    /// Nothing if the row names none.
    std::optional<std::uint32_t> add(table::Rows::Row row) {
        key_.clear();
        for (const std::size_t column : columns_) key_.append(table::trim(row.cell(column))).push_back('\xFF');
        if (key_.size() == columns_.size()) return std::nullopt;
        const std::uint32_t spelling = spellings_.add(key_);
        if (spelling == of_spelling_.size()) of_spelling_.push_back(add_spelling(row));
        return of_spelling_[spelling];
    }

    [[nodiscard]] const std::vector<std::string>& names() const { return names_; }

    /// Nothing unless all are numbers.
    [[nodiscard]] std::optional<std::vector<std::uint32_t>> numeric_order() const {
        if (std::ranges::any_of(numbers_, [&](const auto& numbers) { return numbers.size() != columns_.size(); }))
            return std::nullopt;
        std::vector<std::uint32_t> order = file_order();
        std::ranges::stable_sort(order, [&](std::uint32_t a, std::uint32_t b) { return numbers_[a] < numbers_[b]; });
        return order;
    }

    [[nodiscard]] std::vector<std::uint32_t> file_order() const {
        std::vector<std::uint32_t> order(names_.size());
        std::iota(order.begin(), order.end(), 0);
        return order;
    }

private:
    std::uint32_t add_spelling(table::Rows::Row row) {
        std::string key;
        std::string name;
        std::vector<double> numbers;
        for (const std::size_t column : columns_) {
            const std::string_view text = table::trim(row.cell(column));
            const std::optional<table::Number> number = table::read_number(text);
            const bool is_bare = number && number->unit.empty() && number->currency.empty() && !number->doubtful;
            if (is_bare) numbers.push_back(number->value);
            table::append_folded_case(key,
                                      is_bare ? table::number_text(number->value, number->rest) : std::string(text));
            key += '\xFF';
            name.append(name.empty() || text.empty() ? "" : " ").append(text);
        }
        const std::uint32_t checkpoint = keys_.add(key);
        if (checkpoint == names_.size()) {
            names_.push_back(std::move(name));
            numbers_.push_back(std::move(numbers));
        }
        return checkpoint;
    }

    std::span<const std::size_t> columns_;
    std::string key_;
    table::Labels spellings_;
    std::vector<std::uint32_t> of_spelling_;
    table::Labels keys_;
    std::vector<std::string> names_;
    std::vector<std::vector<double>> numbers_;
};

/// Whether a further read at one checkpoint takes the place of the one before.
bool is_earlier_read(Time read, Time before, Dial dial) {
    if (before == 0 || read == 0)
        return read != 0 ? dial.period == 0 || read > dial.period / 2 : dial.period != 0 && before < one_hour;
    const bool has_wrapped = dial.period != 0 && std::abs(read - before) > dial.period - one_hour;
    return has_wrapped ? read > before : read < before;
}

class PassingReader {
public:
    PassingReader(const TimedTable& timed, const RaceRequest& request)
        : timed_(timed),
          table_(timed.table()),
          id_(table_.header().find(request.id.value_or(""))),
          at_(table_.header().find_all(request.at)),
          time_(table_.header().find(request.time.value_or(""))),
          are_legs_(request.times == TimesAre::legs) {}

    Results read() {
        const TimeColumns column(table_, {time_}, timed_.read({&time_, 1}));
        Results results = timed_.results(column, [&](const std::vector<std::vector<Time>>& times, Dial dial) {
            double_reads_ = 0;
            std::vector<Splits> races;
            for (const std::vector<RowIndex>& rows : timed_.categories()) races.push_back(race_of(rows, times, dial));
            return races;
        });
        if (double_reads_ > 0) {
            table_.source().reading().notes.push_back(
                fmt::format("left out {} of a rider at one checkpoint; the earlier counts",
                            table::counted(double_reads_, "second read")));
        }
        return results;
    }

private:
    Splits race_of(std::span<const RowIndex> rows, const std::vector<std::vector<Time>>& times, Dial dial) {
        Splits race = timed_.empty_race(rows);
        table::Labels riders;
        Checkpoints checkpoints(at_);
        std::vector<Passing> passings;
        for (const RowIndex row : rows) {
            const table::Rows::Row cells = table_.rows()[row];
            if (table::trim(cells.cell(id_)).empty()) throw table_.error(row, id_, "the rider is missing");
            const std::uint32_t rider = riders.add(table::trim(cells.cell(id_)));
            if (rider == race.riders.size()) race.riders.push_back({.name = std::string(cells.cell(id_)), .row = row});
            if (const auto start = timed_.start_column();
                start && table::trim(table_.cell(race.riders[rider].row, *start)).empty())
                race.riders[rider].row = row;
            timed_.add_statuses(race.riders[rider], row, {&time_, 1}, times);
            if (const std::optional<std::uint32_t> checkpoint = checkpoints.add(cells)) {
                passings.push_back({rider, *checkpoint, times[0][row], row});
            } else if (times[0][row] != no_time) {
                throw table_.error(row, at_.front(), "the checkpoint is missing");
            }
        }
        const std::size_t count = checkpoints.names().size();
        if (race.riders.size() * count > (64 * rows.size()) + 10'000'000) {
            throw table_.source().error(
                0, at_.front(),
                fmt::format("it names {}, which few riders share (are --id and --at the right columns?)",
                            table::counted(count, "checkpoint")));
        }
        std::optional<std::vector<std::uint32_t>> order = checkpoints.numeric_order();
        // Durations say nothing of the order, so the rows must.
        if (!order) order = course_order(are_legs_ ? timed_by_row(passings) : passings, count, dial);
        std::vector<std::size_t> places(count);
        for (const std::uint32_t checkpoint : *order) {
            places[checkpoint] = race.checkpoints.size();
            race.checkpoints.push_back(checkpoints.names()[checkpoint]);
        }
        if (count == 0) race.checkpoints.emplace_back();
        fill(race, passings, places, dial);
        return race;
    }

    static std::vector<Passing> timed_by_row(std::vector<Passing> passings) {
        for (Passing& passing : passings) passing.time = Time{passing.row} + 1;
        return passings;
    }

    void fill(Splits& race, const std::vector<Passing>& passings, const std::vector<std::size_t>& places, Dial dial) {
        race.columns.assign(race.checkpoints.size(), time_);
        race.times.assign(race.riders.size() * race.checkpoints.size(), no_time);
        race.rows.resize(race.times.size());
        for (const Passing& passing : passings) {
            if (passing.time == no_time) continue;
            const std::size_t cell = (passing.rider * race.checkpoints.size()) + places[passing.checkpoint];
            double_reads_ += race.times[cell] != no_time ? 1 : 0;
            if (race.times[cell] != no_time && !is_earlier_read(passing.time, race.times[cell], dial)) continue;
            race.times[cell] = passing.time;
            race.rows[cell] = passing.row;
        }
    }

    const TimedTable& timed_;
    const table::WholeTable& table_;
    std::size_t id_;
    std::vector<std::size_t> at_;
    std::size_t time_;
    bool are_legs_;
    std::uint64_t double_reads_ = 0;
};

}  // namespace

Results read_passing_rows(table::Input input, const RaceRequest& request, table::Reading& reading) {
    const TimedTable timed(std::move(input), request, reading);
    return PassingReader(timed, request).read();
}

}  // namespace mirante::formats
