"""The options that mean the same in every command. Values stay text: the library checks them."""

from collections.abc import Callable
from typing import Any

import click
from click.shell_completion import CompletionItem

from fouine_sim.cli import streams
from fouine_sim.game.rules import AUCTIONS, DEFENDERS_SCORE

Decorator = Callable[[Any], Any]


def choice(*words: str) -> click.Choice[str]:
    return click.Choice(words, case_sensitive=False)


def strategy_names(_context: Any, _option: Any, typed: str) -> list[CompletionItem]:
    from fouine_sim import catalog

    names = [name for name in (*catalog.BIDDERS, *catalog.PLAYERS) if name.startswith(typed)]
    return [CompletionItem(name) for name in names] or [CompletionItem(typed, type="file")]


def strategy(name: str, help: str) -> Decorator:
    return click.option(name, metavar="NAME", help=help, shell_complete=strategy_names)


def path(*names: str, help: str, metavar: str = "FILE", required: bool = False) -> Decorator:
    kind = click.Path(readable=False)
    return click.option(*names, type=kind, metavar=metavar, help=help, required=required)


def together(*decorators: Decorator) -> Decorator:
    def decorate(command: Any) -> Any:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def sample(deals: str) -> Decorator:
    return together(
        click.option("--deals", metavar="N", help=f"{deals} Also as 2M, 500k or 1e6."),
        click.option(
            "--seed", metavar="N", help="Repeat a run. By default one is drawn and shown."
        ),
    )


player = together(
    strategy(
        "--player", "Who plays the cards: random, club (default), expert, search, open-cards."
    ),
    click.option("--effort", metavar="N", help="Layouts that the search player tries for a card."),
)
bidders = together(
    strategy("--bidder", "How your side bids. Default: customary."),
    strategy("--opponents", "How their side bids. Default: as --bidder."),
)
house_rules = together(
    click.option("--auction", type=choice(*AUCTIONS), help="With once, each seat has one call."),
    click.option(
        "--dealer-must-bid", is_flag=True, help="After three passes, the dealer must bid."
    ),
    click.option("--defenders-score", type=choice(*DEFENDERS_SCORE), help="Default: never."),
    click.option("--target", metavar="N", help="The total that wins a match. Default: 300."),
)
machine = together(
    click.option("--threads", metavar="N", help="Default: every CPU that this process may use."),
    click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster."),
)
checkpoint = path("--checkpoint", help="Save progress here, and resume from it.")
precision = click.option(
    "--precision",
    metavar="X",
    help="Stop each row once it is known to within X points. --deals is then the cap (100M).",
)
printed_as = click.option(
    "--format",
    type=choice("table", "json", "csv", "markdown"),
    default="table",
    help="How to print the result. Default: table.",
)


def output(kinds: str = "") -> Decorator:
    help = f"Also save the result: .json, .csv, .parquet, .md, .txt{kinds}."
    return together(printed_as, path("--out", help=help))


def run(
    command: str, /, *arguments: Any, format: str, save: str | None = None, **options: Any
) -> None:
    """Call the library, print the result, and save it."""
    from fouine_sim import api
    from fouine_sim.files import writing
    from fouine_sim.report.result import check_out

    if save is not None:
        check_out(save, command)
        writing.check_apart(save, [*arguments, *options.values()])
    if options.get("out") and options.get("checkpoint"):
        writing.check_apart(options["out"], [options["checkpoint"]])
    given = {name: value for name, value in options.items() if value is not None}
    result = getattr(api, command)(*arguments, **given)
    try:
        if save is not None:
            result.save(save)
    finally:
        # Even if the file failed, the answer is not lost.
        streams.show(result.text(format))
