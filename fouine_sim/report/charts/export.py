"""A drawn chart as PNG or SVG."""

import io
import math
import re

from matplotlib.figure import Figure

from fouine_sim.formats.results.replacing import MAKER
from fouine_sim.report.charts import style

DPI, MOST_PIXELS = 144, 40_000_000
# A viewer sets an SVG's text in its own fonts. These are no wider than the one we measured.
FONTS = b"'Helvetica Neue', Helvetica, Arial, 'Liberation Sans', sans-serif"
FONT_IN_STYLE = re.compile(rb"(<text style=\"[^\"]*?)'%s'" % style.FONT.encode())


def png(figure: Figure) -> bytes:
    dpi = min(DPI, math.sqrt(MOST_PIXELS / figure.get_size_inches().prod()))
    with style.house_style():
        figure.savefig(
            file := io.BytesIO(),
            format="png",
            dpi=dpi,
            metadata={"Software": MAKER},
            pil_kwargs={"compress_level": 3},
        )
    return file.getvalue()


def svg(figure: Figure) -> bytes:
    with style.house_style():
        figure.savefig(
            file := io.BytesIO(), format="svg", metadata={"Date": None, "Creator": MAKER}
        )
    return FONT_IN_STYLE.sub(rb"\1" + FONTS, file.getvalue())
