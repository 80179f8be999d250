#include "mirante/skyline.hpp"

#include <nanobind/stl/optional.h>
#include <nanobind/stl/vector.h>

#include <optional>

#include "bindings.hpp"

namespace mirante::python {
namespace {

using Block = nb::ndarray<nb::ro, nb::ndim<2>, nb::device::cpu>;
using Flags = nb::ndarray<const bool, nb::ndim<2>, nb::f_contig, nb::device::cpu>;
using Groups = Input<std::uint32_t, nb::ndim<1>>;

std::vector<Goal> goals_of(const std::vector<bool>& maximize) {
    std::vector<Goal> goals;
    goals.reserve(maximize.size());
    for (const bool up : maximize) goals.push_back(up ? Goal::max : Goal::min);
    return goals;
}

/// Criteria that view some arrays, and keep them alive.
class Criteria {
public:
    Criteria(std::vector<Block> blocks, std::vector<std::optional<Flags>> missing, const std::vector<bool>& maximize,
             unsigned threads)
        : blocks_(std::move(blocks)), missing_(std::move(missing)), threads_(threads) {
        for (std::size_t i = 0; i < blocks_.size(); ++i) {
            for (std::size_t column = 0; column < blocks_[i].shape(1); ++column) {
                criteria_.push_back({column_of(blocks_[i], missing_.at(i), column),
                                     maximize.at(criteria_.size()) ? Goal::max : Goal::min});
            }
        }
    }

    void set_options(std::optional<Groups> groups, int missing, bool distinct) {
        groups_ = std::move(groups);
        options_ = {.missing = static_cast<Missing>(missing), .distinct = distinct};
        if (groups_) options_.groups = {groups_->data(), groups_->size()};
    }

    template <class Ask>
    [[nodiscard]] auto ask(const Ask& question) const {
        return without_gil(threads_, [&](const Execution& execution) {
            SkylineOptions options = options_;
            options.execution = execution;
            return question(criteria_, options);
        });
    }

    [[nodiscard]] nb::ndarray<nb::numpy, bool, nb::ndim<1>> mask() const {
        const std::vector<RowIndex> rows = ask(skyline);
        const std::size_t size = criteria_.front().values.size;
        auto* flags = static_cast<bool*>(std::calloc(size + 1, 1));  // Its untouched pages cost nothing.
        if (flags == nullptr) throw std::bad_alloc();
        const nb::capsule owner(flags, [](void* memory) noexcept { std::free(memory); });
        for (const RowIndex row : rows) flags[row] = true;
        return {flags, {size}, owner};
    }

private:
    static Column column_of(const Block& block, const std::optional<Flags>& missing, std::size_t index) {
        const auto code = static_cast<nb::dlpack::dtype_code>(block.dtype().code);
        const auto width = static_cast<std::ptrdiff_t>(block.itemsize());
        Column column;
        column.data =
            static_cast<const char*>(block.data()) + (static_cast<std::ptrdiff_t>(index) * block.stride(1) * width);
        column.size = block.shape(0);
        column.stride = block.stride(0) * width;
        column.width = static_cast<std::uint8_t>(width);
        column.type = code == nb::dlpack::dtype_code::Float ? Column::Type::floating
                      : code == nb::dlpack::dtype_code::Int ? Column::Type::signed_integer
                                                            : Column::Type::unsigned_integer;
        if (missing) column.missing = missing->data() + (index * column.size);
        return column;
    }

    std::vector<Block> blocks_;
    std::vector<std::optional<Flags>> missing_;
    std::optional<Groups> groups_;
    std::vector<Criterion> criteria_;
    SkylineOptions options_;
    unsigned threads_;
};

nb::tuple top_of(const Criteria& criteria, std::size_t count) {
    std::vector<std::int64_t> rows;
    std::vector<std::int64_t> ranks;
    for (const RankedRow one :
         criteria.ask([&](const auto& columns, const auto& options) { return top(columns, count, options); })) {
        rows.push_back(one.row);
        ranks.push_back(one.rank);
    }
    return nb::make_tuple(to_array(std::move(rows)), to_array(std::move(ranks)));
}

}  // namespace

void bind_skyline(nb::module_& module) {
    nb::class_<Criteria>(module, "Criteria")
        .def(nb::init<std::vector<Block>, std::vector<std::optional<Flags>>, const std::vector<bool>&, unsigned>())
        .def("set_options", &Criteria::set_options, nb::arg().none(), nb::arg(), nb::arg())
        .def("mask", &Criteria::mask)
        .def("ranks", [](const Criteria& criteria) { return to_integers(criteria.ask(ranks)); })
        .def("dominated_by", [](const Criteria& criteria) { return to_indices(criteria.ask(dominated_by)); })
        .def("top", &top_of);

    // These keep the GIL, which makes a Frontier safe to share.
    nb::class_<Frontier>(module, "Frontier")
        .def("__init__",
             [](Frontier* place, const std::vector<bool>& maximize) { new (place) Frontier(goals_of(maximize)); })
        .def("add",
             [](Frontier& frontier, const std::vector<double>& point) {
                 const Frontier::Change change = frontier.add(point);
                 return nb::make_tuple(change.id, change.kept, change.removed);
             })
        .def("size", &Frontier::size)
        .def("ids", [](const Frontier& frontier) { return to_integers(frontier.ids()); })
        .def("points", [](const Frontier& frontier) { return to_array(frontier.points()); });
}

}  // namespace mirante::python
