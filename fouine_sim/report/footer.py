"""The notes at the foot of a report: what it assumes, and what it lacks."""

from fouine_sim.analysis.assumptions import assumption_in_words
from fouine_sim.findings import Findings, Row
from fouine_sim.game.rules import Rules
from fouine_sim.hands.notation import shown
from fouine_sim.language import marked, tr, tr_n
from fouine_sim.report.names import bidder_name, calls_listed, reader_at, suit_name, table_name
from fouine_sim.runner.gaps import gaps_in_words

OPEN_CARDS = marked("open-cards sees all four hands, which no real player can.")


def assumptions(found: Findings) -> list[str]:
    run, lines = found.run, []
    if "own_players" in run and "player" in run:
        lines.append(
            tr("Card play: {player}, unless a bidder names its own after @.", player=run["player"])
        )
    elif "player" in run:
        lines.append(tr("Card play: {player}, in all four seats.", player=run["player"]))
    if "bidder" in run:
        lines.append(who_bids(run["bidder"], run.get("opponents") or run["bidder"]))
    elif "against" in run and "strategies" in run:
        if all(reader_at(run["against"], team) for team in run["strategies"]):
            lines.append(tr("This is for one person at {table}.", table=table_name(run["against"])))
    players = [row["player"] for row in found.rows.get("players", ())] + run.get("own_players", [])
    players += [run.get("player"), run.get("against"), *run.get("strategies", ())]
    if "open-cards" in players:
        lines.append(tr(OPEN_CARDS))
    if run.get("trump"):
        lines.append(tr("You name {suit} as trump.", suit=suit_name(run["trump"])))
    if run.get("partner"):
        lines.append(tr("Partner holds: {hand}.", hand=shown.cards(run["partner"])))
    if run.get("after") == "none":
        lines.append(tr("You speak first."))
    elif run.get("after"):
        calls = calls_listed(run["after"])
        lines.append(tr("The calls so far are {calls}, and the other hands fit them.", calls=calls))
    if "assumptions" in run:
        lines += map(assumption_in_words, run["assumptions"])
    else:
        lines += run.get("assumed", [])
    if run.get("left_out"):
        hands = shown.cards("; ".join(run["left_out"]))
        lines.append(tr("Left out, as impossible or too rare here: {hands}.", hands=hands))
    return [*lines, *provenance(found), house_rules(run)]


def who_bids(ours: str, theirs: str) -> str:
    if not (reader := reader_at(theirs, ours)):
        return tr("Bidding: {ours} on your side, {theirs} on theirs.", ours=ours, theirs=theirs)
    if reader == theirs:
        return tr("This is for {table}.", table=table_name(theirs))
    return tr(
        "This is for {table}, where you follow {reader}.",
        table=table_name(theirs),
        reader=bidder_name(reader),
    )


def house_rules(run: Row) -> str:
    return tr("Rules: {rules}.", rules=Rules.of(run["rules"]))


def provenance(found: Findings) -> list[str]:
    """Nothing, unless the figures come from a checkpoint that could not be extended."""
    if not found.run.get("changed"):
        return []
    saved = tr(
        "These figures are as a checkpoint saved them, before the code or a strategy changed."
    )
    return [saved, *gaps_in_words(found.run["lacks"])]


def footer(found: Findings, sample: str) -> str:
    """`sample` is a sentence that gives the deals and the seed."""
    return " ".join([*assumptions(found), sample, tr("± is the 95% interval.")])


def precision_missed(found: Findings, tables: list[tuple[list[Row], str]]) -> str:
    """Each table comes with the column that --precision applies to."""
    wanted = found.run.get("precision")
    short = sum(
        row[name] is not None
        and (row[f"{name}_high"] is None or row[f"{name}_high"] - row[name] > wanted)
        for rows, name in (tables if wanted else [])
        for row in rows
    )
    if not short or found.run.get("changed"):
        return ""
    return tr_n(
        "{n:,} row reached the cap before ±{precision:g}. Raise --deals to go on.",
        "{n:,} rows reached the cap before ±{precision:g}. Raise --deals to go on.",
        short,
        precision=wanted,
    )
