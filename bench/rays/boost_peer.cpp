#include <boost/geometry.hpp>
#include <boost/geometry/index/rtree.hpp>
#include <boost/iterator/function_output_iterator.hpp>

#include "peers.hpp"

namespace mirante::bench {
namespace {

namespace geometry = boost::geometry;

class PackedTree : public Peer {
public:
    PackedTree(std::span<const Box> boxes, double reach) : boxes_(boxes), reach_(reach), tree_(entries_of(boxes)) {}

    /// The tree knows only segments, so this doubles one until it hits.
    [[nodiscard]] RowIndex first_hit(const Ray& ray) const override {
        Found found;
        for (double length = reach_ / 1024; found.empty() && length <= reach_; length *= 2) along(ray, length, found);
        return found.empty() ? no_row : std::ranges::min(found).second;
    }

    void all_hits(const Ray& ray, Found& found) const override { along(ray, reach_, found); }

private:
    using Corner = geometry::model::point<double, 2, geometry::cs::cartesian>;
    using Entry = std::pair<geometry::model::box<Corner>, RowIndex>;

    static std::vector<Entry> entries_of(std::span<const Box> boxes) {
        std::vector<Entry> entries;
        entries.reserve(boxes.size());
        for (const Box& box : boxes)
            entries.emplace_back(Entry::first_type({box.x1, box.y1}, {box.x2, box.y2}), entries.size());
        return entries;
    }

    void along(const Ray& ray, double length, Found& found) const {
        const auto [origin, way] = ray;
        const geometry::model::segment<Corner> segment({origin.x, origin.y},
                                                       {origin.x + (length * way.x), origin.y + (length * way.y)});
        const auto add = [&](const Entry& entry) {
            found.emplace_back(
                entry_of(boxes_[entry.second], ray.origin.x, ray.origin.y, ray.direction.x, ray.direction.y),
                entry.second);
        };
        tree_.query(geometry::index::intersects(segment), boost::make_function_output_iterator(add));
    }

    std::span<const Box> boxes_;
    double reach_;
    geometry::index::rtree<Entry, geometry::index::linear<16>> tree_;
};

}  // namespace

std::unique_ptr<Peer> boost_peer(std::span<const Box> boxes, double reach) {
    return std::make_unique<PackedTree>(boxes, reach);
}

}  // namespace mirante::bench
