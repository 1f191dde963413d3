"""What a run is asked, read once into frozen values.

Each study has a subclass of `Settings`. Its `options` and `strategies_by_role` give the run's
record, the identity of its checkpoint and the command that repeats it, so none of those lists
options itself.
"""

import logging
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import ClassVar, TypeAlias, TypeVar, cast

from fouine_sim import limits
from fouine_sim.files import run_files
from fouine_sim.game.rules import KINDS, Rules, option_for
from fouine_sim.language import ENGLISH, marked, spoken, tr
from fouine_sim.options import values as read
from fouine_sim.strategy.kinds import Strategy

log = logging.getLogger("fouine_sim")
# Values that JSON can hold, by name.
RunRecord: TypeAlias = dict[str, object]
T = TypeVar("T")

PRECISION_CAP = 100_000_000
# Defaults that would only lengthen a command.
USUAL = (("setting", "both"), ("first", 0), ("lang", ENGLISH))
REPEATED = ("by", "measure")  # given once for each value
NO_MATCHES = marked("{option} says when a match ends, and this run plays no matches.")


def _threads() -> int:
    return min(usable_cpus(), limits.THREADS)


@dataclass(frozen=True)
class Machine:
    """Where and how a run works. None of this can change a figure."""

    threads: int = field(default_factory=_threads)
    scheduler: object = None  # an address, or a Dask client
    progress: bool | None = None
    checkpoint: str | None = None

    @classmethod
    def read(
        cls, threads: object, scheduler: object, progress: object, checkpoint: object = None
    ) -> "Machine":
        if scheduler is not None and threads is not None:
            log.warning(tr("--threads is ignored with --scheduler: the cluster has its own."))
        if (path := read.file(checkpoint, "checkpoint")) is not None:
            run_files.will_write(path, may_be_read=True)
        return cls(
            read.number(threads, "--threads", _threads(), limits.THREADS),
            scheduler,
            None if progress is None else read.flag(progress, "progress"),
            path,
        )


@dataclass(frozen=True)
class Sample:
    """Which deals. With no seed, the checkpoint's is used, or else one is drawn."""

    deals: int
    seed: int | None = None
    precision: float | None = None

    @classmethod
    def read(
        cls, deals: object, seed: object, precision: object = None, *, usual: int = 10**6
    ) -> "Sample":
        within = None if precision is None else read.precision(precision)
        return cls(
            read.number(deals, "--deals", PRECISION_CAP if within else usual, limits.DEALS),
            None if seed is None else read.count(seed, "--seed", limits.SEED, least=0),
            within,
        )


@dataclass(frozen=True, kw_only=True)
class Settings:
    command: ClassVar[str]
    # The option that stands on its command line without a name.
    argument: ClassVar[str] = ""
    # Counts that a later run may raise, to extend a checkpoint.
    sizes: ClassVar[tuple[str, ...]] = ()
    # Options that may differ when a checkpoint is resumed.
    incidental: ClassVar[tuple[str, ...]] = ()

    machine: Machine

    def options(self) -> RunRecord:
        """Each option that shapes the result, under its keyword, as it was understood."""
        return {}

    def in_a_repeat(self) -> RunRecord:
        """Options whose record would ask something else. With None, a repeat leaves one out."""
        return {}

    def strategies_by_role(self) -> dict[str, Strategy]:
        """Every strategy that shapes a tally, by its role."""
        return {}


@dataclass(frozen=True, kw_only=True)
class DealingSettings(Settings):
    """The settings of a study that deals cards."""

    sizes: ClassVar[tuple[str, ...]] = ("deals",)

    sample: Sample
    rules: Rules
    full: bool = False  # whether to print every table

    def options(self) -> RunRecord:
        precision = {"precision": self.sample.precision} if self.sample.precision else {}
        sample: RunRecord = {"deals": self.sample.deals, "seed": self.sample.seed}
        return (
            sample
            | precision
            | {"rules": self.rules.record()}
            | ({"full": True} if self.full else {})
        )


def house_rules(
    auction: object,
    dealer_must_bid: object,
    defenders_score: object,
    target: object,
    lose_at: object,
) -> Rules:
    return Rules(
        auction=_rule(auction, "auction", Rules.auction),
        dealer_must_bid=_rule(dealer_must_bid, "dealer_must_bid", Rules.dealer_must_bid),
        defenders_score=_rule(defenders_score, "defenders_score", Rules.defenders_score),
        target=_rule(target, "target", Rules.target),
        lose_at=_rule(lose_at, "lose_at", Rules.lose_at),
    )


def _rule(value: object, name: str, usual: T) -> T:
    return usual if value is None else cast(T, read.rule(value, name))


def note_no_matches(rules: Rules) -> None:
    """For a run that plays single deals."""
    note_ignored([name for name in rules.unusual() if KINDS[name].only_in_matches], NO_MATCHES)


def note_ignored(names: Iterable[str], message: str) -> None:
    for name in names:
        log.warning(tr(message, option=option_for(name)))


def given(**options: object) -> list[str]:
    """The names of those that have a value."""
    return [name for name, value in options.items() if value is not None]


def command_words(command: str, options: Mapping[str, object], *arguments: str) -> list[str]:
    """The command line that asks for these options. `arguments` go without their names."""
    named, rules = dict(options), options.get("rules")
    if isinstance(rules, dict):
        del named["rules"]
        named |= Rules.of(rules).unusual()
    bare = [str(each) for name in arguments for each in read.members(named.pop(name, ()))]
    words = []
    for name, value in (named | {"lang": spoken()}).items():
        if value is True:
            words.append(option_for(name))
        elif value is not None and value is not False and (name, value) not in USUAL:
            values = list(map(str, read.members(value)))
            for each in values if name in REPEATED else [",".join(values)]:
                words += [option_for(name), each]
    if any(each.startswith("-") for each in bare):
        return ["fouine-sim", command, *words, "--", *bare]
    return ["fouine-sim", command, *bare, *words]


def usable_cpus() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
