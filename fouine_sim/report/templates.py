"""Filling in a command's page.html, so that whatever a user wrote stays text."""

from importlib import resources

import jinja2

from fouine_sim.language import spoken, tr, tr_n
from fouine_sim.report.blocks import printable
from fouine_sim.report.numbers import BEFORE_INTERVAL


def source(package: str, name: str) -> str:
    return resources.files(package).joinpath(name).read_text(encoding="utf-8")


def render(package: str, /, **blanks: object) -> str:
    environment = jinja2.Environment(
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_tidied,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    template = environment.from_string(source(package, "page.html"))
    return template.render(tr=tr, tr_n=tr_n, lang=spoken(), **blanks)


def _tidied(value: object) -> object:
    """No control codes, and no line break between a figure and its interval. Markup is spared."""
    if type(value) is not str:
        return value
    return BEFORE_INTERVAL.sub("\xa0", printable(value))
