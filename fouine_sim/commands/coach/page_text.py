"""Every sentence of the coach's page, in one table. The script holds none of its own."""

import string

from markupsafe import Markup

from fouine_sim.analysis.pocket.grid import Grid
from fouine_sim.catalog.wording import card_in_words, has_card
from fouine_sim.commands.coach.settings import CUSTOM, WELL
from fouine_sim.commands.coach.study import Coached, Coaching
from fouine_sim.commands.coach.text import TABLES, exactness
from fouine_sim.files.sheets import harmless
from fouine_sim.findings import Findings
from fouine_sim.language import ENGLISH, FRENCH, marked, marked_as, spoken, tr, tr_n
from fouine_sim.report.names import SUITS
from fouine_sim.report.pocket_card import grid_html, pocket_card, pocket_html

# The script fills their blanks. Lists are by suit, by rank from the five, by seat from the
# reader's clockwise, or for one point and then for many.
MESSAGES: dict[str, str | tuple[str, ...]] = {
    "title": marked("La Fouine coach"),
    "tooOld": marked("This browser is too old for the coach. Update it, or try another."),
    "unready": marked(
        "If the coach does not appear, open this file in a web browser, with JavaScript on. "
        "A preview cannot run it."
    ),
    "advice": marked("Advice"),
    "drill": marked("Drill"),
    "pocket": marked("Pocket card"),
    "about": marked("About"),
    "myTable": marked("How my table bids"),
    "suits": SUITS,
    "ranks": (*"56789", "10", marked("J"), marked("Q"), marked("K"), marked("A")),
    "rankNames": (*"56789", "10", marked("jack"), marked("queen"), marked("king"), marked("ace")),
    "card": marked("{rank} of {suit}"),
    "seats": (marked("Me"), marked("Left"), marked("Partner"), marked_as("seat", "Right")),
    "pass": marked("Pass"),
    "cardsStep": marked("Cards {count}/10"),
    "callsStep": marked("Calls"),
    "scoreStep": marked("Score {ours}:{theirs}"),
    "tapCards": marked("Tap your ten cards."),
    "thenCalls": marked("Then tap the calls so far, and see what each call of yours is worth."),
    "cardsLeft": marked("Cards still to tap: {count}. Tap one again to take it back."),
    "firstToSpeak": marked("Who speaks first?"),
    "ask": (
        marked("Tap the call that you make."),
        marked("What did the player on your left call?"),
        marked("What did your partner call?"),
        marked("What did the player on your right call?"),
    ),
    "waiting": marked("Tap each call below. The advice comes at your turn."),
    "undo": marked("Undo"),
    "newDeal": marked("New deal"),
    "over": marked("The auction is over."),
    "passedOut": marked("All four passed."),
    "plays": (
        marked("You play {bid}. Name {suit}."),
        marked("The player on your left plays {bid}."),
        marked("Your partner plays {bid}."),
        marked("The player on your right plays {bid}."),
    ),
    "sides": (marked("Our total"), marked("Their total")),
    "changeTotal": (marked("Change our total by {step}"), marked("Change their total by {step}")),
    "newMatch": marked("New match"),
    "badScore": marked("Give each total as a whole number, such as 120 or -65."),
    "matchOver": marked("At this score the match is over. Give the totals from before this deal."),
    "bid": marked("Bid {bid} in {suit}"),
    "gains": (
        marked("It gains about {points} point over passing."),
        marked("It gains about {points} points over passing."),
    ),
    "costs": (
        marked("The best bid, {bid}, would cost about {points} point."),
        marked("The best bid, {bid}, would cost about {points} points."),
    ),
    "mustBid": marked("As dealer, you may not pass."),
    "makes": marked("Chance of making it: {chance}."),
    "seldomStands": marked("It seldom stands: someone will very likely bid again."),
    "isSacrifice": marked("It is a sacrifice: you expect to fail, but passing costs more."),
    "close": marked("About as good: {calls}."),
    "call": marked("Call"),
    "gain": marked("Gain over passing"),
    "gainOverLowest": marked("Gain over {bid}"),
    "chance": marked("Makes it"),
    "sacrifice": marked("sacrifice"),
    "seldom": marked("seldom stands"),
    "under": marked("under {chance}"),
    "above": marked("over {chance}"),
    "yours": marked("your call"),
    "rare": marked("These calls are rare at such a table, so the figures are rough."),
    "odd": marked(
        "Such a table seldom or never makes these calls. Whoever made one is taken to have a "
        "hand for it, and the figures are rough."
    ),
    "columns": marked(
        'A gain is in points a deal: your team\'s score less theirs. "Makes it" is your chance '
        "when the bid stands, which for a low bid may be only when partner has nothing. A "
        "sacrifice is a bid that you expect to fail."
    ),
    "later": marked("Any later call of yours is taken to follow this page."),
    "atScore": marked(
        "At this score, each gain also counts what the deal does to the match, between even teams. "
        "That part is a rough guide."
    ),
    "yourCall": marked("What do you call?"),
    "drillScore": marked(
        "The score is 0 to 0. If you win the auction, you name your longest suit."
    ),
    "best": marked("The best call"),
    "nearly": marked("About as good as the best"),
    "mistake": marked("It costs {points} points"),
    "passWasBest": marked("The best call is a pass."),
    "bidWasBest": marked("The best call is {bid} in {suit}."),
    "next": marked("Next hand"),
    "noAverage": marked("No hands yet."),
    "average": marked("Hands: {count}. Average cost: {points}."),
    "restart": marked("Start again"),
    "pocketLead": marked(
        "A few rules to learn by heart, for when the phone is away. They are simpler than the "
        "advice, and may differ from it."
    ),
    "howTo": marked("How to use it"),
    "steps": (
        marked("Under Advice, tap your ten cards, who speaks first, and each call in turn."),
        marked("Late in a match, give the score too: it can change the best call."),
        marked("The drill deals you a hand, and shows what your call cost."),
    ),
    "assumes": marked("What the advice assumes"),
    "openingsLead": marked("When partner speaks first, each call shows this on average:"),
    "openingColumns": (marked("Call"), marked("How often"), marked("Longest suit"), marked("Aces")),
    "howExact": marked("How exact it is"),
    "trumpNamed": marked(
        "You name your longest suit as trump; between equals, the one with the higher cards."
    ),
}
OWN_NAMES = {ENGLISH: "English", FRENCH: "Français"}


def table_of_words(coaching: Coaching) -> dict[str, object]:
    found, first = coaching.findings, coaching.tables[0]
    fixed = {
        key: _with_blanks(each) if isinstance(each, str) else list(map(_with_blanks, each))
        for key, each in MESSAGES.items()
    }
    rules = first.guide.rules
    return fixed | {
        "ownName": OWN_NAMES[spoken()],
        "tables": {each.code: _table(found, each) for each in coaching.tables},
        "rules": tr("Rules: {rules}.", rules=rules),
        "origin": tr(
            "Made by fouine-sim {version}, with seed {seed}. It sends nothing anywhere.",
            version=found.run["version"],
            seed=found.run["seed"],
        ),
        "pocketHtml": _pocket_cards(coaching.grid, first),
    }


def _with_blanks(message: str) -> str:
    names = [name for _, name, _, _ in string.Formatter().parse(message) if name]
    return tr(message, **{name: "{" + name + "}" for name in names})


def _table(found: Findings, table: Coached) -> dict[str, object]:
    accuracy = next(row for row in found.rows["accuracy"] if row["name"] == table.code)
    players = dict.fromkeys(harmless(each.name) for each in table.lineup.seating.players)
    fit = tr_n(
        "The figures are fitted to {n:,} simulated deal.",
        "The figures are fitted to {n:,} simulated deals.",
        accuracy["deals"],
    )
    return {
        "name": tr(TABLES[table.code]),
        "meaning": _meaning(table),
        "play": tr(
            "The cards are played by our computer player: {players}.", players=", ".join(players)
        ),
        "exactness": " ".join([fit, *exactness(accuracy)]),
        "openings": [
            [
                tr("Pass") if row["call"] == "pass" else str(row["call"]),
                tr("{share:.0%}", share=row["share"]),
                *(tr("{mean:.1f}", mean=row[name]) for name in ("mean_longest", "mean_aces")),
            ]
            for row in found.rows["openings"]
            if row["name"] == table.code
        ],
    }


def _meaning(table: Coached) -> str:
    if table.code == CUSTOM:
        return tr(
            "The other three bid by custom, once at most and never over 60. Partner's 50 shows an "
            "ace, 55 two aces, and 60 five of a suit and a void; a raise of 5 shows an ace or five "
            "of a suit."
        )
    if table.code == WELL:
        return tr(
            "The other three bid as solved, our strongest bidder, and fight for the contract. "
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


def _pocket_cards(grid: Grid, first: Coached) -> str:
    """As HTML, with every text escaped: the card that we recommend, and our side's own."""
    ours = dict.fromkeys(() if first.code == CUSTOM else first.lineup.seating.bidders[::2])
    cards = [pocket_card(each.name, card_in_words(each)) for each in ours if has_card(each)]
    own = (pocket_html(card, tr("Bidding as {name}", name=card.name)) for card in cards)
    return Markup("\n").join([grid_html(grid), *own])
