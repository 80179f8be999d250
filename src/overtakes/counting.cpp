// The riders timed one step back give an inversion count. The pairs left undecided lie within a group that tied there,
// within the group that missed that mat, or between that group and the rest; each of those goes one step further back.
#include "overtakes/counting.hpp"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include "core/sort.hpp"
#include "overtakes/counter.hpp"

namespace mirante::race {
namespace {

/// Always in ascending order.
using Slots = core::Buffer<Slot>;
using SlotView = std::span<const Slot>;

/// Undecided pairs: those with one rider from each side or, when `right` is empty, all pairs of `left`.
struct Pairs {
    Slots left;
    Slots right;
    std::size_t step;
};

/// One side, as seen at one step.
struct Side {
    Slots timed;
    core::Buffer<std::uint32_t> keys;  ///< Small numbers that order as the ranks of `timed` do.
    Slots missed;                      ///< Only those who were timed further back.
    /// For each key, how many of this side's keys are lower; and last, how many there are.
    std::vector<std::uint32_t> lower;

    void count_keys(std::uint32_t key_count) {
        lower.assign(key_count + std::size_t{1}, 0);
        for (const std::uint32_t key : keys) ++lower[key + 1];
        std::partial_sum(lower.begin(), lower.end(), lower.begin());
    }

    void sort_by_key(Slots& sorted, std::vector<std::uint32_t>& next) const {
        sorted.resize(timed.size());
        next = lower;
        for (std::size_t i = 0; i < timed.size(); ++i) sorted[next[keys[i]]++] = timed[i];
    }

    [[nodiscard]] SlotView with_key(SlotView sorted, std::uint32_t key) const {
        return sorted.subspan(lower[key], lower[key + 1] - lower[key]);
    }
};

class Count {
public:
    explicit Count(const Leg& leg) : leg_(leg), tallies_(leg.size(), {0, 0}) {}

    core::Buffer<Tally> run(core::Work& work) && {
        pending_.push_back({core::counting(leg_.size()), {}, 0});
        while (!pending_.empty()) {
            Pairs pairs = std::move(pending_.back());
            pending_.pop_back();
            if (pairs.left.size() + pairs.right.size() >= 1024) work.poll();
            look_back(std::move(pairs.left), pairs.step, left_);
            if (pairs.right.empty()) {
                decide_within(pairs.step);
            } else {
                look_back(std::move(pairs.right), pairs.step, right_);
                decide_between(pairs.step);
            }
        }
        return std::move(tallies_);
    }

private:
    void look_back(Slots slots, std::size_t step, Side& side) const {
        side.keys.resize(slots.size());
        side.missed.clear();
        for (std::size_t i = 0; i < slots.size(); ++i) side.keys[i] = leg_.rank(slots[i], step);
        std::size_t timed = 0;
        for (std::size_t i = 0; i < slots.size(); ++i) {
            if (side.keys[i] != untimed) {
                side.keys[timed] = side.keys[i];
                slots[timed++] = slots[i];
            } else if (leg_.timed_before(slots[i], step)) {
                side.missed.push_back(slots[i]);
            }
        }
        side.keys.resize(timed);
        slots.resize(timed);
        side.timed = std::move(slots);
    }

    /// Renumbers both lists of keys from 0, in a range not much wider than their count. Returns that range.
    static std::uint32_t narrow(std::span<std::uint32_t> left, std::span<std::uint32_t> right) {
        std::uint32_t low = UINT32_MAX;
        std::uint32_t high = 0;
        for (const std::span keys : {left, right}) {
            for (const std::uint32_t key : keys) {
                low = std::min(low, key);
                high = std::max(high, key);
            }
        }
        const std::size_t count = left.size() + right.size();
        if (high - low <= 4 * count) {
            for (const std::span keys : {left, right}) {
                for (std::uint32_t& key : keys) key -= low;
            }
            return high - low + 1;
        }
        const auto key_at = [&](std::size_t i) -> auto& { return i < left.size() ? left[i] : right[i - left.size()]; };
        core::Buffer<std::uint64_t> words(count);
        for (std::size_t i = 0; i < count; ++i) words[i] = (std::uint64_t{key_at(i)} << 32) | i;
        core::sort(words);
        std::uint32_t key = 0;
        for (std::size_t i = 0; i < count; ++i) {
            key += i > 0 && words[i] >> 32 != words[i - 1] >> 32 ? 1 : 0;
            key_at(words[i] & UINT32_MAX) = key;
        }
        return key + 1;
    }

    /// Credits each of `riders` with the passes between them and `rivals`, sweeping both in their order of arrival.
    void tally(const Side& riders, const Side& rivals) {
        counter_.reset(static_cast<std::uint32_t>(rivals.lower.size() - 1));
        std::uint32_t added = 0;
        const auto add_arrivals_before = [&](Rank arrival) {
            while (added < rivals.timed.size() && leg_.arrival(rivals.timed[added]) < arrival) {
                counter_.add(rivals.keys[added++]);
            }
        };
        for (std::size_t begin = 0, end = 0; begin < riders.timed.size(); begin = end) {
            const Rank arrival = leg_.arrival(riders.timed[begin]);
            add_arrivals_before(arrival);
            for (; end < riders.timed.size() && leg_.arrival(riders.timed[end]) == arrival; ++end) {
                tallies_[riders.timed[end]].passed_by += added - counter_.below(riders.keys[end] + 1);
            }
            add_arrivals_before(arrival + 1);
            for (std::size_t i = begin; i < end; ++i) {
                tallies_[riders.timed[i]].passed += rivals.lower[riders.keys[i]] - counter_.below(riders.keys[i]);
            }
        }
    }

    void decide_within(std::size_t step) {
        defer_between(left_.missed, left_.timed, step + 1);
        defer_within(left_.missed, step + 1);
        if (left_.timed.size() < 2) return;
        const std::uint32_t key_count = narrow(left_.keys, {});
        left_.count_keys(key_count);
        tally(left_, left_);
        if (step + 1 == leg_.steps()) return;
        left_.sort_by_key(left_sorted_, next_);
        for (std::uint32_t key = 0; key < key_count; ++key) defer_within(left_.with_key(left_sorted_, key), step + 1);
    }

    void decide_between(std::size_t step) {
        // Of the two groups that missed the mat, one must go back twice.
        const auto [few, many] = std::minmax({&left_, &right_}, [](const Side* a, const Side* b) {
            return a->missed.size() < b->missed.size();
        });
        defer_around(*few, *many, step + 1);
        if (left_.timed.empty() || right_.timed.empty()) return;
        const std::uint32_t key_count = narrow(left_.keys, right_.keys);
        left_.count_keys(key_count);
        right_.count_keys(key_count);
        tally(left_, right_);
        tally(right_, left_);
        if (step + 1 == leg_.steps()) return;
        left_.sort_by_key(left_sorted_, next_);
        right_.sort_by_key(right_sorted_, next_);
        for (std::uint32_t key = 0; key < key_count; ++key) {
            defer_between(left_.with_key(left_sorted_, key), right_.with_key(right_sorted_, key), step + 1);
        }
    }

    void defer_around(const Side& few, const Side& many, std::size_t step) {
        if (step == leg_.steps()) return;
        if (!many.missed.empty()) {
            left_sorted_.resize(few.timed.size() + few.missed.size());
            std::ranges::merge(few.timed, few.missed, left_sorted_.begin());
            defer_between(left_sorted_, many.missed, step);
        }
        defer_between(few.missed, many.timed, step);
    }

    void defer_within(SlotView slots, std::size_t step) {
        if (slots.size() < 2 || step == leg_.steps()) return;
        if (slots.size() <= 8) {
            for (std::size_t i = 1; i < slots.size(); ++i) compare_pairs(slots.subspan(i, 1), slots.first(i), step);
        } else if (leg_.arrival(slots.front()) != leg_.arrival(slots.back())) {
            pending_.push_back({{slots.begin(), slots.end()}, {}, step});
        }
    }

    void defer_between(SlotView left, SlotView right, std::size_t step) {
        if (left.empty() || right.empty() || step == leg_.steps()) return;
        if (left.size() > right.size()) std::swap(left, right);
        if (left.size() * right.size() <= 4 * (left.size() + right.size())) {
            compare_pairs(left, right, step);
        } else {
            pending_.push_back({{left.begin(), left.end()}, {right.begin(), right.end()}, step});
        }
    }

    void compare_pairs(SlotView left, SlotView right, std::size_t step) {
        for (const Slot a : left) {
            const Rank arrival = leg_.arrival(a);
            const Rank rank = leg_.rank(a, step);
            Tally own{0, 0};
            for (const Slot b : right) {
                const Rank other = leg_.rank(b, step);
                const bool ahead = arrival < leg_.arrival(b);
                const bool behind = arrival > leg_.arrival(b);
                auto passed = static_cast<std::uint32_t>(ahead) & static_cast<std::uint32_t>(rank > other);
                auto passed_by = static_cast<std::uint32_t>(behind) & static_cast<std::uint32_t>(rank < other);
                if (!decides(rank, other)) {
                    passed = ahead && leg_.last_behind(a, b, step + 1) < leg_.steps() ? 1 : 0;
                    passed_by = behind && leg_.last_behind(b, a, step + 1) < leg_.steps() ? 1 : 0;
                }
                own = {own.passed + passed, own.passed_by + passed_by};
                tallies_[b] = {tallies_[b].passed + passed_by, tallies_[b].passed_by + passed};
            }
            tallies_[a] = {tallies_[a].passed + own.passed, tallies_[a].passed_by + own.passed_by};
        }
    }

    const Leg& leg_;
    core::Buffer<Tally> tallies_;
    std::vector<Pairs> pending_;
    Side left_;
    Side right_;
    Slots left_sorted_;
    Slots right_sorted_;
    std::vector<std::uint32_t> next_;
    Counter counter_;
};

}  // namespace

core::Buffer<Tally> count_passes(const Leg& leg, core::Work& work) {
    return Count(leg).run(work);
}

}  // namespace mirante::race
