"""A report as Markdown."""

import re
import textwrap
from collections.abc import Sequence

from fouine_sim.report.blocks import Block, Heading, Table, Verbatim, printable


def as_markdown(blocks: Sequence[Block]) -> str:
    parts = []
    for block in filter(None, blocks):
        if isinstance(block, Table):
            rule = [":--" if n < block.text_columns else "--:" for n in range(len(block.headings))]
            rows = [[_escaped(cell) for cell in row] for row in (block.headings, *block.rows)]
            parts.append("\n".join(f"| {' | '.join(row)} |" for row in (rows[0], rule, *rows[1:])))
        elif isinstance(block, list):
            parts.append("\n".join(f"- {_escaped(item)}" for item in block))
        elif isinstance(block, Verbatim):
            parts.append(textwrap.indent(printable(block, "\n"), "    "))
        else:
            parts.append(("### " if isinstance(block, Heading) else "") + _escaped(block))
    return "\n\n".join(parts)


def _escaped(text: object) -> str:
    return re.sub(r"([\\`*_<>|$&\[\]#~])", r"\\\1", printable(text).strip())
