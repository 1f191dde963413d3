#!/bin/sh
# The report's tests open it in Chromium.
if [ -n "${CHROMIUM:-}" ] || command -v chromium >/dev/null; then
    exit 0
fi
if [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null; then
    apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium >/dev/null
else
    echo "The tests need Chromium: sudo apt-get install chromium, or set CHROMIUM to its path." >&2
    exit 1
fi
