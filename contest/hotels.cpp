// SPOJ Brasil HOTEMG14: list the hotels that no other hotel beats. With at most 1000, every pair can be compared.
#include <iostream>
#include <string>
#include <vector>

struct Hotel {
    std::string name;
    int distance;
    int price;
    int stars;
};

bool beats(const Hotel& a, const Hotel& b) {
    const bool never_worse = a.distance <= b.distance && a.price <= b.price && a.stars >= b.stars;
    const bool ever_better = a.distance < b.distance || a.price < b.price || a.stars > b.stars;
    return never_worse && ever_better;
}

bool is_hidden(const Hotel& hotel, const std::vector<Hotel>& all) {
    for (const Hotel& other : all) {
        if (beats(other, hotel)) return true;
    }
    return false;
}

int main() {
    std::ios::sync_with_stdio(false);
    int count = 0;
    while (std::cin >> count && count > 0) {
        std::vector<Hotel> hotels(count);
        for (Hotel& hotel : hotels) std::cin >> hotel.name >> hotel.distance >> hotel.price >> hotel.stars;
        for (const Hotel& hotel : hotels) {
            if (!is_hidden(hotel, hotels)) std::cout << hotel.name << '\n';
        }
        std::cout << "*\n";
    }
}
