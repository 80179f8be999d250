#include "rays/tree.hpp"

#include "rays/packing.hpp"

namespace mirante::rays {
namespace {

template <class ChildBounds>
void fill_level(Node* nodes, std::size_t children, const ChildBounds& child_bounds, core::Work& work) {
    work.for_ranges((children + fan - 1) / fan * fan, 1 << 15, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            const Bounds bounds = i < children ? child_bounds(i) : Bounds{};
            auto& sides = nodes[i / fan].sides;
            sides[Node::low_x][i % fan] = bounds.low.x;
            sides[Node::low_y][i % fan] = bounds.low.y;
            sides[Node::high_x][i % fan] = bounds.high.x;
            sides[Node::high_y][i % fan] = bounds.high.y;
        }
    });
}

Bounds bounds_of_all(const Node& node) {
    Bounds all;
    for (std::size_t i = 0; i < fan; ++i) all.add(node.child(i));
    return all;
}

}  // namespace

Tree::Tree(std::size_t count, const BoundsOf& bounds_of, core::Work& work) {
    if (count == 0) return;
    items_ = packing_order(count, bounds_of, work);

    std::vector<std::size_t> sizes{(count + fan - 1) / fan};
    while (sizes.front() > 1) sizes.insert(sizes.begin(), (sizes.front() + fan - 1) / fan);
    std::size_t total = 0;
    for (const std::size_t size : sizes) {
        starts_.push_back(total);
        total += size;
    }
    nodes_.resize(total);

    fill_level(&nodes_[starts_.back()], count, [&](std::size_t i) { return bounds_of(items_[i]); }, work);
    for (std::size_t level = sizes.size() - 1; level > 0; --level) {
        const Node* children = &nodes_[starts_[level]];
        fill_level(
            &nodes_[starts_[level - 1]], sizes[level], [&](std::size_t i) { return bounds_of_all(children[i]); }, work);
    }
    bounds_ = bounds_of_all(nodes_.front());
}

}  // namespace mirante::rays
