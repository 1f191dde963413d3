"""A judged decision as a row of `decisions`, and a mistake's rows of `endings`."""

from fouine_sim.analysis import endings, stats
from fouine_sim.analysis.match_chances import CERTAIN
from fouine_sim.analysis.positions.position import Position
from fouine_sim.commands.review.judging import Judgement
from fouine_sim.commands.review.turns import Turn
from fouine_sim.findings import Row
from fouine_sim.game.auction import PASS
from fouine_sim.game.calls import call_text
from fouine_sim.hands.notation.cards import SUIT_LETTERS, card_code

BETTER, CHOSEN = "better", "chosen"


def judged_columns(
    turn: Turn, position: Position, in_points: Judgement, by_match: Judgement | None
) -> Row:
    deciding = by_match or in_points
    match_loss = (
        None if each is None else each / CERTAIN
        for each in (by_match.loss if by_match else stats.Estimate())
    )
    return {
        "chosen": _text(turn, turn.move),
        **_best(turn, in_points, "best"),
        **in_points.loss.columns("loss"),
        "mistake": deciding.is_mistake,
        **_figures(in_points, -1, "chosen", position.is_placed),
        **_figures(in_points, 0, "best", position.is_placed),
        "sacrifice": _is_sacrifice(turn, deciding),
        "turns_on": _turns_on(turn, position, deciding),
        **_best(turn, by_match, "match_best"),
        **stats.Estimate(*match_loss).columns("match_loss"),
    }


def ending_rows(found: Judgement, by_match: bool) -> list[Row]:
    if not (found.is_mistake and found.measured):
        return []
    return [
        {"choice": choice} | row
        for choice, sums in zip((BETTER, CHOSEN), found.measured.endings, strict=True)
        for row in endings.ending_rows(sums, CERTAIN if by_match else 1)
    ]


def _text(turn: Turn, move: int) -> str:
    return {"call": call_text, "trump": SUIT_LETTERS.__getitem__, "card": card_code}[turn.kind](
        move
    )


def _best(turn: Turn, found: Judgement | None, name: str) -> Row:
    trump = found and found.best.trump
    return {
        name: found and _text(turn, found.best.move),
        f"{name}_trump": None if trump is None else SUIT_LETTERS[trump],
    }


def _figures(found: Judgement, place: int, name: str, is_exact: bool) -> Row:
    figures = {"score": stats.Estimate(), "make_rate": stats.Estimate()}
    if measured := found.measured:
        figures = {"score": measured.payoffs.mean(place), "make_rate": measured.make_rates[place]}
    return {
        column: value
        for figure, each in figures.items()
        for column, value in (stats.Estimate(*[each.value] * 3) if is_exact else each)
        .columns(f"{name}_{figure}")
        .items()
    }


def _is_sacrifice(turn: Turn, found: Judgement) -> bool:
    """Whether the best call is a bid that fails more often than not when it stands."""
    if turn.kind != "call" or found.best.move == PASS or not found.measured:
        return False
    made = found.measured.make_rates[0].value
    return made is not None and made < 0.5


def _turns_on(turn: Turn, position: Position, found: Judgement) -> str | None:
    if not found.measured or (taken := found.measured.times_taken) is None:
        return None
    chosen = endings.as_if_laid(taken[1], position.lowest_equal(turn.move), turn.move)
    card = endings.turns_on(taken[0], chosen)
    return card_code(card) if card else None
