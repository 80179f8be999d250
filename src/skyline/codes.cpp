#include "skyline/codes.hpp"

#include <algorithm>
#include <bit>
#include <vector>

#include "skyline/blocks.hpp"

namespace mirante::pareto {

Coder::Coder(std::span<Key> sample) {
    core::sort(sample);
    bounds_.fill(missing_key);
    std::size_t count = 0;
    for (std::size_t i = 1; i < code_count; ++i) {
        const Key quantile = sample[i * sample.size() / code_count];
        if (count == 0 || bounds_[count - 1] != quantile) {
            bounds_[count++] = quantile;
        } else if (quantile != INT64_MIN && (count == 1 || bounds_[count - 2] != quantile - 1)) {
            // A value that fills more than a quantile gets a code to itself.
            bounds_[count - 1] = quantile - 1;
            bounds_[count++] = quantile;
        }
    }
    // Spread few codes over the whole range, so that their leading bits still tell them apart.
    for (std::size_t code = code_count - 1; code-- > 0;) bounds_[code] = bounds_[code * count / (code_count - 1)];

    const std::uint64_t range = core::distance_between(bounds_[0], bounds_[code_count - 2]);
    buckets_ = {bounds_[0], bounds_[code_count - 2], static_cast<int>(std::bit_width(range / bucket_count))};
    std::size_t code = 0;
    for (std::size_t bucket = 0; bucket < bucket_count; ++bucket) {
        const std::size_t first = code;
        while (code < code_count - 1 && buckets_.of(bounds_[code]) == bucket) ++code;
        first_code_[bucket] = static_cast<Code>(first);
        first_step_ = std::max(first_step_, std::bit_floor(code - first));
    }
}

void Coder::encode(std::span<const Key> keys, Code* out, std::size_t stride) const {
    const auto settle = [&](std::size_t i, std::uint32_t code) {
        out[i * stride] = static_cast<Code>(code + static_cast<std::uint32_t>(bounds_[code] < keys[i]));
    };
    const Buckets buckets = buckets_;  // A copy that the writes cannot alias.
    if (first_step_ == 1) {
#pragma GCC unroll 4
        for (std::size_t i = 0; i < keys.size(); ++i) settle(i, first_code_[buckets.of(keys[i])]);
        return;
    }
    // One step at a time for all keys, so that the searches overlap.
    std::array<std::uint32_t, block_rows> codes;
    for (std::size_t i = 0; i < keys.size(); ++i) codes[i] = first_code_[buckets.of(keys[i])];
    for (auto step = static_cast<std::uint32_t>(first_step_); step > 1; step /= 2) {
        for (std::size_t i = 0; i < keys.size(); ++i) {
            codes[i] += step * static_cast<std::uint32_t>(bounds_[codes[i] + step - 1] < keys[i]);
        }
    }
    for (std::size_t i = 0; i < keys.size(); ++i) settle(i, codes[i]);
}

CodedRows::CodedRows(const Search& search, Rows rows) : CodedRows(search.keys.width(), rows.size()) {
    const std::size_t width = search.keys.width();
    const RowList sample = rows.sample(std::clamp<std::size_t>(rows.size() / 16, 1024, 8192));
    core::Buffer<Key> sampled(sample.size() * width);
    search.keys.load(sample, sampled.data(), sample.size());
    std::vector<Coder> coders;
    coders.reserve(width);
    for (std::size_t c = 0; c < width; ++c) coders.emplace_back(std::span(&sampled[c * sample.size()], sample.size()));

    search.work.for_ranges(rows.size(), 1 << 14, [&](std::size_t first, std::size_t last) {
        for_each_block(search.keys, rows.slice(first, last), [&](Block<Key> block, std::size_t begin, Rows part) {
            const std::size_t stride = stride_;
            std::uint32_t* records = &words_[(first + begin) * stride];
            for (std::size_t i = 0; i < part.size(); ++i) {
                records[i * stride] = part[i];
                records[((i + 1) * stride) - 1] = 0;
            }
            auto* codes = reinterpret_cast<Code*>(records + 1);
            for (std::size_t c = 0; c < width; ++c) {
                coders[c].encode({block.data + (c * block.stride), part.size()}, codes + c, 4 * stride);
            }
        });
    });
}

}  // namespace mirante::pareto
