"""A drawn chart as PNG or SVG, and its panels as pictures of their own."""

import io
import math
import re
from typing import NamedTuple
from xml.etree import ElementTree

from matplotlib.figure import Figure

from fouine_sim.report.charts import style
from fouine_sim.report.charts.pane import Pane

DPI, MOST_PIXELS = 144, 40_000_000
SVG = "http://www.w3.org/2000/svg"
# A viewer sets an SVG's text in its own fonts. These are no wider than the one we measured.
FONTS = b"'Helvetica Neue', Helvetica, Arial, 'Liberation Sans', sans-serif"
FONT_IN_STYLE = re.compile(rb"(<text style=\"[^\"]*?)'%s'" % style.FONT.encode())
BLEED = 2


class Cutting(NamedTuple):
    svg: bytes
    width: float
    height: float


def png(figure: Figure) -> bytes:
    dpi = min(DPI, math.sqrt(MOST_PIXELS / figure.get_size_inches().prod()))
    with style.house_style():
        figure.savefig(file := io.BytesIO(), format="png", dpi=dpi, metadata={"Software": None})
    return file.getvalue()


def svg(figure: Figure) -> bytes:
    with style.house_style():
        figure.savefig(file := io.BytesIO(), format="svg", metadata={"Date": None, "Creator": None})
    return FONT_IN_STYLE.sub(rb"\1" + FONTS, file.getvalue())


def cut_out(whole: bytes, panes: list[Pane]) -> list[Cutting]:
    """Each pane of a chart's SVG. Cutting is far quicker than drawing them again."""
    root = ElementTree.fromstring(whole)
    groups = {group.get("id"): group for group in root.iter(f"{{{SVG}}}g")}
    definitions = [each for defs in root.iter(f"{{{SVG}}}defs") for each in defs]
    cuttings = []
    for pane in panes:
        width, height = pane.width + 2 * BLEED, pane.y - pane.top + BLEED
        view = f"{pane.left - BLEED:g} {pane.top:g} {width:g} {height:g}"
        cutting = ElementTree.Element(root.tag, viewBox=view)
        group = groups[pane.name]
        # A marker is defined where it is first used, which may be in another pane.
        own = {each.get("id") for each in group.iter()} - {None}
        shared = ElementTree.SubElement(cutting, f"{{{SVG}}}defs")
        shared.extend(each for each in definitions if each.get("id") not in own)
        cutting.append(group)
        text = re.sub(rb">\s+<", b"><", ElementTree.tostring(cutting))
        cuttings.append(Cutting(text, width, height))
    return cuttings
