// ToPAS 2025, "Percurso de Bicicleta": say where two friends passed each other, and who arrived first.
#include <array>
#include <iostream>
#include <string>

std::string read_name() {
    std::string name;
    std::getline(std::cin, name);
    if (!name.empty() && name.back() == '\r') name.pop_back();
    return name;
}

// Reads the two times at one place, and gives the friend who was there first.
int read_leader() {
    int hour1 = 0, minute1 = 0, hour2 = 0, minute2 = 0;
    std::cin >> hour1 >> minute1 >> hour2 >> minute2;
    return (60 * hour1) + minute1 < (60 * hour2) + minute2 ? 0 : 1;
}

int main() {
    const std::array<const char*, 8> places = {{"LISBOA", "SANTA IRIA DE AZOIA", "FORTE DA CASA", "VILA FRANCA DE XIRA",
                                                "CARREGADO", "AZAMBUJA", "CARTAXO", "SANTAREM"}};
    std::array<std::string, 2> names;
    for (std::string& name : names) name = read_name();

    int leader = read_leader();
    for (std::size_t place = 1; place < places.size(); ++place) {
        const int now = read_leader();
        if (now != leader)
            std::cout << names[now] << " ULTRAPASSA em " << places[place - 1] << " - " << places[place] << '\n';
        leader = now;
    }
    std::cout << names[leader] << '\n';
}
