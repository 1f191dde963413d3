"""The short answer of evaluate and calibrate: the figures, the verdict, the card and the rule."""

from typing import NamedTuple

import numpy as np

from fouine_sim.analysis import stats
from fouine_sim.analysis.pocket.grid import Grid
from fouine_sim.analysis.pocket.tables import built_in_grid
from fouine_sim.catalog.cards import parse_card
from fouine_sim.commands.evaluate import verdict_text
from fouine_sim.commands.evaluate.declare import make_rate
from fouine_sim.commands.evaluate.verdict_job import RIGHT
from fouine_sim.findings import Findings, Row, grouped
from fouine_sim.game.auction import min_bid
from fouine_sim.game.rules import Rules
from fouine_sim.language import tr
from fouine_sim.report.blocks import Table
from fouine_sim.report.deals import calls_so_far
from fouine_sim.report.names import class_title
from fouine_sim.report.numbers import held, rough, rough_percent
from fouine_sim.report.pocket_card import gains_in_words
from fouine_sim.report.sentences import sentences

# A make rate on fewer deals is not written.
FEWEST = 10


class Answer(NamedTuple):
    """In the order in which it is told. Any part but the first may be empty."""

    headline: str
    about_figures: str
    figures: Table | None
    too_low: str  # that a bid asked about cannot be made
    verdicts: str
    about_card: str
    grid: Grid | None


def answer(found: Findings) -> Answer:
    figures, grid = _figures(found), _grid(found)
    about = tr("If you name trump and play the hand:") if found.rows.get("declare") else ""
    return Answer(
        verdict_text.headline(found),
        about,
        figures if figures.rows else None,
        _bids_too_low(found),
        verdict_text.verdicts(found),
        _about_card(found) if grid else "",
        grid,
    )


def _figures(found: Findings) -> Table:
    """The gain over passing is added where a bid or a moment was asked about."""
    run, declare = found.run, found.rows.get("declare", [])
    by_length = grouped(found.rows.get("against_card", ()), "name") if declare else {}
    lengths = sorted({row["trumps"] for own in by_length.values() for row in own})
    lengths = lengths if len(lengths) > 1 and not run["trump"] else []
    is_asked = run["bid"] or run["after"] or not declare
    gains = {(row["name"], row["bid"]): row for row in found.rows.get("auction", ()) if is_asked}
    played = {(row["name"], row["bid"]): row for row in declare}
    headings = [tr("Hand"), tr("Held"), tr("Bid")] if declare else [tr("Hand"), tr("Bid")]
    if declare:
        headings += [tr("Points\ntaken"), tr("Makes\nit"), tr("Average\nscore")]
    headings += [tr("Gain over\npassing")] if gains else []
    headings += [tr("Makes it,\n{n} trumps", n=verdict_text.trumps_label(n)) for n in lengths]
    lines = []
    for name, bid in played | gains:
        is_unbid = name == "no-ace" and not run["bid"]  # custom passes
        cells: list[object] = [tr("No ace, if bid") if is_unbid else class_title(name), bid]
        if declare:
            row = played.get((name, bid), {})
            cells.insert(1, held(row["frequency"]) if row else "-")
            cells += [rough(row, "mean_points"), rough_percent(row, "make_rate")]
            cells.append(rough(row, "mean_score", signed=True))
        if gains:
            cells.append(rough(gains.get((name, bid), {}), "gain_over_pass", signed=True))
        own = {row["trumps"]: row for row in by_length.get(name, ()) if row["deals"] >= FEWEST}
        lines.append(cells + [_made(own[n], bid) if n in own else "" for n in lengths])
    return Table(headings, lines)


def _made(row: Row, bid: int) -> str:
    return rough_percent(make_rate(np.array(row["points_histogram"]), bid).columns("made"), "made")


def _bids_too_low(found: Findings) -> str:
    high_bid = calls_so_far(found).high_bid
    if all(row["bid"] > high_bid for row in found.rows.get("auction", ())):
        return ""
    return tr(
        "The bidding has reached {high_bid}. Add --bid {least}, or more.",
        high_bid=high_bid,
        least=min_bid(high_bid),
    )


def _grid(found: Findings) -> Grid | None:
    """A result of an earlier release gets the built-in one, if that suits its rules."""
    if "pocket_card" not in found.run:
        return built_in_grid(Rules.of(found.run["rules"]))
    return Grid.of(parse_card(text)) if (text := found.run["pocket_card"]) else None


def _about_card(found: Findings) -> str:
    gains, faults = found.rows.get("pocket_gains", []), found.rows.get("against_card", [])
    helps = gains and stats.sign(gains[0]["gain_low"], gains[0]["gain_high"]) > 0
    if helps and any(row["verdict"] != RIGHT for row in faults):
        return sentences(
            tr("Count trumps, not aces, by this pocket card."),
            _reason(gains[0]),
            gains_in_words(gains),
        )
    return sentences(tr("Here is the pocket card."), gains_in_words(gains))


def _reason(row: Row) -> str:
    """Why the card gains at the reader's table, where a side would else play half of the deals."""
    if row["make_rate"] is None:
        return ""
    rates = {name: rough_percent(row, f"{name}_rate") for name in ("declare", "make")}
    if row["declare_rate_low"] > 0.5:
        return tr(
            "Your side then plays {declare} of the deals and makes {make} of them: failing "
            "costs less than letting them score.",
            **rates,
        )
    return tr("Your side then plays {declare} of the deals and makes {make} of them.", **rates)
