#!/usr/bin/env bash
# The short set of tests on Windows' own Python and wheels, under Wine: windows.sh [PYTEST_OPTION]...
source "$(dirname "$0")/common.sh"

version=3.12 python=$PLACE/windows
echo "Python $version for Windows"
debian wine wine64
environment windows --platform win-64 "python=$version"
packages "$python/Lib/site-packages" "$version" x86_64-pc-windows-msvc
# These two crash Wine 8, and Python does without them.
rm -f "$python/DLLs/_wmi.pyd"
echo 'import _winapi; del _winapi.CopyFile2' >"$python/Lib/sitecustomize.py"

export WINEPREFIX=$PLACE/wine WINEDEBUG=-all
export WINEDLLOVERRIDES="mscoree,mshtml,winedbg.exe=;ucrtbase=n,b"
if [ ! -e "$WINEPREFIX/.made" ]; then
    wine reg add 'HKCU\Software\Wine' /v Version /d win10 /f
    touch "$WINEPREFIX/.made"
fi

# Wine's drive Z: is the root of this machine.
export WINEPATH="Z:$python;Z:$python/Library/bin" PYTHONPATH=Z:$PWD
export FOUINE_SIM_CACHE=Z:$PLACE/compiled/windows
# Through a pipe, Python's output is redirected as it would be on Windows.
wine "$python/python.exe" "${PYTEST[@]}" "${SHORT_SET[@]}" "$@" </dev/null 2>&1 | cat
