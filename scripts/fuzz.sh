#!/usr/bin/env bash
# Runs each parser's fuzzer for so many seconds. What one finds is saved beside its seeds, where the tests replay it.
set -euo pipefail
source scripts/setup.sh

seconds=${1:-300}
if [ $# -gt 1 ]; then parsers=("${@:2}"); else mapfile -t parsers < <(ls tests/fuzz/inputs); fi

need "${build_packages[@]}" "${test_packages[@]}" "${clang_packages[@]}"
configure fuzz
build fuzz mirante_fuzzer

fuzz() {
    local log=build/fuzz/$2.log
    mkdir -p "build/fuzz/corpus/$2"
    if MIRANTE_FUZZ_TARGET=$2 build/fuzz/mirante_fuzzer "build/fuzz/corpus/$2" "tests/fuzz/inputs/$2" \
        -max_total_time="$1" -max_len=8192 -timeout=20 -artifact_prefix="tests/fuzz/inputs/$2/" >"$log" 2>&1; then
        echo "$2: $(tail -n 1 "$log")"
    else
        echo "$2: FAILED, see $log"
        return 1
    fi
}
export -f fuzz
printf '%s\n' "${parsers[@]}" | xargs -P "$(getconf _NPROCESSORS_ONLN)" -I PARSER bash -c "fuzz $seconds PARSER"
