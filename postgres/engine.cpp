#include "engine.hpp"

#include <algorithm>
#include <new>

namespace mirante::postgres {

Outcome rank_rows(std::span<const Criterion> criteria, bool every_rank, unsigned threads, bool (*is_cancelled)(),
                  std::span<std::uint32_t> ranks) noexcept {
    try {
        const SkylineOptions options{.execution = {threads, [is_cancelled](double) { return !is_cancelled(); }}};
        if (every_rank) {
            std::ranges::copy(mirante::ranks(criteria, options), ranks.begin());
        } else {
            for (const RowIndex row : skyline(criteria, options)) ranks[row] = 1;
        }
        return Outcome::done;
    } catch (const Cancelled&) {
        return Outcome::cancelled;
    } catch (const std::bad_alloc&) {
        return Outcome::out_of_memory;
    } catch (...) {
        return Outcome::failed;
    }
}

}  // namespace mirante::postgres
