#!/usr/bin/env bash
# Installs the last commit as a wheel, an sdist and a git URL, each in an empty environment outside
# the checkout, and plays in each. Usage: run.sh OLDEST_PYTHON [OTHER_PYTHON...]
set -euo pipefail
unset PYTHONPATH PACENV_SIMD
export PIP_DISABLE_PIP_VERSION_CHECK=1

root=$(git -C "$(dirname "$0")" rev-parse --show-toplevel)
pythons=()
for name in "$@"; do
    pythons+=("$("$name" -c 'import sys; print(sys.executable)')")
done
oldest=${pythons[0]}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# fresh PYTHON PIP_ARGUMENT...
fresh() {
    echo "--- $*"
    "$1" -m venv --clear venv
    venv/bin/python -m pip install -q "${@:2}"
}

# As `fresh`, and then plays. The interface tests come out of the sdist, which must be complete.
try() {
    fresh "$@"
    venv/bin/python source/tests/installed/main_job.py
    venv/bin/python -m pip install -q pytest hypothesis
    venv/bin/python -m pytest -q -k 'not every_render_mode' \
        source/tests/test_{arguments,gymnasium,outputs,processes,snapshots,stored}.py
}

git clone -q "$root" clone
fresh "$oldest" build
venv/bin/python -m build --outdir dist clone >build.log 2>&1 || { cat build.log; exit 1; }
sdist=$(ls dist/*.tar.gz)
wheel=$(ls dist/*-cp314-abi3-*.whl)
mkdir source
tar -xzf "$sdist" -C source --strip-components=1

try "$oldest" "$wheel"
CC=clang try "$oldest" --no-cache-dir "$sdist"
try "$oldest" "git+file://$scratch/clone"

echo "--- In the clone, its unbuilt source hides the installed package, and must say so"
message=$(cd clone && ../venv/bin/python -c 'import pacenv' 2>&1) || true
grep 'Start Python outside the clone' <<<"$message"

for python in "${pythons[@]:1}"; do
    if "$python" -c 'import sys; sys.exit("t" in sys.abiflags)'; then
        try "$python" "$wheel"
    else
        try "$python" --no-cache-dir "$sdist" # Free-threaded Pythons cannot load abi3 wheels.
    fi
done
