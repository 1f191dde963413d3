"""The options that mean the same in every command. Values stay text: the library checks them."""

import functools
import logging
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, TypeAlias

import click
from click.shell_completion import CompletionItem

from fouine_sim.cli import languages, streams
from fouine_sim.game.rules import KINDS, Choice, Switch, option_for
from fouine_sim.language import marked, tr

if TYPE_CHECKING:
    from fouine_sim.report.result import Result

# What was typed, by keyword. A command passes it whole to its study's settings.
Typed: TypeAlias = Mapping[str, object]
Action: TypeAlias = Callable[[Typed], None]
Decorator: TypeAlias = Callable[[Action], Action]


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


class Command(Translated):
    def invoke(self, ctx: click.Context) -> None:
        assert self.callback
        self.callback(ctx.params)


def command(help: str) -> Callable[[Action], Command]:
    return click.command(cls=Command, help=help)


argument = functools.partial(click.argument, cls=Argument)


def option(name: str, metavar: str, help: str) -> Decorator:
    return click.option(name, cls=Option, metavar=metavar, help=help)


def flag(name: str, help: str) -> Decorator:
    return click.option(name, cls=Option, is_flag=True, help=help)


def choice(name: str, *words: str, help: str) -> Decorator:
    return click.option(name, cls=Option, type=click.Choice(words, case_sensitive=False), help=help)


def strategy_names(_context: object, _option: object, typed: str) -> "list[CompletionItem[str]]":
    from fouine_sim import catalog

    names = [name for name in (*catalog.BIDDERS, *catalog.PLAYERS) if name.startswith(typed)]
    return [CompletionItem(name) for name in names] or [CompletionItem(typed, type="file")]


def strategy(name: str, help: str) -> Decorator:
    return click.option(name, cls=Option, metavar="NAME", help=help, shell_complete=strategy_names)


def path(*names: str, help: str, metavar: str = "FILE") -> Decorator:
    kind = click.Path(readable=False)
    return click.option(*names, cls=Option, type=kind, metavar=metavar, help=help)


class _Needed(click.Path):
    def __init__(self, example: str) -> None:
        super().__init__(readable=False)
        self.example = example

    def get_missing_message(self, param: click.Parameter, ctx: click.Context | None) -> str:
        return tr("Say where to write, as in: --out {path}", path=self.example)


def needed_out(example: str, *, metavar: str, help: str) -> Decorator:
    """The --out of a command whose whole work is to write something."""
    kind = _Needed(example)
    return click.option("--out", cls=Option, type=kind, metavar=metavar, help=help, required=True)


def together(*decorators: Decorator) -> Decorator:
    def decorate(action: Action) -> Action:
        for decorator in reversed(decorators):
            action = decorator(action)
        return action

    return decorate


def sample(deals: str) -> Decorator:
    seed = marked("Repeat a run. By default one is drawn and shown.")
    return together(option("--deals", "N", deals), option("--seed", "N", seed))


def _house_rule(name: str) -> Decorator:
    kind = KINDS[name]
    if isinstance(kind, Choice):
        return choice(option_for(name), *kind.meanings, help=kind.help)
    if isinstance(kind, Switch):
        return flag(option_for(name), kind.help)
    return option(option_for(name), "N", kind.help)


player = together(
    strategy(
        "--player",
        marked("Who plays the cards: random, club (default), expert, search, open-cards."),
    ),
    option("--effort", "N", marked("Layouts that the search player tries for a card.")),
)
bidders = together(
    strategy("--bidder", marked("How your side bids. Default: customary.")),
    strategy("--opponents", marked("How their side bids. Default: as --bidder.")),
)
house_rules = together(*map(_house_rule, KINDS))
machine = together(
    option("--threads", "N", marked("Default: every CPU that this process may use.")),
    option("--scheduler", "ADDRESS", marked("Run on this Dask cluster.")),
)
# `languages.as_asked` reads it, before or after the command's name.
lang = click.option(
    "--lang",
    cls=Option,
    metavar="en|fr",
    expose_value=False,
    help=marked("English or français. Default: your own on a terminal, else English."),
)
checkpoint = path("--checkpoint", help=marked("Save progress here, and resume from it."))
precision = option(
    "--precision",
    "X",
    marked("Stop each row once it is known to within X points. --deals is then the cap (100M)."),
)
printed_as = choice(
    "--format",
    *("table", "json", "csv", "markdown"),
    help=marked("How to print the result. Default: table."),
)
TABLES = marked("Also save the result: .json, .csv, .xlsx, .parquet, .md or .txt.")
CHARTS = marked("Also save the result: .json, .csv, .xlsx, .parquet, .md, .txt, .png or .svg.")


def output(help: str = TABLES) -> Decorator:
    """--format, and an --out that saves the result."""
    return together(printed_as, path("--out", "save", help=help))


def check_output(typed: Typed, command: str) -> None:
    """Refuse, before any work, a file in which the result could not be saved."""
    from fouine_sim.files import writing
    from fouine_sim.report.result import check_out

    if isinstance(save := typed.get("save"), str):
        check_out(save, command)
        others = [value for name, value in typed.items() if name != "save"]
        lists = [each for value in others if isinstance(value, tuple) for each in value]
        writing.check_apart(save, [*others, *lists])


def show(result: "Result", typed: Typed) -> None:
    """Print the result, and save it."""
    from fouine_sim.report.result import printed

    try:
        if isinstance(save := typed.get("save"), str):
            result.save(save)
            # A mended card says so itself.
            if not save.lower().endswith(".toml"):
                logging.getLogger("fouine_sim").info(tr("Wrote {path}.", path=save))
    finally:
        # Even if the file failed, the answer is not lost.
        streams.show(printed(result, str(typed["format"] or "table"), streams.spelled))


def words(typed: Typed, name: str) -> list[str]:
    """An argument that takes any number of words."""
    value = typed[name]
    assert isinstance(value, tuple)
    return list(value)
