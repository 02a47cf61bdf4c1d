#!/usr/bin/env bash
# Checks that the libraries export the functions of pacenv.h and nothing else, and that the C
# example builds and runs in each way that the docs give. Usage, on Linux: library.sh LIB_DIRECTORY
set -euo pipefail
lib=$(realpath "$1")
cd "$(dirname "$0")/../.."
cc=${CC:-cc}

declared=$($cc -E -P csrc/pacenv.h | grep -oP '\bpacenv_\w+(?=\()' | sort)
exported() { nm --extern-only --defined-only "$@" | awk 'NF == 3 { print $3 }' | sort; }
diff <(echo "$declared") <(exported "$lib/libpacenv.a")
diff <(echo "$declared") <(exported --dynamic "$lib/libpacenv.so")

example() {
    $cc examples/batch.c "$@" -Icsrc -pthread -lm -o "$lib/example"
    "$lib/example"
}
"$lib/batch" # Linked with the static library.
example -L"$lib" -lpacenv -Wl,-rpath,"$lib"
mapfile -t sources < <(find csrc -name '*.c' -not -path 'csrc/python/*')
example "${sources[@]}"
