#include "server.hpp"

namespace mirante::postgres {
namespace {

template <class T>
T* allocate(std::size_t count) {
    return static_cast<T*>(palloc_extended(count * sizeof(T), MCXT_ALLOC_HUGE | MCXT_ALLOC_ZERO));
}

union Value {
    std::int64_t whole;
    double real;
};

/// One argument over the partition.
struct Argument {
    Oid type;
    Value* values;
    bool* missing;
    bool has_missing;
    /// Set by a numeric that is too long, or too special, for a 64-bit key.
    bool needs_sorting;

    void set(std::size_t row, Datum datum) {
        switch (type) {
            case INT2OID:
                values[row].whole = DatumGetInt16(datum);
                break;
            case INT4OID:
                values[row].whole = DatumGetInt32(datum);
                break;
            case INT8OID:
            case MONEYOID:
                values[row].whole = DatumGetInt64(datum);
                break;
            case FLOAT4OID:
                values[row].real = DatumGetFloat4(datum);
                break;
            case FLOAT8OID:
                values[row].real = DatumGetFloat8(datum);
                break;
            default:
                set_numeric(row, PG_DETOAST_DATUM_PACKED(datum));
        }
    }

    /// Reads the stored form, which pg_upgrade keeps fixed: a short header with the sign and the weight, then digits in
    /// base 10,000 with no zeros at either end. The server's own conversions go through text, at ten times the cost.
    void set_numeric(std::size_t row, const varlena* numeric) {
        std::array<std::uint16_t, 5> words{};
        const std::size_t bytes = VARSIZE_ANY_EXHDR(numeric);
        std::memcpy(words.data(), VARDATA_ANY(numeric), std::min(bytes, sizeof words));
        const bool has_short_header = (words[0] & 0xC000) == 0x8000;
        needs_sorting |= !has_short_header || bytes > sizeof words;
        std::uint64_t key = words[1] == 0 ? 0 : (words[0] & 0x7FU) ^ 0x40U;
        for (const std::uint16_t digit : std::span(words).subspan(1)) key = (key << 14) | (digit & 0x3FFFU);
        values[row].whole = static_cast<std::int64_t>(key) * ((words[0] & 0x2000) != 0 ? -1 : 1);
    }

    [[nodiscard]] Column column(std::size_t rows) const {
        const bool is_real = type == FLOAT4OID || type == FLOAT8OID;
        Column view = is_real ? Column(&values->real, rows) : Column(&values->whole, rows);
        view.missing = has_missing ? missing : nullptr;
        return view;
    }
};

Oid numeric_type(FunctionCallInfo fcinfo, int index) {
    const Oid type = getBaseType(get_fn_expr_argtype(fcinfo->flinfo, index));
    for (const Oid known : {INT2OID, INT4OID, INT8OID, FLOAT4OID, FLOAT8OID, NUMERICOID, MONEYOID}) {
        if (type == known) return type;
    }
    ereport(ERROR, errcode(ERRCODE_DATATYPE_MISMATCH),
            errmsg("criterion %d has the type %s, which is not numeric", index + 1, format_type_be(type)),
            errhint("Cast it to a number; for a date or a time, use extract(epoch FROM ...)."));
}

Datum argument_at(WindowObject window, int index, std::size_t row, bool& is_null) {
    return WinGetFuncArgInPartition(window, index, static_cast<int>(row), WINDOW_SEEK_HEAD, false, &is_null, nullptr);
}

/// Replaces the values with their places in the numerics' own order.
void sort_numerics(WindowObject window, int index, std::size_t rows, Argument& argument) {
    struct Entry {
        Datum numeric;
        std::size_t row;
    };
    const auto compare = [](const void* a, const void* b) {
        CHECK_FOR_INTERRUPTS();
        return DatumGetInt32(DirectFunctionCall2(numeric_cmp, static_cast<const Entry*>(a)->numeric,
                                                 static_cast<const Entry*>(b)->numeric));
    };
    auto* entries = allocate<Entry>(rows);
    std::size_t count = 0;
    for (std::size_t row = 0; row < rows; ++row) {
        bool is_null = false;
        const Datum datum = argument_at(window, index, row, is_null);
        argument.has_missing |= argument.missing[row] = is_null || numeric_is_nan(DatumGetNumeric(datum));
        if (!argument.missing[row]) entries[count++] = {NumericGetDatum(DatumGetNumericCopy(datum)), row};
    }
    pg_qsort(entries, count, sizeof(Entry), compare);
    std::int64_t place = 0;
    for (std::size_t i = 0; i < count; ++i) {
        place += i > 0 && compare(&entries[i - 1], &entries[i]) != 0 ? 1 : 0;
        argument.values[entries[i].row].whole = place;
    }
}

}  // namespace

std::span<Criterion> read_columns(FunctionCallInfo fcinfo, std::size_t rows) {
    const int count = PG_NARGS();
    if (static_cast<std::size_t>(count) > max_criteria) {
        ereport(ERROR, errcode(ERRCODE_TOO_MANY_ARGUMENTS),
                errmsg("a skyline takes at most %zu criteria, not %d", max_criteria, count));
    }
    auto* arguments = allocate<Argument>(count);
    for (int i = 0; i < count; ++i)
        arguments[i] = {numeric_type(fcinfo, i), allocate<Value>(rows), allocate<bool>(rows), false, false};

    WindowObject window = PG_WINDOW_OBJECT();
    MemoryContext scratch = AllocSetContextCreateInternal(CurrentMemoryContext, "mirante row", ALLOCSET_SMALL_SIZES);
    MemoryContext outer = MemoryContextSwitchTo(scratch);
    for (std::size_t row = 0; row < rows; ++row) {
        for (int i = 0; i < count; ++i) {
            Argument& argument = arguments[i];
            const Datum datum = argument_at(window, i, row, argument.missing[row]);
            argument.has_missing |= argument.missing[row];
            if (!argument.missing[row]) argument.set(row, datum);
        }
        MemoryContextReset(scratch);
    }
    MemoryContextSwitchTo(outer);

    const std::span criteria(allocate<Criterion>(count), count);
    for (int i = 0; i < count; ++i) {
        if (arguments[i].needs_sorting) sort_numerics(window, i, rows, arguments[i]);
        criteria[i] = {arguments[i].column(rows)};
    }
    return criteria;
}

}  // namespace mirante::postgres
