"""The notes at the foot of a report: what it assumes, and what it lacks."""

from fouine_sim.analysis.assumptions import assumption_in_words
from fouine_sim.findings import Findings, Row
from fouine_sim.game.rules import KINDS, Rules
from fouine_sim.hands.expressions.french_words import as_spoken
from fouine_sim.hands.notation import shown
from fouine_sim.language import marked, tr, tr_n
from fouine_sim.report.names import (
    bidder_name,
    calls_listed,
    class_title,
    reader_at,
    suit_name,
    table_name,
)
from fouine_sim.report.sentences import sentences
from fouine_sim.runner.gaps import gaps_in_words

USUAL_PLAYER, SCORING = "club", "--defenders-score always"
MORE = marked("--full prints the rest.")
OPEN_CARDS = marked("open-cards sees all four hands, which no real player can.")


def assumptions(found: Findings) -> list[str]:
    run = found.run
    lines = [who_plays(run)] if "player" in run else []
    if "bidder" in run:
        lines.append(who_bids(run["bidder"], run.get("opponents") or run["bidder"]))
    elif "against" in run and "strategies" in run:
        if all(reader_at(run["against"], team) for team in run["strategies"]):
            lines.append(tr("This is for one person at {table}.", table=table_name(run["against"])))
    if "open-cards" in (run.get("against"), *run.get("strategies", ())):
        lines.append(tr(OPEN_CARDS))
    lines += what_is_given(run)
    if "assumptions" in run:
        lines += map(assumption_in_words, run["assumptions"])
    else:
        lines += run.get("assumed", [])
    return [*lines, *provenance(found), house_rules(run)]


def who_plays(run: Row) -> str:
    player, own = run["player"], run.get("own_players", [])
    said = tr("Card play: {player}, in all four seats.", player=player)
    if own:
        said = tr("Card play: {player}, unless a bidder names its own after @.", player=player)
    elif player == USUAL_PLAYER:
        said = tr("The computer plays the cards, by rules of thumb.")
    return sentences(said, tr(OPEN_CARDS) if "open-cards" in (player, *own) else "")


def what_is_given(run: Row) -> list[str]:
    """The trump, partner's hand and the calls that were asked for, and the hands that cannot be."""
    lines = []
    if run.get("trump"):
        lines.append(tr("You name {suit} as trump.", suit=suit_name(run["trump"])))
    if run.get("partner"):
        lines.append(tr("Partner holds: {hand}.", hand=shown.cards(as_spoken(run["partner"]))))
    if run.get("after") == "none":
        lines.append(tr("You speak first."))
    elif run.get("after"):
        lines.append(tr("The calls so far are {calls}.", calls=calls_listed(run["after"])))
    if run.get("left_out"):
        hands = "; ".join(map(class_title, run["left_out"]))
        lines.append(tr("Left out, as impossible or too rare here: {hands}.", hands=hands))
    return lines


def which_table(run: Row) -> str:
    """Who is taken to bid how, and what to add if the reader's table is not so meek."""
    said = who_bids(run["bidder"], run["opponents"])
    if run["opponents"] != "customary" or not reader_at("customary", run["bidder"]):
        return said
    return sentences(said, tr("If yours fights back, add --table stubborn."))


def deciding_rule(run: Row) -> str:
    """Whether defenders score, which can turn any advice over. Then any other unusual rule."""
    rules = Rules.of(run["rules"])
    said = tr(
        "All this assumes that {rule}.",
        rule=KINDS["defenders_score"].in_words(rules.defenders_score),
    )
    if rules.defenders_score == "never":
        said = tr(
            "All this assumes that defenders never score. If yours do, add {option}.",
            option=SCORING,
        )
    unusual = {name: value for name, value in rules.unusual().items() if name != "defenders_score"}
    others = "; ".join(KINDS[name].in_words(value) for name, value in unusual.items())
    return sentences(said, others and tr("Other house rules: {rules}.", rules=others))


def who_bids(ours: str, theirs: str) -> str:
    if not (reader := reader_at(theirs, ours)):
        sides = {"ours": bidder_name(ours), "theirs": bidder_name(theirs)}
        return tr("In bidding, your side follows {ours}, and theirs follows {theirs}.", **sides)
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
