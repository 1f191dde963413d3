#!/usr/bin/env bash
# The short set of tests at both ends of the declared ranges: pythons.sh oldest|newest [PYTEST_OPTION]...
source "$(dirname "$0")/common.sh"

end=${1:-}
case $end in
    oldest) version=3.11 resolution=lowest-direct ;;
    newest) version=3.14 resolution=highest ;;
    *) stop "Say which end to test: oldest or newest." ;;
esac
shift

echo "Python $version, with the $end dependencies"
environment "$end" "python=$version"
packages "$PLACE/$end/lib/python$version/site-packages" "$version" "$(uname -m)-unknown-linux-gnu" \
    --resolution "$resolution" --extra cluster
export PYTHONPATH=$PWD FOUINE_SIM_CACHE=$PLACE/compiled/$end
"$PLACE/$end/bin/python" "${PYTEST[@]}" "${SHORT_SET[@]}" "$@"
