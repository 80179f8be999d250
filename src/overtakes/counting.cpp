// The riders timed one step back give an inversion count. The pairs left undecided lie within a group that tied there,
// within the group that missed that mat, or between that group and the rest; each of those goes one step further back.
#include "overtakes/counting.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "core/sort.hpp"

namespace mirante::race {
namespace {

/// Undecided pairs: those with one rider from each side or, when `right` is empty, all pairs of `left`.
struct Pairs {
    Slots left;
    Slots right;  ///< The longer.
    std::size_t step;
};

class Count {
public:
    explicit Count(const Leg& leg) : leg_(leg), tallies_(leg) {}

    core::Buffer<Tally> run(core::Work& work) && {
        pending_.push_back({core::counting(leg_.size()), {}, 0});
        while (!pending_.empty()) {
            Pairs pairs = std::move(pending_.back());
            pending_.pop_back();
            if (pairs.left.size() + pairs.right.size() >= 1024) work.poll();
            left_.look_back(leg_, std::move(pairs.left), pairs.step);
            if (pairs.right.empty()) {
                decide_within(pairs.step);
            } else if (is_lopsided(pairs.right.size())) {
                decide_lopsided(pairs.right, pairs.step);
            } else {
                right_.look_back(leg_, std::move(pairs.right), pairs.step);
                decide_between(pairs.step);
            }
        }
        return std::move(tallies_).take();
    }

private:
    void decide_within(std::size_t step) {
        defer_between(left_.missed, left_.timed, step + 1);
        defer_within(left_.missed, step + 1);

        if (left_.timed.size() < 2) return;
        const std::uint32_t key_count = narrow_keys(left_.keys, {});
        left_.count_keys(key_count);
        tallies_.sweep(left_, left_);
        if (step + 1 == leg_.steps()) return;
        left_.group_by_key();
        for (std::uint32_t key = 0; key < key_count; ++key) defer_within(left_.with_key(key), step + 1);
    }

    void decide_between(std::size_t step) {
        // Of the two groups that missed the mat, one must go back twice.
        const bool left_has_fewer = left_.missed.size() <= right_.missed.size();
        defer_around(left_has_fewer ? left_ : right_, left_has_fewer ? right_ : left_, step + 1);
        if (left_.timed.empty() || right_.timed.empty()) return;
        const std::uint32_t key_count = count_both_sides();
        tallies_.sweep(left_, right_);
        tallies_.sweep(right_, left_);
        defer_ties(key_count, step + 1);
    }

    /// The few who missed a mat against the whole field: the usual way to be undecided.
    [[nodiscard]] bool is_lopsided(std::size_t many) const {
        constexpr std::size_t most_level = 16;
        if (left_.timed.empty() || 8 * left_.timed.size() > many) return false;
        const auto [low, high] = std::ranges::minmax(left_.keys);
        for (std::size_t i = most_level; i < left_.timed.size(); ++i) {
            if (leg_.arrival(left_.timed[i]) == leg_.arrival(left_.timed[i - most_level])) return false;
        }
        return high - low <= 4 * many;
    }

    void decide_lopsided(SlotView many, std::size_t step) {
        tallies_.sweep_lopsided(left_, many, step, right_);
        defer_between(left_.missed, many, step + 1);
        defer_between(left_.timed, right_.missed, step + 1);
        if (!right_.timed.empty() && step + 1 < leg_.steps()) defer_ties(count_both_sides(), step + 1);
    }

    std::uint32_t count_both_sides() {
        const std::uint32_t key_count = narrow_keys(left_.keys, right_.keys);
        left_.count_keys(key_count);
        right_.count_keys(key_count);
        return key_count;
    }

    void defer_ties(std::uint32_t key_count, std::size_t step) {
        if (step == leg_.steps()) return;
        left_.group_by_key();
        right_.group_by_key();
        for (std::uint32_t key = 0; key < key_count; ++key)
            defer_between(left_.with_key(key), right_.with_key(key), step);
    }

    void defer_around(const Side& few, const Side& many, std::size_t step) {
        if (step == leg_.steps()) return;
        if (!many.missed.empty()) {
            merged_.resize(few.timed.size() + few.missed.size());
            std::ranges::merge(few.timed, few.missed, merged_.begin());
            defer_between(merged_, many.missed, step);
        }
        defer_between(few.missed, many.timed, step);
    }

    void defer_within(SlotView slots, std::size_t step) {
        if (slots.size() < 2 || step == leg_.steps() || leg_.arrival(slots.front()) == leg_.arrival(slots.back()))
            return;
        if (slots.size() <= Pack::capacity) {
            tallies_.compare_pairs(slots, slots, step);
        } else {
            pending_.push_back({{slots.begin(), slots.end()}, {}, step});
        }
    }

    void defer_between(SlotView left, SlotView right, std::size_t step) {
        if (left.empty() || right.empty() || step == leg_.steps()) return;
        if (left.size() > right.size()) std::swap(left, right);
        if (left.size() * right.size() <= 96 * (left.size() + right.size())) {
            tallies_.compare_pairs(left, right, step);
        } else {
            pending_.push_back({{left.begin(), left.end()}, {right.begin(), right.end()}, step});
        }
    }

    const Leg& leg_;
    Tallies tallies_;
    std::vector<Pairs> pending_;
    Side left_;
    Side right_;
    Slots merged_;
};

}  // namespace

core::Buffer<Tally> count_passes(const Leg& leg, core::Work& work) {
    return Count(leg).run(work);
}

}  // namespace mirante::race
