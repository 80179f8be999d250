#include "plot/drawing/placer.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace mirante::plot {

bool Placer::take(Rect wanted) {
    if (wanted.left < frame_.left || wanted.right > frame_.right || wanted.top < frame_.top ||
        wanted.bottom > frame_.bottom)
        return false;
    if (std::ranges::any_of(taken_, [&](const Rect& taken) { return taken.meets(wanted); })) return false;
    block(wanted);
    return true;
}

std::optional<Rect> Placer::place(Point anchor, double width, double height, Point towards) {
    for (const double gap : {8, 22}) {
        for (const int turn : {0, 1, -1, 2, -2, 3, -3, 4}) {
            const double angle = std::atan2(towards.y, towards.x) + (turn * std::numbers::pi / 4);
            const auto out = [&](double part, double size) {
                return (part * gap) + (std::clamp(2 * part, -1.0, 1.0) * size / 2);
            };
            const Rect wanted = Rect::round(
                {anchor.x + out(std::cos(angle), width), anchor.y + out(std::sin(angle), height)}, width, height);
            if (take(wanted)) return wanted;
        }
    }
    return std::nullopt;
}

}  // namespace mirante::plot
