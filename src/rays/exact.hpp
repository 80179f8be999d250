#pragma once

#include <array>
#include <cstdint>

namespace mirante::rays {

/// Sums and products of coordinates, without rounding. Expansions of doubles would overflow at these degrees.
///
/// Needs: a polynomial of degree at most 6 in values that pass is_coordinate.
class Exact {
public:
    explicit Exact(double value);

    [[nodiscard]] int sign() const { return sign_; }

    friend Exact operator+(const Exact& a, const Exact& b) { return sum(a, b, b.sign_); }
    friend Exact operator-(const Exact& a, const Exact& b) { return sum(a, b, -b.sign_); }
    friend Exact operator*(const Exact& a, const Exact& b);

    /// a / b to within 2^-50 of itself, unless it underflows.
    friend double quotient(const Exact& a, const Exact& b);

private:
    // A coordinate's bits lie between 2^-385 and 2^333, which is 24 words.
    static constexpr int capacity = (6 * 24) + 8;

    Exact() {}  // NOLINT(modernize-use-equals-default): that could zero the words.

    static Exact sum(const Exact& a, const Exact& b, int b_sign);

    /// The word worth 2^(32 * place).
    [[nodiscard]] std::uint32_t word(int place) const {
        return place >= low_ && place < low_ + size_ ? words_[place - low_] : 0;
    }

    void trim();

    int sign_ = 0;
    int low_ = 0;  ///< The place of the first word.
    int size_ = 0;
    std::array<std::uint32_t, capacity> words_;
};

}  // namespace mirante::rays
