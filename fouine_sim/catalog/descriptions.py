"""The built-ins' descriptions, marked here since a card or a docstring cannot mark its own."""

from fouine_sim.language import marked, tr

BUILT_IN = {
    marked("Custom plus ten: 60 with an ace, 65 with two, 70 with five and a void."),
    marked("Wants two aces or five trumps to bid at all, and both to go to 60."),
    marked("Custom: 50 with an ace, 55 with two, 60 with five and a void; raises partner once."),
    marked("Counts trumps, aces and voids, and outbids the opponents up to that count."),
    marked("Counts like fighter, and goes 10 higher when the opponents are a deal from 300."),
    marked("Custom, but takes the contract from partner only with five trumps and an ace."),
    marked("Bids by custom, but fights back with a good hand, and not always alike."),
    marked("A line for each length of trumps, for one reader whose table will not change."),
    marked("The pocket card for tables where defenders score."),
    marked("The best short card that optimize has found for tables where defenders score."),
    marked("The best short card that optimize has found: counts trumps and voids, and fights."),
    marked("As near to unbeatable as self-play has come. It minds the score and the house rules."),
    marked("Plays any legal card, each as likely as the next."),
    marked("Plays by a good club player's rules of thumb."),
    marked("Plays the card that a small network, trained by self-play, scores highest."),
    marked("Guesses the hidden hands many times, and has `expert` play each likely card out."),
    marked("Sees all four hands and plays perfectly, as no honest player can."),
}


def described(description: str) -> str:
    """In the reader's language, unless it is the user's own."""
    return tr(description) if description in BUILT_IN else description
