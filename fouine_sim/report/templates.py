"""Filling in a command's page.html, so that whatever a user wrote stays text."""

from importlib import resources

import jinja2

from fouine_sim.language import spoken, tr
from fouine_sim.report.layout import BEFORE_INTERVAL, printable


def render(package: str, /, **blanks: object) -> str:
    environment = jinja2.Environment(
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_set_in_type,
    )
    template = resources.files(package).joinpath("page.html").read_text(encoding="utf-8")
    return environment.from_string(template).render(tr=tr, lang=spoken(), **blanks)


def _set_in_type(value: object) -> object:
    """No control codes, and no line break between a figure and its interval."""
    if type(value) is not str:
        return value
    return BEFORE_INTERVAL.sub("\xa0", printable(value))
