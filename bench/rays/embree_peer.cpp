#if EMBREE_MAJOR >= 4
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include "peers.hpp"

namespace mirante::bench {
namespace {

class Embree : public Peer {
public:
    explicit Embree(std::span<const Box> boxes) : boxes_(boxes) {
        RTCGeometry geometry = rtcNewGeometry(device_, RTC_GEOMETRY_TYPE_USER);
        rtcSetGeometryUserPrimitiveCount(geometry, static_cast<unsigned>(boxes.size()));
        rtcSetGeometryUserData(geometry, this);
        rtcSetGeometryBoundsFunction(geometry, bound, nullptr);
        rtcSetGeometryIntersectFunction(geometry, intersect);
        rtcCommitGeometry(geometry);
        rtcAttachGeometry(scene_, geometry);
        rtcReleaseGeometry(geometry);
        rtcCommitScene(scene_);
    }

    ~Embree() override {
        rtcReleaseScene(scene_);
        rtcReleaseDevice(device_);
    }

    [[nodiscard]] RowIndex first_hit(const Ray& ray) const override { return trace(ray, nullptr); }
    void all_hits(const Ray& ray, Found& found) const override { trace(ray, &found); }

private:
    RowIndex trace(const Ray& ray, Found* found) const {
        found_ = found;
        RTCRayHit query{};
        query.ray.org_x = static_cast<float>(ray.origin.x);
        query.ray.org_y = static_cast<float>(ray.origin.y);
        query.ray.dir_x = static_cast<float>(ray.direction.x);
        query.ray.dir_y = static_cast<float>(ray.direction.y);
        query.ray.tfar = HUGE_VALF;
        query.ray.mask = ~0U;
        query.hit.primID = no_row;
#if EMBREE_MAJOR >= 4
        rtcIntersect1(scene_, &query);
#else
        RTCIntersectContext context;
        rtcInitIntersectContext(&context);
        rtcIntersect1(scene_, &context, &query);
#endif
        return query.hit.primID;
    }

    static void bound(const RTCBoundsFunctionArguments* call) {
        const Box& box = static_cast<const Embree*>(call->geometryUserPtr)->boxes_[call->primID];
        *call->bounds_o = {static_cast<float>(box.x1), static_cast<float>(box.y1), -1, 0,
                           static_cast<float>(box.x2), static_cast<float>(box.y2), 1,  0};
    }

    static void intersect(const RTCIntersectFunctionNArguments* call) {
        const auto& self = *static_cast<const Embree*>(call->geometryUserPtr);
        auto& [ray, hit] = *reinterpret_cast<RTCRayHit*>(call->rayhit);
        const float entry = entry_of(self.boxes_[call->primID], ray.org_x, ray.org_y, ray.dir_x, ray.dir_y);
        if (entry >= ray.tfar) return;
        if (self.found_ != nullptr) {
            self.found_->emplace_back(entry, call->primID);
        } else {
            ray.tfar = entry;
            hit.primID = call->primID;
        }
    }

    std::span<const Box> boxes_;
    RTCDevice device_ = rtcNewDevice("threads=1");
    RTCScene scene_ = rtcNewScene(device_);
    mutable Found* found_ = nullptr;
};

}  // namespace

std::unique_ptr<Peer> embree_peer(std::span<const Box> boxes) {
    return std::make_unique<Embree>(boxes);
}

}  // namespace mirante::bench
