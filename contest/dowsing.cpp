// SPOJ Brasil ZELDA: list the temples that a ray touches. Whole numbers keep it exact.
#include <algorithm>
#include <iostream>
#include <string>

// Whether a ray from 0 that moves by `step` ever lies between a and b, on one axis.
bool reaches(long long step, long long a, long long b) {
    return (step > 0 || std::min(a, b) <= 0) && (step < 0 || std::max(a, b) >= 0);
}

// A ray and a rectangle meet unless one of three lines parts them: a vertical, a horizontal, or the ray's own.
// The corners are measured from the ray's origin.
bool touches(long long dx, long long dy, long long x1, long long y1, long long x2, long long y2) {
    const auto sides =
        std::minmax({(dx * y1) - (dy * x1), (dx * y1) - (dy * x2), (dx * y2) - (dy * x1), (dx * y2) - (dy * x2)});
    return reaches(dx, x1, x2) && reaches(dy, y1, y2) && sides.first <= 0 && sides.second >= 0;
}

int main() {
    std::ios::sync_with_stdio(false);
    int count = 0;
    while (std::cin >> count && count > 0) {
        long long x = 0, y = 0, dx = 0, dy = 0;
        std::cin >> x >> y >> dx >> dy;
        const char* space = "";
        for (int i = 0; i < count; ++i) {
            std::string name;
            long long x1 = 0, y1 = 0, x2 = 0, y2 = 0;
            std::cin >> name >> x1 >> y1 >> x2 >> y2;
            if (!touches(dx, dy, x1 - x, y1 - y, x2 - x, y2 - y)) continue;
            std::cout << space << name;
            space = " ";
        }
        std::cout << '\n';
    }
}
