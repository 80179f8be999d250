#include "fuzz/targets.hpp"

#include <array>
#include <cmath>
#include <map>
#include <stdexcept>

#include "formats/choices/candidates.hpp"
#include "formats/contest.hpp"
#include "formats/shapes/shape_file.hpp"
#include "formats/shapes/survey.hpp"
#include "formats/shapes/wkt.hpp"
#include "formats/splits/iof.hpp"
#include "formats/splits/passing_rows.hpp"
#include "formats/splits/recorded_race.hpp"
#include "formats/splits/rider_rows.hpp"
#include "plot/pictures.hpp"
#include "table/text.hpp"

namespace mirante::test {
namespace {

/// The input's size picks the options, so that every input is also a file that the command can read.
struct Feed {
    const std::string& bytes;
    table::Reading reading{{}, {1}, {}};

    [[nodiscard]] bool flag(int bit) const { return ((bytes.size() >> bit) & 1) != 0; }
    [[nodiscard]] table::Input input() {
        return table::recognise(table::Stream::of_text("input", bytes), "", reading.notes);
    }
};

void choose_among(table::Input input, const formats::ChoiceRequest& request, table::Reading& reading) {
    const formats::Candidates candidates(std::move(input), request, reading);
    const formats::Choice choice = candidates.choose(
        [](auto criteria, const auto& options) { return formats::Choice{{}, {}, dominated_by(criteria, options)}; });
    if (!request.keep_every_row) return;
    plot::Scatter scatter;
    const auto unit = std::array{plot::Unit::number, plot::Unit::duration,
                                 plot::Unit::date}[static_cast<std::size_t>(candidates.kind(0))];
    scatter.measures.push_back({"", Goal::min, unit, {}, candidates.scores().values[0].main});
    scatter.dominated_by = choice.dominated_by;
    scatter.name = [&](RowIndex row) { return std::string(candidates.rows()[row].cell(0)); };
    scatter.typed = [&](RowIndex row, std::size_t) { return candidates.rows()[row].cell(0); };
    static_cast<void>(plot::draw(scatter, plot::Medium::html));
}

void feed_table(Feed& feed) {
    feed.reading.options.has_header = feed.bytes.size() % 16 != 0;
    if (feed.flag(1)) feed.reading.options.sample_bytes = feed.reading.options.chunk_bytes = 50;
    choose_among(feed.input(),
                 {{feed.reading.options.has_header ? "price" : "2"}, {}, {}, {}, Missing::worst, false, feed.flag(2)},
                 feed.reading);
}

void feed_cells(Feed& feed) {
    feed.reading.options.delimiter = '\t';
    const std::string column = "value\n" + feed.bytes;
    choose_among(table::recognise(table::Stream::of_text("input", column), "", feed.reading.notes),
                 {{"value"}, {}, {}, {}, Missing::worst, false, true}, feed.reading);
}

void survey(const formats::ShapeList& shapes, bool on_globe, Feed& feed) {
    using formats::Typed;
    formats::RayList rays;
    if (on_globe) {
        rays.add_course({1, 2, 40});
    } else {
        rays.add_ray(Typed::read("0.5"), Typed::read("0"), Typed::read("1"), Typed::read("1"));
    }
    const double spread = feed.flag(1) ? 20 : 0;
    plot::Map map{"", shapes.outlines(), shapes.names(), rays.rays(std::nullopt), on_globe, HUGE_VAL, spread, {}};
    formats::Survey(shapes, rays, {{}, spread, feed.flag(2), false, {1}}, feed.reading.notes)
        .for_each_ray([&](std::size_t, std::span<Hit> hits) {
            for (const Hit& hit : hits) map.hits.push_back({hit.index, 0, hit.distance, hit.at});
        });
    static_cast<void>(plot::draw(map, plot::Medium::svg));
}

void feed_wkt(Feed& feed) {
    formats::ShapeList shapes(feed.flag(0));
    formats::read_wkt(feed.bytes, shapes);
    shapes.end_shape("");
    survey(shapes, feed.flag(0), feed);
}

void feed_shapes(Feed& feed) {
    survey(formats::read_shapes(feed.input(), {{}, {}, feed.flag(0)}, feed.reading), feed.flag(0), feed);
}

void count_passes(formats::Results results, const Feed& feed) {
    for (formats::Splits& splits : results.races) {
        if (feed.flag(0)) splits.make_net();
        const Race race = overtakes(splits.times, splits.checkpoints.size(), {splits.own_times, {}, {1}});
        for (std::size_t rider = 0; rider < splits.riders.size(); ++rider) {
            const std::optional<std::size_t> reached = splits.reached(rider);
            if (reached && !results.typed_time(splits, rider, *reached))
                static_cast<void>(
                    results.time_text(splits.result_times()[(rider * splits.checkpoints.size()) + *reached]));
        }
        const auto name = [&](RowIndex rider) { return std::string_view(splits.riders[rider].name); };
        static_cast<void>(
            plot::draw(plot::RaceChart{"", {{"", splits.checkpoints, splits.times, &race, name, {}}}, results.decimals},
                       plot::Medium::html));
    }
}

void feed_splits(Feed& feed) {
    formats::RaceRequest request;
    request.times = static_cast<formats::TimesAre>((feed.bytes.size() >> 1) % 4);
    if (feed.bytes.find("wave") != std::string::npos) request.start = "wave";
    if (feed.bytes.find("lap") == std::string::npos) {
        count_passes(formats::read_rider_rows(feed.input(), request, feed.reading), feed);
        return;
    }
    request.id = "car";
    request.at = {"lap"};
    request.time = "elapsed";
    count_passes(formats::read_passing_rows(feed.input(), request, feed.reading), feed);
}

void feed_iof(Feed& feed) {
    count_passes(formats::read_iof(table::Xml(feed.input().stream), {}, feed.reading.notes), feed);
}

void feed_gpx(Feed& feed) {
    const formats::Recording recording =
        formats::read_recording(table::Xml(feed.input().stream), "rider.gpx", feed.reading.notes);
    formats::TrackRequest request;
    request.every = std::max(500.0, formats::Track(recording.spots).length() / 200);
    count_passes(formats::race_of_recordings({recording, recording}, request, feed.reading), feed);
}

void feed_contest(Feed& feed) {
    formats::ContestText text(table::Stream::of_text("input", feed.bytes));
    if (feed.bytes.empty() || !table::is_digit(feed.bytes.front())) {
        static_cast<void>(overtakes(text.ride().minutes, formats::RideCase::places.size()));
    } else if (feed.bytes.find("Hotel") != std::string::npos) {
        while (const auto hotels = text.next_hotels())
            static_cast<void>(skyline(std::array{Criterion{hotels->prices}, Criterion{hotels->stars}}));
    } else {
        while (const auto dowsing = text.next_dowsing())
            static_cast<void>(Scene::from_boxes(dowsing->temples).all_hits(dowsing->ray));
    }
}

}  // namespace

bool feed(std::string_view target, const std::string& bytes) {
    static const std::map<std::string_view, void (*)(Feed&)> targets{
        {"delimited", feed_table}, {"cells", feed_cells},    {"json", feed_table},    {"xlsx", feed_table},
        {"wkt", feed_wkt},         {"geojson", feed_shapes}, {"splits", feed_splits}, {"iof", feed_iof},
        {"gpx", feed_gpx},         {"contest", feed_contest}};
    Feed input{bytes};
    try {
        targets.at(target)(input);
        return true;
    } catch (const core::FileError&) {
        return false;
    } catch (const core::UsageError&) {
        return false;
    } catch (const formats::BadGeometry&) {
        if (target != "wkt") throw;
        return false;
    }
}

}  // namespace mirante::test
