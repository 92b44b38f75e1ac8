#!/usr/bin/env bash
# Runs one fuzz target, or each in turn: fuzz.sh [TARGET] [SECONDS] [LIBFUZZER OPTION...]
set -euo pipefail
cd "$(dirname "$0")/../.."
source tools/set-up.sh

readonly CARGO_FUZZ_VERSION=0.13.2

# Copies the project's own programs with these extensions into the folder SEEDS.
copy_programs() {
    local seeds=$1 extension file
    for extension in "${@:2}"; do
        find tests/cases static core -name "*.$extension" | while read -r file; do
            # The target `run` learns the model from a first line.
            { [[ $seeds != */run ]] || echo "$extension"; cat "$file"; } >"$seeds/${file//\//-}"
        done
    done
}

fuzz() {
    local target=$1 seconds=$2 seeds=tools/fuzz/target/seeds/$1
    rm -rf "$seeds"
    mkdir -p "$seeds" "tools/fuzz/corpus/$target"
    case $target in
    raku) copy_programs "$seeds" raku smop ;;
    pir) copy_programs "$seeds" pir ;;
    scheme) copy_programs "$seeds" scm ;;
    modules) grep --recursive --files-with-matches --include='*.raku' '^# ====' static | while read -r file; do cp "$file" "$seeds/${file//\//-}"; done ;;
    grammars) csplit --quiet --prefix "$seeds/" tools/fuzz/grammars.txt '/^$/' '{*}' ;;
    link) split --lines=1 web/tests/browser/links.txt "$seeds/" ;;
    *) copy_programs "$seeds" raku smop pir scm ;;
    esac
    announce "Fuzzing $target for $seconds seconds"
    # Stable Rust has no sanitizers, and code without `unsafe` has little use for them.
    # With this many edges, libFuzzer's entropic schedule would take most of the time.
    cargo fuzz run --fuzz-dir tools/fuzz --sanitizer none --debug-assertions --no-trace-compares --codegen-units 64 \
        "$target" "tools/fuzz/corpus/$target" "$seeds" -- \
        -max_total_time="$seconds" -max_len=4096 -timeout=10 -entropic=0 -print_final_stats=1 "${@:3}"
}

has_rust || set_up_build_tools
has c++ || fail "libFuzzer needs a C++ compiler. On Debian: sudo apt-get install g++"
has_version cargo-fuzz $CARGO_FUZZ_VERSION ||
    use_crate cargo-fuzz-$CARGO_FUZZ_VERSION cargo-fuzz@$CARGO_FUZZ_VERSION --locked

targets=$(cargo fuzz list --fuzz-dir tools/fuzz)
if [[ ${1:-all} != all ]]; then
    grep --quiet --line-regexp --fixed-strings -- "$1" <<<"$targets" ||
        fail "there is no fuzz target called '$1'; try ${targets//$'\n'/, } or all"
    targets=$1
fi
for target in $targets; do
    fuzz "$target" "${2:-600}" "${@:3}"
done
