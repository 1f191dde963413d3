"""Cutting a chart's SVG into its panels, which is far quicker than drawing them again."""

import re
from typing import NamedTuple
from xml.etree import ElementTree

from fouine_sim.report.charts.area import Area

SVG = "http://www.w3.org/2000/svg"
BORDER = 2  # points kept round an area, for marks that overhang it


class Cutting(NamedTuple):
    svg: bytes
    width: float
    height: float


def cut_out(whole: bytes, areas: list[Area]) -> list[Cutting]:
    root = ElementTree.fromstring(whole)
    groups = {group.get("id"): group for group in root.iter(f"{{{SVG}}}g")}
    definitions = [each for defs in root.iter(f"{{{SVG}}}defs") for each in defs]
    cuttings = []
    for area in areas:
        width, height = area.width + 2 * BORDER, area.y - area.top + BORDER
        view = f"{area.left - BORDER:g} {area.top:g} {width:g} {height:g}"
        cutting = ElementTree.Element(root.tag, viewBox=view)
        group = groups[area.name]
        # A marker is defined where it is first used, which may be in another area.
        own = {each.get("id") for each in group.iter()} - {None}
        shared = ElementTree.SubElement(cutting, f"{{{SVG}}}defs")
        shared.extend(each for each in definitions if each.get("id") not in own)
        cutting.append(group)
        text = re.sub(rb">\s+<", b"><", ElementTree.tostring(cutting))
        cuttings.append(Cutting(text, width, height))
    return cuttings
