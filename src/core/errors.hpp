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
        : std::runtime_error(std::string(file)
                                 .append(line > 0 ? ":" : "")
                                 .append(line > 0 ? std::to_string(line) : "")
                                 .append(": ")
                                 .append(what)) {}

    /// The same error, with more that the reader should know.
    [[nodiscard]] FileError with(std::string_view more) const {
        return FileError(std::string(what()).append("; ").append(more));
    }

private:
    using std::runtime_error::runtime_error;
};

/// A wrong call.
class UsageError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

}  // namespace mirante::core
