#pragma once

#include <string>
#include <string_view>

namespace mirante::test {

/// Feeds bytes to the parser of that name, and on to its engine. Gives whether they were read; any failure but a clear
/// error escapes. The names are those of the folders in inputs/.
bool feed(std::string_view target, const std::string& bytes);

}  // namespace mirante::test
