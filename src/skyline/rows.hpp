#pragma once

#include <cstddef>
#include <span>

#include "core/buffer.hpp"
#include "core/select.hpp"
#include "mirante/common.hpp"

namespace mirante::pareto {

using RowList = core::Buffer<RowIndex>;

/// A view of some rows: a list, or a plain range, which costs no memory and loads faster.
class Rows {
public:
    explicit Rows(std::size_t count) : size_(count) {}
    Rows(std::span<const RowIndex> list) : list_(list.data()), size_(list.size()) {}
    Rows(const RowList& list) : Rows(std::span(list)) {}

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool is_range() const { return list_ == nullptr; }

    RowIndex operator[](std::size_t i) const { return is_range() ? first_ + static_cast<RowIndex>(i) : list_[i]; }

    [[nodiscard]] Rows slice(std::size_t begin, std::size_t end) const {
        Rows part(end - begin);
        part.list_ = is_range() ? nullptr : list_ + begin;
        part.first_ = first_ + static_cast<RowIndex>(begin);
        return part;
    }

    /// The rows at the places i for which keep(i) is true.
    template <class Keep>
    [[nodiscard]] RowList where(const Keep& keep) const {
        RowList kept(size_);
        std::size_t count = 0;
        core::for_each_passing(size_, keep, [&](std::size_t i) { kept[count++] = (*this)[i]; });
        kept.resize(count);
        return kept;
    }

    [[nodiscard]] RowList list() const {
        RowList all(size_);
        for (std::size_t i = 0; i < size_; ++i) all[i] = (*this)[i];
        return all;
    }

    /// One row from each of `count` equal stretches; the same ones every time.
    [[nodiscard]] RowList sample(std::size_t count) const;

private:
    const RowIndex* list_ = nullptr;
    std::size_t size_;
    RowIndex first_ = 0;
};

[[nodiscard]] RowList concatenate(std::span<const RowList> parts);

}  // namespace mirante::pareto
