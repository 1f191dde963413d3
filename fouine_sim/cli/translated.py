"""click's commands and options, with their help in the reader's language."""

import click

from fouine_sim.cli import languages
from fouine_sim.language import tr


class Helpful:
    """Help that is put into the reader's language when it is shown."""

    @property
    def help(self) -> str | None:
        return self._help and tr(self._help)

    @help.setter
    def help(self, message: str | None) -> None:
        self._help = message


class Parameter(click.Parameter):
    def make_metavar(self, ctx: click.Context) -> str:
        return languages.placeholders(super().make_metavar(ctx))


class Option(Helpful, Parameter, click.Option):
    pass


class Argument(Parameter, click.Argument):
    pass


class _Formatter(click.HelpFormatter):
    def write_heading(self, heading: str) -> None:
        self.write(" " * self.current_indent + tr("{heading}:", heading=heading) + "\n")


class _Context(click.Context):
    formatter_class = _Formatter


class Translated(Helpful, click.Command):
    """A command or a group, with all its help in the reader's language."""

    context_class = _Context

    def get_help_option(self, ctx: click.Context) -> click.Option | None:
        if option := super().get_help_option(ctx):
            option.help = tr(languages.HELP)
        return option

    def collect_usage_pieces(self, ctx: click.Context) -> list[str]:
        return list(map(languages.placeholders, super().collect_usage_pieces(ctx)))
