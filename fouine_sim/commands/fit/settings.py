"""What fit is asked."""

from dataclasses import dataclass

from fouine_sim import catalog, limits
from fouine_sim.analysis.foretelling import HeardDeal
from fouine_sim.errors import InputError, quoted
from fouine_sim.files import writing
from fouine_sim.findings import Row
from fouine_sim.formats.notebooks.deal import NotedDeal
from fouine_sim.formats.notebooks.notebook import originals, read_notebook
from fouine_sim.game.rules import Rules
from fouine_sim.hands.notation.cards import folded, parse_seat
from fouine_sim.language import tr
from fouine_sim.options import values as read
from fouine_sim.options.settings import Machine, RunRecord, Settings
from fouine_sim.report.refusals import in_each_language, nothing_readable, refusals_in_words
from fouine_sim.strategy.kinds import Strategy


@dataclass(frozen=True, kw_only=True)
class FitSettings(Settings):
    command = "fit"
    argument = "notebook"

    path: str
    out: str | None
    me: str | None
    seed: int | None
    rules: Rules
    heard: list[HeardDeal]
    refused_in: dict[str, list[Row]]  # by language

    @classmethod
    def read(
        cls, file: object, out: object, me: object, rules: Rules, machine: Machine, seed: object
    ) -> "FitSettings":
        if (path := read.file(file, "notebook")) is None:
            raise InputError(
                tr(
                    "Name a notebook or a log. For one to start from: "
                    "fouine-sim review --example FILE"
                )
            )
        start = None if seed is None else read.count(seed, "--seed", limits.SEED, least=0)
        if (card := read.card_out(out)) is not None:
            writing.check_writable(card)
        notebook, name = read_notebook(path, rules), None if me is None else str(me)
        if not notebook.deals:
            raise nothing_readable(path, notebook.refused)
        repeats = originals(notebook.deals)
        deals = [deal for deal in notebook.deals if deal.number not in repeats]
        heard = [each for each in _without_reader(deals, name, path) if each.turns()]
        if not heard:
            cause = tr(
                "{path} has no calls to learn from, apart from your own. Note everyone's calls.",
                path=path,
            )
            raise InputError("\n".join([cause, *refusals_in_words(notebook.refused)]))
        own = {deal.rules for deal in deals}
        return cls(
            path=path,
            out=card,
            me=name,
            seed=start,
            rules=own.pop() if len(own) == 1 else rules,
            machine=machine,
            heard=heard,
            refused_in=in_each_language(notebook.refused, path, rules),
        )

    def options(self) -> RunRecord:
        own: RunRecord = {"notebook": self.path, "out": self.out, "me": self.me}
        return own | {"seed": self.seed, "rules": self.rules.record()}

    def strategies_by_role(self) -> dict[str, Strategy]:
        return {name: catalog.built_in_bidder(name) for name in catalog.TABLES}


def _without_reader(deals: list[NotedDeal], me: str | None, path: str) -> list[HeardDeal]:
    """A person's name comes before a seat's."""
    if me is None:
        return list(map(HeardDeal.of, deals))
    seats = [[n for n in range(4) if folded(deal.names[n]) == folded(me)] for deal in deals]
    if not any(seats):
        try:
            seats = [[parse_seat(me)]] * len(deals)
        except InputError:
            names = dict.fromkeys(name for deal in deals for name in deal.names)
            raise InputError(
                tr(
                    "Nobody in {path} is called {name}. Give --me a seat, or one of: {names}.",
                    path=path,
                    name=quoted(me),
                    names=", ".join(list(names)[:20]),
                )
            ) from None
    return list(map(HeardDeal.of, deals, seats))
