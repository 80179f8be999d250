// For kernel files only. Highway includes them once for each target, so the guard toggles.
#if defined(MIRANTE_MASK_BITS) == defined(HWY_TARGET_TOGGLE)
#ifdef MIRANTE_MASK_BITS
#undef MIRANTE_MASK_BITS
#else
#define MIRANTE_MASK_BITS
#endif

#include <hwy/highway.h>

#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace mirante::core::HWY_NAMESPACE {

/// Bit i is lane i. Needs: at most 64 lanes.
template <class Tag, class Mask>
HWY_INLINE std::uint64_t bits_of(Tag tag, Mask mask) {
    std::uint8_t bytes[8] = {};
    hwy::HWY_NAMESPACE::StoreMaskBits(tag, mask, bytes);
    std::uint64_t bits = 0;
    hwy::CopyBytes<8>(bytes, &bits);
    return bits;
}

}  // namespace mirante::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
