#include "table/text.hpp"

#include <utf8proc.h>

#include <array>
#include <cstdlib>
#include <memory>
#include <numeric>
#include <vector>

namespace mirante::table {
namespace {

utf8proc_category_t category(char32_t character) {
    return utf8proc_category(static_cast<utf8proc_int32_t>(character));
}

bool is_any_space(char32_t character) {
    if (character < 0x80) return is_space(static_cast<char>(character));
    return character == 0xFEFF || character == 0x200B || category(character) == UTF8PROC_CATEGORY_ZS;
}

void append(std::string& out, char32_t character) {
    std::array<utf8proc_uint8_t, 4> bytes{};
    out.append(bytes.begin(),
               bytes.begin() + utf8proc_encode_char(static_cast<utf8proc_int32_t>(character), bytes.data()));
}

void append_mapped(std::string& out, std::string_view text, int options) {
    if (is_ascii(text)) {
        for (const char c : text) out += lower(c);
        return;
    }
    utf8proc_uint8_t* mapped = nullptr;
    const auto size = utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &mapped,
                                   static_cast<utf8proc_option_t>(options | UTF8PROC_CASEFOLD | UTF8PROC_COMPOSE));
    const std::unique_ptr<void, decltype(&std::free)> owner(mapped, std::free);
    if (size == UTF8PROC_ERROR_NOMEM) throw std::bad_alloc();
    if (size >= 0) {
        out.append(mapped, mapped + size);
    } else {
        out += text;
    }
}

std::size_t width_of(char32_t character) {
    return character < 0x80 ? 1
                            : static_cast<std::size_t>(utf8proc_charwidth(static_cast<utf8proc_int32_t>(character)));
}

/// Edits between the two, or none when one holds the other.
std::size_t unlikeness(std::string_view a, std::string_view b) {
    a = a.substr(0, 48);
    b = b.substr(0, 48);
    std::array<std::size_t, 49> edits{};
    std::iota(edits.begin(), edits.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = edits[0]++;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t best =
                std::min({edits[j] + 1, edits[j - 1] + 1, diagonal + (letter == b[j - 1] ? 0 : 1)});
            diagonal = std::exchange(edits[j], best);
        }
    }
    const bool held = a.size() >= 3 && b.find(a) != std::string_view::npos;
    return held ? std::min<std::size_t>(edits[b.size()], 2) : edits[b.size()];
}

}  // namespace

char32_t take_character(std::string_view& text) {
    utf8proc_int32_t character = 0;
    const auto size =
        utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &character);
    text.remove_prefix(size > 0 ? static_cast<std::size_t>(size) : 1);
    return size > 0 ? static_cast<char32_t>(character) : 0xFFFD;
}

std::string_view trim_slowly(std::string_view text) {
    for (std::string_view rest = text; !rest.empty() && is_any_space(take_character(rest));) text = rest;
    while (!text.empty()) {
        std::size_t last = text.size() - 1;
        while (last > 0 && (text[last] & 0xC0) == 0x80) --last;
        std::string_view tail = text.substr(last);
        if (!is_any_space(take_character(tail)) || !tail.empty()) break;
        text = text.substr(0, last);
    }
    return text;
}

bool is_currency_sign(char32_t character) {
    return category(character) == UTF8PROC_CATEGORY_SC;
}

std::string narrowed(std::string_view text) {
    std::string out;
    while (!text.empty()) {
        char32_t character = take_character(text);
        if (character >= 0xFF01 && character <= 0xFF5E) character -= 0xFEE0;
        if (character == 0x2212) character = '-';
        if (character == 0x2019) character = '\'';
        append(out, is_any_space(character) ? ' ' : character);
    }
    return out;
}

void append_folded_case(std::string& out, std::string_view text) {
    append_mapped(out, trim(text), 0);
}

std::string folded_name(std::string_view name) {
    std::string plain;
    append_mapped(plain, trim(name), UTF8PROC_STRIPMARK | UTF8PROC_COMPAT);
    std::string out;
    for (const char c : plain) {
        const bool gap = c == '_' || is_space(c);
        // A header that wraps in its cell has line ends where it is typed with one space.
        if (c == '_' || !gap || !out.ends_with(' ')) out += gap ? ' ' : c;
    }
    return out;
}

std::string visible(std::string_view text) {
    std::string out;
    while (!text.empty()) {
        const char32_t character = take_character(text);
        const bool turns_text =
            (character >= 0x2028 && character <= 0x202E) || (character >= 0x2066 && character <= 0x2069);
        if (character < 0x20 || character == 0x7F) {
            append(out, character == 0x7F ? 0x2421 : 0x2400 + character);
        } else {
            append(out, turns_text || (character >= 0x80 && character < 0xA0) ? 0xFFFD : character);
        }
    }
    return out;
}

std::size_t display_width(std::string_view text) {
    if (is_ascii(text)) return text.size();
    std::size_t width = 0;
    while (!text.empty()) width += width_of(take_character(text));
    return width;
}

std::string cut_to_width(std::string_view text, std::size_t width) {
    if (display_width(text) <= width) return std::string(text);
    std::string out;
    for (std::size_t used = 1; !text.empty();) {
        const char32_t character = take_character(text);
        used += width_of(character);
        if (used > width) break;
        append(out, character);
    }
    return out + "…";
}

std::string in_quotes(std::string_view text) {
    return '"' + cut_to_width(text.substr(0, 400), 60) + '"';
}

std::string counted(std::uint64_t count, std::string_view noun) {
    std::string digits = std::to_string(count);
    for (auto place = std::ssize(digits) - 3; place > 0; place -= 3) digits.insert(digits.begin() + place, ',');
    return digits + ' ' + std::string(noun) + (count == 1 ? "" : "s");
}

std::string nearest_names(std::string_view wanted, std::span<const std::string_view> names, std::size_t most) {
    const std::string target = folded_name(wanted);
    std::vector<std::pair<std::size_t, std::size_t>> ranked;
    ranked.reserve(names.size());
    for (std::size_t i = 0; i < names.size(); ++i)
        ranked.emplace_back(target.empty() ? 0 : unlikeness(target, folded_name(names[i])), i);
    std::ranges::sort(ranked);
    std::string list;
    for (std::size_t i = 0; i < std::min(most, names.size()); ++i) {
        list += (i > 0 ? ", " : "") + in_quotes(names[ranked[i].second]);
    }
    return names.size() > most ? list + " and " + counted(names.size() - most, "other") : list;
}

std::size_t count_lines(std::string_view text) {
    std::size_t lines = text.ends_with('\n') || text.ends_with('\r') ? 1 : 0;
    for (std::size_t i = 1; i < text.size(); ++i) {
        lines += static_cast<std::size_t>(text[i - 1] == '\n') |
                 (static_cast<std::size_t>(text[i - 1] == '\r') & static_cast<std::size_t>(text[i] != '\n'));
    }
    return lines;
}

}  // namespace mirante::table
