# What the checks of other platforms share. Each runs from the top of a checkout.
set -euo pipefail

PLACE=${FOUINE_SIM_PLATFORMS:-${XDG_CACHE_HOME:-$HOME/.cache}/fouine-sim-platforms}
mkdir -p "$PLACE"
PLACE=$(cd "$PLACE" && pwd)
PYTEST=(-m pytest -q -p no:cacheprovider)
SHORT_SET=(
    tests/project/test_platform.py tests/released tests/cli/test_cli.py
    tests/files/test_reading.py tests/formats/test_{class_files,saved_results}.py
)

stop() {
    echo "$1" >&2
    exit 1
}

# debian PACKAGE...
debian() {
    dpkg -s "$@" >/dev/null 2>&1 && return
    [ "$(id -u)" = 0 ] || stop "Install these first: sudo apt-get install $*"
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
}

# environment NAME MICROMAMBA_ARGUMENT...
environment() {
    local folder=$PLACE/$1
    shift
    [ "$(cat "$folder/.made" 2>/dev/null)" = "$*" ] && return
    command -v micromamba >/dev/null || stop "Install micromamba first: it fetches each Python."
    rm -rf "$folder"
    micromamba create --yes --quiet --prefix "$folder" --channel conda-forge "$@"
    echo "$*" >"$folder/.made"
}

# packages SITE_PACKAGES PYTHON_VERSION PLATFORM [UV_COMPILE_OPTION]...
# Leaves just the declared dependencies there, with the pinned pytest and hypothesis.
packages() {
    local site=$1 pins=$1/.pins
    local target=(--quiet --python-version "$2" --python-platform "$3" --only-binary :all:)
    shift 3
    environment tools uv
    mkdir -p "$site"
    grep -E '^(pytest|hypothesis)==' requirements-dev.txt |
        "$PLACE/tools/bin/uv" pip compile pyproject.toml - "${target[@]}" "$@" \
            --upgrade --no-annotate --output-file "$pins"
    "$PLACE/tools/bin/uv" pip sync "$pins" "${target[@]}" --target "$site"
    grep -E '^(numba|llvmlite|numpy|pandas)==' "$pins" | xargs
}
