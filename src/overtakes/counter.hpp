#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <vector>

namespace mirante::race {

/// How many of the keys added so far lie below a given one. Like a Fenwick tree, but 16 wide: adding is one vector
/// sum at each level and asking is one load, with no branch to mispredict.
class Counter {
public:
    /// Empties it, for keys up to and including `highest`.
    void reset(std::uint32_t highest) {
        std::size_t total = 0;
        levels_ = 0;
        do {
            highest /= width;
            starts_[levels_++] = total;
            total += (highest + std::size_t{1}) * width;
        } while (highest > 0);
        counts_.assign(total, 0);
    }

    void add(std::uint32_t key) {
        // Four lanes are native on every CPU, so this needs no dispatch.
        using Lanes = std::uint32_t __attribute__((vector_size(16), aligned(4), may_alias));
        static constexpr std::array<std::uint32_t, 2 * width> steps{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
                                                                    1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};
        std::uint32_t* counts = counts_.data();
        for (std::size_t level = 0, levels = levels_; level < levels; ++level, key /= width) {
            auto* node = reinterpret_cast<Lanes*>(counts + starts_[level] + (key / width * width));
            const auto* above_key = reinterpret_cast<const Lanes*>(&steps[width - 1 - (key % width)]);
            for (std::size_t i = 0; i < width / 4; ++i) node[i] += above_key[i];
        }
    }

    [[nodiscard]] std::uint32_t below(std::uint32_t key) const {
        std::uint32_t count = 0;
        for (std::size_t level = 0; level < levels_; ++level, key /= width) count += counts_[starts_[level] + key];
        return count;
    }

private:
    static constexpr std::size_t width = 16;

    std::size_t levels_ = 0;
    std::array<std::size_t, 8> starts_{};
    std::vector<std::uint32_t> counts_;
};

}  // namespace mirante::race
