#include "core/vector_target.hpp"

#include <cstdint>

#include "mirante/common.hpp"

#ifdef MIRANTE_HIGHWAY
#include <hwy/targets.h>
#endif

namespace mirante {
namespace core {
namespace {

constexpr std::string_view plain = "plain";
std::string_view forced;

#ifdef MIRANTE_HIGHWAY
const std::vector<std::int64_t>& highway_targets() {
    static const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
    return targets;
}
#endif

}  // namespace

bool use_vector_kernels() {
#ifdef MIRANTE_HIGHWAY
    return forced != plain;
#else
    return false;
#endif
}

const std::vector<std::string_view>& vector_targets() {
    static const std::vector<std::string_view> names = [] {
        std::vector<std::string_view> found;
#ifdef MIRANTE_HIGHWAY
        for (const std::int64_t target : highway_targets()) found.emplace_back(hwy::TargetName(target));
#endif
        found.push_back(plain);
        return found;
    }();
    return names;
}

void force_vector_target(std::string_view name) {
    forced = name;
#ifdef MIRANTE_HIGHWAY
    for (const std::int64_t target : highway_targets()) {
        if (name == hwy::TargetName(target)) hwy::SetSupportedTargetsForTest(target);
    }
#endif
}

}  // namespace core

BuildInfo build_info() {
    return {.version = MIRANTE_VERSION,
            .vector_target = core::forced.empty() ? core::vector_targets().front() : core::forced};
}

}  // namespace mirante
