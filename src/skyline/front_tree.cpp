#include "skyline/front_tree.hpp"

#include <algorithm>

namespace mirante::pareto {
namespace {

constexpr std::size_t leaf_size = 32;

bool lopsided(std::size_t child, std::size_t parent) {
    return child > leaf_size && 5 * child > 4 * parent;
}

}  // namespace

FrontTree::FrontTree(std::size_t width) : width_(width), nodes_(1), boxes_(2 * width) {
    clear_box(root);
}

bool FrontTree::beats(const Key* a, const Key* b) const {
    bool worse = false;
    bool better = false;
    for (std::size_t c = 0; c < width_; ++c) {
        worse |= a[c] > b[c];
        better |= a[c] < b[c];
    }
    return better && !worse;
}

void FrontTree::prefetch(NodeId children) const {
    for (const NodeId child : {children, children + 1}) {
        __builtin_prefetch(&nodes_[child]);
        __builtin_prefetch(low(child));
    }
}

bool FrontTree::dominates(NodeId id, Point point) const {
    if (!beats(low(id), point.data())) return false;
    const Node& node = nodes_[id];
    if (node.children != root) {
        prefetch(node.children);
        return dominates(node.children, point) || dominates(node.children + 1, point);
    }
    for (std::size_t i = 0; i < node.records.size(); i += width_ + 1) {
        if (beats(&node.records[i], point.data())) return true;
    }
    return false;
}

void FrontTree::remove_dominated(NodeId id, Point point, std::vector<Tag>& removed) {
    if (!beats(point.data(), high(id))) return;
    const std::size_t before = removed.size();
    Node& node = nodes_[id];
    if (node.children != root) {
        prefetch(node.children);
        remove_dominated(node.children, point, removed);
        remove_dominated(node.children + 1, point, removed);
    }
    for (std::size_t end = node.records.size(); end > 0; end -= width_ + 1) {
        Key* record = &node.records[end - width_ - 1];
        if (!beats(point.data(), record)) continue;
        removed.push_back(record[width_]);
        const std::size_t last = node.records.size() - width_ - 1;
        std::memmove(record, &node.records[last], (width_ + 1) * sizeof(Key));
        node.records.resize(last);
    }
    if (removed.size() == before) return;
    node.size -= removed.size() - before;
    if (node.children != root && node.size <= leaf_size / 2) {
        rebuild(id);
    } else {
        fit_box(id);
    }
}

void FrontTree::insert(Point point, Tag tag) {
    NodeId id = root;
    for (;;) {
        Node& node = nodes_[id];
        ++node.size;
        widen_box(id, point.data());
        if (node.children == root) break;
        const Key key = point[node.column];
        const bool right =
            key == node.cut ? nodes_[node.children].size > nodes_[node.children + 1].size : key > node.cut;
        const NodeId next = node.children + (right ? 1 : 0);
        if (lopsided(nodes_[next].size + 1, node.size)) break;
        id = next;
    }
    Node& node = nodes_[id];
    node.records.insert(node.records.end(), point.begin(), point.end());
    node.records.push_back(tag);
    if (node.children != root || node.size > leaf_size) rebuild(id);
}

std::vector<FrontTree::Tag> FrontTree::tags() const {
    std::vector<Tag> all;
    all.reserve(size());
    for (const Node& node : nodes_) {
        for (std::size_t i = width_; i < node.records.size(); i += width_ + 1) all.push_back(node.records[i]);
    }
    return all;
}

void FrontTree::clear_box(NodeId id) {
    std::fill_n(low(id), width_, INT64_MAX);
    std::fill_n(high(id), width_, INT64_MIN);
}

void FrontTree::widen_box(NodeId id, const Key* point) {
    const std::size_t width = width_;
    Key* box = low(id);
    for (std::size_t c = 0; c < width; ++c) {
        box[c] = std::min(box[c], point[c]);
        box[width + c] = std::max(box[width + c], point[c]);
    }
}

void FrontTree::fit_box(NodeId id) {
    const Node& node = nodes_[id];
    clear_box(id);
    for (std::size_t i = 0; i < node.records.size(); i += width_ + 1) widen_box(id, &node.records[i]);
    if (node.children == root) return;
    for (const NodeId child : {node.children, node.children + 1}) {
        if (nodes_[child].size == 0) continue;
        widen_box(id, low(child));
        widen_box(id, high(child));
    }
}

void FrontTree::rebuild(NodeId id) {
    std::vector<Key> records;
    records.reserve(nodes_[id].size * (width_ + 1));
    dismantle(id, records);
    std::vector<const Key*> starts;
    starts.reserve(records.size() / (width_ + 1));
    for (std::size_t i = 0; i < records.size(); i += width_ + 1) starts.push_back(&records[i]);
    build(id, starts);
}

void FrontTree::dismantle(NodeId id, std::vector<Key>& records) {
    Node& node = nodes_[id];
    records.insert(records.end(), node.records.begin(), node.records.end());
    node.records = std::vector<Key>();
    if (const NodeId children = std::exchange(node.children, root); children != root) {
        dismantle(children, records);
        dismantle(children + 1, records);
        free_pairs_.push_back(children);
    }
}

void FrontTree::build(NodeId id, std::span<const Key*> records) {
    nodes_[id].size = records.size();
    if (records.size() <= leaf_size) {
        std::vector<Key>& own = nodes_[id].records;
        own.reserve(records.size() * (width_ + 1));
        for (const Key* record : records) own.insert(own.end(), record, record + width_ + 1);
        fit_box(id);
        return;
    }
    // Columns take turns, whatever their scales; one in which the points are equal loses its turn.
    std::uint32_t column = nodes_[id].column;
    const auto varies = [&] {
        return std::ranges::any_of(records, [&](const Key* record) { return record[column] != records[0][column]; });
    };
    for (std::size_t tried = 1; tried < width_ && !varies(); ++tried) column = (column + 1) % width_;
    const std::size_t half = records.size() / 2;
    std::ranges::nth_element(records, records.begin() + static_cast<std::ptrdiff_t>(half), {},
                             [column](const Key* record) { return record[column]; });

    if (free_pairs_.empty()) {
        free_pairs_.push_back(static_cast<NodeId>(nodes_.size()));
        nodes_.resize(nodes_.size() + 2);
        boxes_.resize(2 * width_ * nodes_.size());
    }
    const NodeId children = free_pairs_.back();
    free_pairs_.pop_back();
    nodes_[id].children = children;
    nodes_[id].column = column;
    nodes_[id].cut = records[half][column];
    nodes_[children].column = nodes_[children + 1].column = (column + 1) % width_;
    build(children, records.first(half));
    build(children + 1, records.subspan(half));
    fit_box(id);
}

}  // namespace mirante::pareto
