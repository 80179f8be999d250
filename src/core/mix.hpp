#pragma once

#include <cstdint>

namespace mirante::core {

/// Scrambles the bits, one to one (the SplitMix64 finaliser). Serves for hashes and for samples that never vary.
[[nodiscard]] constexpr std::uint64_t mix(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
    return bits ^ (bits >> 31);
}

}  // namespace mirante::core
