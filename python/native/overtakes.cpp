#include "mirante/overtakes.hpp"

#include "bindings.hpp"

namespace mirante::python {
namespace {

Race count_race(const Input<Time, nb::ndim<2>>& times, unsigned threads) {
    return without_gil(threads, [&](const Execution& execution) {
        return overtakes({times.data(), times.size()}, times.shape(1), {.execution = execution});
    });
}

nb::object passes_of(const Race& race, RowIndex rider) {
    std::vector<std::int64_t> fields;
    for (const Pass& pass : without_gil(1, [&](const Execution&) { return race.passes(rider); }))
        fields.insert(fields.end(), {pass.rider, pass.passed, pass.from, pass.to});
    return to_array(std::move(fields));
}

}  // namespace

void bind_overtakes(nb::module_& module) {
    nb::class_<Race>(module, "Race")
        .def("counts",
             [](const Race& race) {
                 return nb::make_tuple(to_integers(race.passed), to_integers(race.passed_by), to_integers(race.places),
                                       to_integers(race.per_leg));
             })
        .def("passes", &passes_of);
    module.def("overtakes", &count_race);
}

}  // namespace mirante::python
