// libFuzzer's way in. MIRANTE_FUZZ_TARGET names the parser.
#include <cstddef>
#include <cstdint>
#include <cstdlib>

#include "fuzz/targets.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const char* const target = std::getenv("MIRANTE_FUZZ_TARGET");
    mirante::test::feed(target != nullptr ? target : "delimited", {data, data + size});
    return 0;
}
