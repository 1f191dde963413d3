"""The sentences that every coach's page has. The script holds none of its own."""

from fouine_sim.analysis import endings
from fouine_sim.language import marked, marked_as
from fouine_sim.report.names import SUITS
from fouine_sim.report.reasons import ENDINGS

# The script fills their blanks. Lists are by suit, by rank from the five, by seat from the
# reader's clockwise, or in the order that the script gives.
MESSAGES: dict[str, str | tuple[str, ...]] = {
    "title": marked("La Fouine coach"),
    "unready": marked(
        "To play or get advice, open this page in a web browser of 2023 or later, with JavaScript "
        "on. An iPhone cannot run it from a file: it must come from a web site."
    ),
    "play": marked_as("tab", "Play"),
    "deals": marked("Deals"),
    "defendersScore": marked("Defenders score"),
    "bringBack": marked("Bring it back"),
    "dealKept": marked("That deal is kept under Deals."),
    "dealCleared": marked("That deal was unfinished, and is not kept."),
    "scoreCleared": marked("The score is cleared."),
    "recordCleared": marked("Your average is cleared."),
    "matchCleared": marked("The last match is given up."),
    "unsaved": marked(
        "This browser’s storage is full or turned off, so a reload would lose your latest moves. "
        "You can still save your deals, under Deals."
    ),
    "spoiled": marked("Something that this browser had kept could not be read, and was set aside."),
    "newer": marked("A newer coach has been used here. Open that one: this one may keep nothing."),
    "noTutor": marked("The tutor cannot run in this browser, so only calls are judged."),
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
    "badScore": marked("Give each total as a multiple of 5, such as 120 or -65."),
    "matchOver": marked("At this score the match is over. Give the totals from before this deal."),
    "bid": marked("Bid {bid} in {suit}"),
    "aPass": marked("a pass"),
    "reason": marked("With {choice}, {endings}: {worth}."),
    "scoreCounts": marked("What that does to the match counts too."),
    "endings": tuple(ENDINGS[each] for each in endings.ENDINGS[:4]),
    "ahead": marked("on average you end the deal {points} ahead"),
    "behind": marked("on average you end the deal {points} behind"),
    "theyWouldWin": marked("If they make their {bid}, they win the match."),
    "sameAtScore": marked("The score does not change this call."),
    "otherAtScore": marked("The score decides this call: at 0 to 0, the best is {call}."),
    "whenWeak": marked("if left in it"),
    "toTheEnd": marked("Tap the calls to the end, and the deal is kept for a review."),
    "isKept": marked("The deal is kept for a review, under Deals."),
    "mustBid": marked("As dealer, you may not pass."),
    "isSacrifice": marked("It is a sacrifice: you expect to fail, but passing costs more."),
    "close": marked("About as good: {calls}."),
    "call": marked("Call"),
    "gain": marked("Gain over passing"),
    "gainOverLowest": marked("Gain over {bid}"),
    "chance": marked("Makes it, if it stands"),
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
        marked(
            "Under Play, you play a match with the computer. Ask the tutor for a hint, or let it "
            "warn you after a blunder."
        ),
        marked("Under Advice, tap your ten cards, who speaks first, and each call in turn."),
        marked("Late in a match, give the score too: it can change the best call."),
        marked("The drill deals you a hand, and shows what your call cost."),
        marked("Deals shows what you lose a deal, drills your mistakes, and saves a notebook."),
    ),
    "assumes": marked("What the advice assumes"),
    "openingsLead": marked("When partner speaks first, each call shows this on average:"),
    "openingColumns": (marked("Call"), marked("How often"), marked("Longest suit"), marked("Aces")),
    "howExact": marked("How exact it is"),
    "trumpNamed": marked(
        "You name your longest suit as trump; between equals, the one with the higher cards."
    ),
    "aboutTutor": marked(
        "The tutor sees only what you could know. It judges a call as Advice does. It tries a "
        "card on up to a few hundred layouts of the hidden hands, for the points of this deal. So "
        "it finds blunders, and misses some small slips."
    ),
    # Play
    "totals": (marked("Us {total}"), marked("Them {total}")),
    "taken": marked("{points} taken"),
    "dealer": marked("dealer"),
    "trump": marked("Trump"),
    "myCards": marked("My cards"),
    "lastTrick": marked("Last trick ({seat}):"),
    "yourTurn": (marked("What do you call?"), marked("Name trump."), marked("Your turn to play.")),
    "hint": marked("Hint"),
    "tutor": marked("Tutor"),
    "thinking": marked("The tutor is thinking…"),
    "playCard": marked("Play {card}"),
    "nameSuit": marked("Name {suit}"),
    "allAlike": marked("Your cards are all as good as each other."),
    "instead": marked("Better {best} than {move}, by about {points} points"),
    "takeBack": marked("Take it back"),
    "keepMove": marked("Play on"),
    "eitherWay": marked("Either way, the contract is made {first} of the time."),
    "weMake": marked(
        "With {better} your side makes its contract {first} of the time, and with {worse} {second}."
    ),
    "theyMake": marked(
        "With {better} they make their contract {first} of the time, and with {worse} {second}."
    ),
    "playedNow": marked("Played now, the {card} more often ends in your side’s tricks."),
    "keptForLater": marked("Kept for later, the {card} more often ends in your side’s tricks."),
    "winsCard": marked("Over the rest of the deal, {better} more often wins your side the {card}."),
    # After a deal
    "outcomes": (
        marked("Your side makes {bid} in {suit}, with {taken}."),
        marked("Your side fails {bid} in {suit}, with {taken}."),
        marked("They make {bid} in {suit}, with {taken}."),
        marked("They fail {bid} in {suit}, with {taken}."),
    ),
    "winners": (marked("You win the match!"), marked("They win the match.")),
    "scored": marked("Your side scores {ours}, and theirs {theirs}."),
    "computerScored": marked("With the computer in your seat: us {ours}, them {theirs}."),
    "costliest": marked("Your costliest decisions"),
    "noMistake": marked("The tutor found no clear mistake."),
    "firstCall": marked("First to speak."),
    "afterCalls": marked("After: {calls}."),
    "atTrump": marked("Naming trump."),
    "onLead": marked("Trick {number}, on lead."),
    "afterCards": marked("Trick {number}, after {cards}."),
    "takenBack": marked("You took it back."),
    "allHands": marked("The four hands"),
    "nextDeal": marked("Next deal"),
    "playAgain": marked("Play these cards again"),
    "replaying": marked("The same cards again. This deal does not count."),
    "toMatch": marked("Back to the match"),
    # Deals
    "lostADeal": marked("Points that you lose a deal"),
    "noLosses": marked("Play a deal, and the tutor starts to count."),
    "lossColumns": (marked("Deals"), marked("In bidding"), marked("In play")),
    "recentDeals": marked("Last {count}"),
    "earlierDeals": marked("The {count} before"),
    "aboutLosses": marked(
        "Against the tutor’s choices, so the luck of the cards is left out. A blunder counts even "
        "if you took it back. ± is the 95% interval."
    ),
    "drillMistakes": marked("Drill my mistakes ({count})"),
    "drilling": marked("You went wrong here once. What is best?"),
    "putRight": marked("A good choice, this time."),
    "nextMistake": marked("Next mistake"),
    "notebooks": marked("Notebooks"),
    "aboutNotebooks": marked(
        "On a computer, fouine-sim review goes over a notebook more closely, and fouine-sim fit "
        "learns how your table bids."
    ),
    "playedCount": marked("Deals played here: {count}"),
    "realCount": marked("Deals tapped into Advice, to the last call: {count}"),
    "playedFile": marked("fouine-played"),
    "realFile": marked("fouine-my-table"),
    "saveNotebook": marked("Save as a notebook"),
    "forgetDeals": marked("Delete"),
    "reallyForget": marked("Delete these deals for good? Save them first if you want them."),
    "myName": marked("Your name in the notebook"),
}
