"""A report as HTML, for Jupyter."""

import html
from collections.abc import Sequence

from fouine_sim.files.sheets import harmless
from fouine_sim.report.blocks import Block, Heading, Table, Verbatim


def as_html(blocks: Sequence[Block]) -> str:
    # These classes keep Jupyter from setting what lies between two $ as mathematics.
    parts = ['<div class="tex2jax_ignore mathjax_ignore">']
    for block in filter(None, blocks):
        if isinstance(block, Table):
            parts.append(_table(block))
        elif isinstance(block, list):
            parts.append(f"<ul>{''.join(f'<li>{_escaped(item)}</li>' for item in block)}</ul>")
        else:
            tag = {Heading: "h4", Verbatim: "pre"}.get(type(block), "p")
            parts.append(f"<{tag}>{_escaped(block)}</{tag}>")
    return "\n".join([*parts, "</div>"])


def _escaped(text: object) -> str:
    return html.escape(harmless(str(text)))


def _table(table: Table) -> str:
    def row(cells: Sequence[object], tag: str) -> str:
        each = []
        for column, cell in enumerate(cells):
            is_text = column < table.text_columns
            style = "text-align:left" if is_text else "text-align:right;white-space:nowrap"
            text = _escaped(cell).replace("\n", "<br>")
            each.append(f'<{tag} style="{style}">{text}</{tag}>')
        return f"<tr>{''.join(each)}</tr>"

    body = "\n".join(row(cells, "td") for cells in table.rows)
    return (
        f"<table>\n<thead>{row(table.headings, 'th')}</thead>\n<tbody>\n{body}\n</tbody>\n</table>"
    )
