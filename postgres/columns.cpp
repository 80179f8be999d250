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
    /// Set by a numeric whose nearest double might be another's too.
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
                set_numeric(row, DatumGetNumeric(datum));
        }
    }

    void set_numeric(std::size_t row, Numeric numeric) {
        // A header of two bytes or more, then two bytes for every four digits; a double tells 15 digits apart.
        constexpr std::size_t bytes_for_twelve_digits = 8;
        constexpr std::size_t bytes_without_digits = 2;
        if (needs_sorting) return;
        const double value = values[row].real = DatumGetFloat8(DirectFunctionCall1(numeric_float8_no_overflow, NumericGetDatum(numeric)));
        const std::size_t bytes = VARSIZE(numeric) - VARHDRSZ;
        needs_sorting = bytes > bytes_for_twelve_digits || (bytes > bytes_without_digits && !std::isnormal(value));
    }

    [[nodiscard]] Column column(std::size_t rows) const {
        const bool is_real = type == FLOAT4OID || type == FLOAT8OID || type == NUMERICOID;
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
    ereport(ERROR, errcode(ERRCODE_DATATYPE_MISMATCH), errmsg("criterion %d has the type %s, which is not numeric", index + 1, format_type_be(type)),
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
        return DatumGetInt32(DirectFunctionCall2(numeric_cmp, static_cast<const Entry*>(a)->numeric, static_cast<const Entry*>(b)->numeric));
    };
    auto* entries = allocate<Entry>(rows);
    std::size_t count = 0;
    for (std::size_t row = 0; row < rows; ++row) {
        bool is_null = false;
        const Datum datum = argument_at(window, index, row, is_null);
        argument.values[row].real = std::numeric_limits<double>::quiet_NaN();
        if (!is_null && !numeric_is_nan(DatumGetNumeric(datum))) entries[count++] = {NumericGetDatum(DatumGetNumericCopy(datum)), row};
    }
    pg_qsort(entries, count, sizeof(Entry), compare);
    double place = 0;
    for (std::size_t i = 0; i < count; ++i) {
        place += i > 0 && compare(&entries[i - 1], &entries[i]) != 0 ? 1 : 0;
        argument.values[entries[i].row].real = place;
    }
}

}  // namespace

std::span<Criterion> read_columns(FunctionCallInfo fcinfo, std::size_t rows) {
    const int count = PG_NARGS();
    if (static_cast<std::size_t>(count) > max_criteria) {
        ereport(ERROR, errcode(ERRCODE_TOO_MANY_ARGUMENTS), errmsg("a skyline takes at most %zu criteria, not %d", max_criteria, count));
    }
    auto* arguments = allocate<Argument>(count);
    for (int i = 0; i < count; ++i) arguments[i] = {numeric_type(fcinfo, i), allocate<Value>(rows), allocate<bool>(rows), false, false};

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
