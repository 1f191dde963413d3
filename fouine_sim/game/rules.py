"""House rules: the table's choices where the written rules are silent.

A rule is one field of `Rules`. Its option, its place in a run's record and in a checkpoint, and its
trial by `strategies --check` all follow from that field. `--help` reads this file: keep it light.
"""

import itertools
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import TypeAlias, TypeVar

from fouine_sim import limits
from fouine_sim.errors import InputError, quoted, suggestion
from fouine_sim.language import marked, tr

T = TypeVar("T")


@dataclass(frozen=True)
class OneOf:
    """A rule that is one of a few words, each with what it means."""

    help: str
    meanings: Mapping[str, str]
    only_in_matches: bool = False

    def check(self, name: str, value: object) -> None:
        if not isinstance(value, str) or value not in self.meanings:
            cause = tr("{option} cannot be {value}.", option=name, value=quoted(value))
            raise InputError(f"{cause} {suggestion(str(value), self.meanings)}")

    def in_words(self, value: object) -> str:
        return tr(self.meanings[str(value)])

    @property
    def tried(self) -> tuple[str, ...]:
        return tuple(self.meanings)


@dataclass(frozen=True)
class Switch:
    """A rule that is off unless it is asked for."""

    help: str
    off: str
    on: str
    only_in_matches: bool = False
    tried = (False, True)

    def check(self, name: str, value: object) -> None:
        if not isinstance(value, bool):
            raise InputError(tr("{option} must be True or False.", option=name))

    def in_words(self, value: object) -> str:
        return tr(self.on if value else self.off)


@dataclass(frozen=True)
class Number:
    """A rule that is a whole number, the {n} of its meaning. With a default of None it is off."""

    help: str
    meaning: str
    least: int
    most: int
    tried: tuple[int, ...] = ()  # by `strategies --check`, beside the default
    only_in_matches: bool = False

    def check(self, name: str, value: object) -> None:
        if type(value) is not int or not self.least <= value <= self.most:
            raise InputError(
                tr(
                    "{option} must be a whole number from {least:,} to {most:,}.",
                    option=name,
                    least=self.least,
                    most=self.most,
                )
            )

    def in_words(self, value: object) -> str:
        return "" if value is None else tr(self.meaning, n=value)


Kind: TypeAlias = OneOf | Switch | Number


def house_rule(default: T, kind: Kind) -> T:
    return field(default=default, metadata={"kind": kind})


@dataclass(frozen=True)
class Rules:
    auction: str = house_rule(
        "rounds",
        OneOf(
            marked("With once, each seat has one call."),
            {
                "rounds": marked("bidding goes round until three pass"),
                "once": marked("one call each"),
            },
        ),
    )
    dealer_must_bid: bool = house_rule(
        False,
        Switch(
            marked("After three passes, the dealer must bid."),
            off=marked("all may pass"),
            on=marked("the dealer must bid after three passes"),
        ),
    )
    defenders_score: str = house_rule(
        "never",
        OneOf(
            marked("Whether defenders score their points. Default: never."),
            {
                "never": marked("defenders never score"),
                "always": marked("defenders score their points"),
                "under-100": marked("defenders score while under 100 or if they bid"),
            },
        ),
    )
    target: int = house_rule(
        300,
        Number(
            marked("The total that wins a match. Default: 300."),
            marked("first to {n}"),
            least=1,
            most=limits.TARGET,
            only_in_matches=True,
        ),
    )
    lose_at: int | None = house_rule(
        None,
        Number(
            marked("A team whose total falls to minus this, or lower, loses the match."),
            marked("a team loses at -{n}"),
            least=1,
            most=limits.TARGET,
            tried=(300,),
            only_in_matches=True,
        ),
    )

    def __post_init__(self) -> None:
        for name, value in self.record().items():
            if value is not None or DEFAULTS[name] is not None:
                KINDS[name].check(name, value)

    @classmethod
    def of(cls, values: Mapping[str, object]) -> "Rules":
        """From a record. One that was made before a rule existed means that rule's default."""
        for name in values:
            if name not in KINDS:
                raise InputError(
                    tr("This version has no rule {name}. Upgrade fouine-sim.", name=quoted(name))
                )
        return cls(**values)  # type: ignore[arg-type]

    def record(self) -> dict[str, object]:
        return {name: getattr(self, name) for name in KINDS}

    def unusual(self) -> dict[str, object]:
        """The rules that differ from their defaults."""
        return {name: value for name, value in self.record().items() if value != DEFAULTS[name]}

    @property
    def once(self) -> bool:
        return self.auction == "once"

    @property
    def reads_score(self) -> bool:
        """Whether what a deal scores depends on the totals before it."""
        return self.defenders_score == "under-100"

    @property
    def defenders_rule(self) -> int:
        """As the scoring functions number it."""
        return DEFENDERS_SCORE.index(self.defenders_score)

    def __str__(self) -> str:
        meanings = (KINDS[name].in_words(value) for name, value in self.record().items())
        return "; ".join(filter(None, meanings))


KINDS: dict[str, Kind] = {each.name: each.metadata["kind"] for each in fields(Rules)}
DEFAULTS: dict[str, object] = {each.name: each.default for each in fields(Rules)}
DEFENDERS_SCORE = KINDS["defenders_score"].tried


def option_for(name: str) -> str:
    """A keyword as the command line spells it."""
    return "--" + name.replace("_", "-")


def every_mix() -> list[Rules]:
    """Each rule's default and its other values worth trying, in every combination."""
    values = (dict.fromkeys([DEFAULTS[name], *kind.tried]) for name, kind in KINDS.items())
    return [Rules.of(dict(zip(KINDS, mix, strict=True))) for mix in itertools.product(*values)]
