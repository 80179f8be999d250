// The two window functions. A partition's first row does the work, and the others look their answers up.
#include "server.hpp"

namespace mirante::postgres {
namespace {

int threads = 0;

bool is_cancelled() {
    return (QueryCancelPending != 0 || ProcDiePending != 0) && INTERRUPTS_CAN_BE_PROCESSED();
}

void rank_partition(FunctionCallInfo fcinfo, bool every_rank, std::span<std::uint32_t> ranks) {
    MemoryContext columns =
        AllocSetContextCreateInternal(CurrentMemoryContext, "mirante columns", ALLOCSET_DEFAULT_SIZES);
    MemoryContext outer = MemoryContextSwitchTo(columns);
    const std::span<const Criterion> criteria = read_columns(fcinfo, ranks.size());
    Outcome outcome = Outcome::cancelled;
    // The server may decide that an interrupt is no reason to stop.
    while (outcome == Outcome::cancelled) {
        CHECK_FOR_INTERRUPTS();
        outcome = rank_rows(criteria, every_rank, static_cast<unsigned>(threads), is_cancelled, ranks);
    }
    if (outcome == Outcome::out_of_memory)
        ereport(ERROR, errcode(ERRCODE_OUT_OF_MEMORY), errmsg("out of memory for a skyline"));
    if (outcome == Outcome::failed)
        ereport(ERROR, errcode(ERRCODE_INTERNAL_ERROR), errmsg("the skyline engine failed"));
    MemoryContextSwitchTo(outer);
    MemoryContextDelete(columns);
}

std::uint32_t rank_of_current_row(FunctionCallInfo fcinfo, bool every_rank) {
    WindowObject window = PG_WINDOW_OBJECT();
    const auto rows = static_cast<std::size_t>(WinGetPartitionRowCount(window));
    // The server hands this out zeroed, once for each partition. Its last entry says whether it is filled.
    auto* ranks = static_cast<std::uint32_t*>(WinGetPartitionLocalMemory(window, (rows + 1) * sizeof(std::uint32_t)));
    if (ranks[rows] == 0) {
        rank_partition(fcinfo, every_rank, {ranks, rows});
        ranks[rows] = 1;
    }
    return ranks[WinGetCurrentPosition(window)];
}

}  // namespace
}  // namespace mirante::postgres

extern "C" {

PG_MODULE_MAGIC;
PG_FUNCTION_INFO_V1(mirante_skyline);
PG_FUNCTION_INFO_V1(mirante_skyline_rank);

// NOLINTNEXTLINE(bugprone-reserved-identifier): the server looks for this name.
PGDLLEXPORT void _PG_init() {
    DefineCustomIntVariable("mirante.threads", "Threads for one large skyline; 0 is every core.", nullptr,
                            &mirante::postgres::threads, 0, 0, 256, PGC_USERSET, 0, nullptr, nullptr, nullptr);
}

Datum mirante_skyline(PG_FUNCTION_ARGS) {
    PG_RETURN_BOOL(mirante::postgres::rank_of_current_row(fcinfo, false) == 1);
}

Datum mirante_skyline_rank(PG_FUNCTION_ARGS) {
    PG_RETURN_INT64(mirante::postgres::rank_of_current_row(fcinfo, true));
}
}
