#pragma once

#include <string>
#include <string_view>

namespace mirante::core {

/// Appends the text as a JSON string. With `for_html` it can also stand inside a script element.
inline void append_json_string(std::string& out, std::string_view text, bool for_html = false) {
    constexpr std::string_view hex = "0123456789abcdef";
    out += '"';
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        if (c == '"' || c == '\\' || c == '\n') {
            out += {'\\', c == '\n' ? 'n' : c};
        } else if (byte < 0x20 || (for_html && c == '<')) {
            out += {'\\', 'u', '0', '0', hex[byte / 16], hex[byte % 16]};
        } else {
            out += c;
        }
    }
    out += '"';
}

}  // namespace mirante::core
