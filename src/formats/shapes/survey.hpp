#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "formats/shapes/ray_file.hpp"
#include "formats/shapes/shape_list.hpp"
#include "table/notes.hpp"

namespace mirante::formats {

struct SurveyOptions {
    std::optional<Typed> range;
    double spread = 0;
    bool beyond = false;
    bool only_first = false;
    Execution execution;
};

/// Shapes and rays, scaled by one power of ten so that the engine is exact for their decimals as typed.
class Survey {
public:
    Survey(const ShapeList& shapes, const RayList& rays, const SurveyOptions& options, table::Notes& notes);

    [[nodiscard]] std::size_t ray_count() const { return rays_.size(); }

    /// Visits each ray's hits, in the rays' order. They are in the file's units, and their indices are rows.
    void for_each_ray(const std::function<void(std::size_t, std::span<Hit>)>& visit) const;

private:
    [[nodiscard]] std::vector<Hit> hits_of(const AnyRay& ray) const;

    const ShapeList& shapes_;
    bool only_first_;
    std::optional<int> power_;
    Scene scene_;
    std::vector<AnyRay> rays_;
    RayOptions options_;
};

}  // namespace mirante::formats
