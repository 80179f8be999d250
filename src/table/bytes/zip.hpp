#pragma once

#include <memory>
#include <string>

#include "table/bytes/source.hpp"

namespace mirante::table {

/// A zip archive, held in memory because its index is at its end.
class Zip {
public:
    explicit Zip(Stream bytes);

    [[nodiscard]] bool has(const std::string& entry) const;

    /// The stream keeps the archive alive.
    [[nodiscard]] Stream open(const std::string& entry) const;

    [[nodiscard]] core::FileError error(std::string_view what) const { return bytes_->error(what); }

private:
    std::shared_ptr<Stream> bytes_;
};

}  // namespace mirante::table
