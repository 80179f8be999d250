// How reading and writing files fails. Each front end turns these into a message in one spot.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

namespace mirante::core {

/// Bad input, or a failed write.
class FileError : public std::runtime_error {
public:
    /// Line 0 stands for the whole file.
    FileError(std::string_view file, std::uint64_t line, std::string_view what)
        : std::runtime_error(std::string(file) + (line > 0 ? ":" + std::to_string(line) : "") + ": " + std::string(what)) {}
};

/// A wrong call.
class UsageError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

}  // namespace mirante::core
