"""The options that mean the same in every command. Values stay text: the library checks them."""

import functools
import logging
from collections.abc import Callable
from typing import TypeAlias

import click
from click.shell_completion import CompletionItem

from fouine_sim.cli import streams
from fouine_sim.cli.translated import Argument, Option, Translated
from fouine_sim.files import run_files
from fouine_sim.game.rules import KINDS, OneOf, Switch, option_for
from fouine_sim.language import marked, tr
from fouine_sim.options.french_choices import in_english

# What was typed for an option, if anything. A flag that is on is "true".
Text: TypeAlias = str | None
Words: TypeAlias = tuple[str, ...]
# Each command's function has its own parameters.
Action: TypeAlias = Callable[..., None]  # type: ignore[explicit-any]
Decorator: TypeAlias = Callable[[Action], Action]


class _Command(Translated):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        _, _, given = self.make_parser(ctx).parse_args(list(args))
        ctx.meta["repeated"] = [
            each.opts[0]
            for each in dict.fromkeys(given)
            if given.count(each) > 1 and isinstance(each, Option)
            if not each.multiple and not each.is_flag
        ]
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> None:
        with streams.results_only(), run_files.one_run():
            for name in ctx.meta["repeated"]:
                said = tr("{option} is given more than once, and the last is used.", option=name)
                logging.getLogger("fouine_sim").warning(said)
            super().invoke(ctx)


def command(help: str) -> Callable[[Action], click.Command]:
    return lambda action: lang(click.command(cls=_Command, help=help)(action))


argument = functools.partial(click.argument, cls=Argument)


def option(name: str, metavar: str, help: str, *, multiple: bool = False) -> Decorator:
    return click.option(name, cls=Option, metavar=metavar, help=help, multiple=multiple)


def flag(name: str, help: str) -> Decorator:
    return click.option(name, cls=Option, is_flag=True, help=help, callback=_as_text)


def _as_text(_context: object, _option: object, is_on: bool) -> Text:
    return "true" if is_on else None


class _Choice(click.Choice):
    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        return str(super().convert(in_english(value), param, ctx))


def choice(name: str, *words: str, help: str) -> Decorator:
    return click.option(name, cls=Option, type=_Choice(words, case_sensitive=False), help=help)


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


seed = option("--seed", "N", marked("Repeat a run. By default one is drawn and shown."))


def sample(deals: str) -> Decorator:
    return together(option("--deals", "N", deals), seed)


def _house_rule(name: str) -> Decorator:
    kind = KINDS[name]
    if isinstance(kind, OneOf):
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
table = strategy(
    "--table",
    marked(
        "How the other three bid: customary (by custom), stubborn (they fight back), solved "
        "(experts), or your own card."
    ),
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


after = option(
    "--after",
    "CALLS",
    marked("Every call so far, from the dealer's left, as in 50,pass. With none, you speak first."),
)
hand_question = together(
    argument("hands", nargs=-1, metavar="[HAND]..."),
    option("--bid", "50,55,60", marked("The bids to judge. Default: each usual bid.")),
    choice(
        "--setting",
        *("declare", "auction", "both"),
        help=marked("Just play the hand, or bid it at a real table. Default: both."),
    ),
    option(
        "--by",
        "EXPR",
        marked("A row for each value, as in --by longest. Repeat it to split further."),
        multiple=True,
    ),
    option("--trump", "S|H|D|C", marked("Your trump. Default: your best suit.")),
    option("--partner", "HAND", marked('What partner holds, as in "trumps >= 3".')),
    path("--classes", help=marked("Your own classes, in TOML, CSV or .xlsx.")),
    after,
    sample(marked("Deals a row, as in 2M, 500k or 1e6. Default: 1M.")),
    table,
    player,
    bidders,
    house_rules,
    machine,
    checkpoint,
)
