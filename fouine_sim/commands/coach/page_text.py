"""All the words of one page, in one table: the usual sentences, and those about its own tables."""

import string

from markupsafe import Markup

from fouine_sim.catalog.wording import card_in_words, has_card
from fouine_sim.commands.coach.messages import MESSAGES
from fouine_sim.commands.coach.seats import plug_ins, stand_in_notice
from fouine_sim.commands.coach.settings import CUSTOM, STUBBORN, WELL
from fouine_sim.commands.coach.study import Coached, Coaching, Scoring
from fouine_sim.commands.coach.text import TABLES, exactness
from fouine_sim.files.sheets import harmless
from fouine_sim.formats.notebooks import example
from fouine_sim.hands.notation.cards import SEAT_NAMES
from fouine_sim.language import ENGLISH, FRENCH, spoken, tr, tr_n
from fouine_sim.report.pocket_card import grid_example, grid_html, pocket_card, pocket_html

OWN_NAMES = {ENGLISH: "English", FRENCH: "Français"}


def table_of_words(coaching: Coaching) -> dict[str, object]:
    run = coaching.findings.run
    fixed = {
        key: _with_blanks(each) if isinstance(each, str) else list(map(_with_blanks, each))
        for key, each in MESSAGES.items()
    }
    return fixed | {
        "ownName": OWN_NAMES[spoken()],
        "scorings": list(map(_scoring, coaching.scorings)),
        "notebook": {
            "headings": example.example_rows()[0].split(","),
            "separator": example.separator(),
            "seats": list(map(tr, SEAT_NAMES)),
        },
        "origin": tr(
            "Made by fouine-sim {version}, with seed {seed}. It sends nothing anywhere.",
            version=run["version"],
            seed=run["seed"],
        ),
    }


def _scoring(scoring: Scoring) -> dict[str, object]:
    return {
        "tables": {each.code: _table(each) for each in scoring.tables},
        "rules": tr("Rules: {rules}.", rules=scoring.rules),
        "pocketHtml": _pocket_cards(scoring),
    }


def _with_blanks(message: str) -> str:
    names = [name for _, name, _, _ in string.Formatter().parse(message) if name]
    return tr(message, **{name: "{" + name + "}" for name in names})


def _table(table: Coached) -> dict[str, object]:
    accuracy = table.accuracy
    fit = tr_n(
        "The figures are fitted to {n:,} simulated deal.",
        "The figures are fitted to {n:,} simulated deals.",
        accuracy["deals"],
    )
    return {
        "name": tr(TABLES[table.code]),
        "meaning": _meaning(table),
        "cardPlay": _card_play(table),
        "standIn": " ".join(map(stand_in_notice, plug_ins(table.lineup))),
        "exactness": " ".join([fit, *exactness(accuracy)]),
        "openings": [
            [
                tr("Pass") if row["call"] == "pass" else str(row["call"]),
                tr("{share:.0%}", share=row["share"]),
                *(tr("{mean:.1f}", mean=row[name]) for name in ("mean_longest", "mean_aces")),
            ]
            for row in table.openings
        ],
    }


def _card_play(table: Coached) -> str:
    players = dict.fromkeys(table.lineup.seating.players)
    if all(each.built_in and each.source == "club" for each in players):
        usual = tr("The figures for calls take all four to be sound card players.")
    else:
        names = ", ".join(harmless(each.name) for each in players)
        usual = tr("The figures for calls take the cards to be played by {players}.", players=names)
    return usual + " " + tr("Under Play, the computer plays as an expert, and sees only its hand.")


def _meaning(table: Coached) -> str:
    if table.code == CUSTOM:
        return tr(
            "The other three bid by custom, once at most and never over 60. Partner's 50 shows an "
            "ace, 55 two aces, and 60 five of a suit and a void; a raise of 5 shows an ace or five "
            "of a suit."
        )
    if table.code == STUBBORN:
        return tr(
            "The other three open by custom, and then outbid the other side with a good hand, "
            "not always alike. This style is our invention, and no measurement of people."
        )
    if table.code == WELL:
        return tr(
            "The other three bid as well as we know how, and fight for the contract. "
            "Partner's calls are not custom's: a bid promises no ace and may be a sacrifice, and "
            "a pass may hide aces."
        )
    partner = table.lineup.seating.bidders[2]
    return tr(
        "Partner's calls are read as those of {partner}, and the opponents' as those of "
        "{opponents}.",
        partner=harmless(partner.name),
        opponents=harmless(table.lineup.theirs.name),
    )


def _pocket_cards(scoring: Scoring) -> str:
    """As HTML, with every text escaped: the card that we recommend, and our side's own."""
    first, grid = scoring.tables[0], scoring.grid
    ours = dict.fromkeys(() if first.code == CUSTOM else first.lineup.seating.bidders[::2])
    cards = [pocket_card(each.name, card_in_words(each)) for each in ours if has_card(each)]
    own = (pocket_html(card, tr("Bidding as {name}", name=card.name)) for card in cards)
    return Markup("\n").join(
        [grid_html(grid), Markup("<p>{}</p>").format(grid_example(grid)), *own]
    )
