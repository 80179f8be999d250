// The server's errors are long jumps, so no object with a destructor may live in a file that includes this.
#pragma once

// These come first, before the server's macros.
#include <algorithm>
#include <array>
#include <cstring>
#include <type_traits>

#include "engine.hpp"

extern "C" {
#include <postgres.h>
// postgres.h must come first.
#include <catalog/pg_type.h>
#include <fmgr.h>
#include <miscadmin.h>
#include <utils/builtins.h>
#include <utils/guc.h>
#include <utils/lsyscache.h>
#include <utils/memutils.h>
#include <utils/numeric.h>
#include <windowapi.h>
}

namespace mirante::postgres {

static_assert(std::is_trivially_destructible_v<Criterion>);

/// Reads every argument over the whole partition, into the current memory context.
[[nodiscard]] std::span<Criterion> read_columns(FunctionCallInfo fcinfo, std::size_t rows);

}  // namespace mirante::postgres
