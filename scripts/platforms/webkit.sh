# The coach's games in WebKit, through Debian's WebKitGTK and Selenium.
source "$(dirname "$0")/common.sh"

debian webkit2gtk-driver xvfb xauth
.venv/bin/uv pip install --quiet --python .venv/bin/python --target "$PLACE/selenium" selenium
FOUINE_SIM_WEBKIT=1 PYTHONPATH=$PLACE/selenium \
    xvfb-run --auto-servernum .venv/bin/python "${PYTEST[@]}" tests/commands/coach/test_play.py "$@"
