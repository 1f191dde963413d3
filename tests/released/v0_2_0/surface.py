"""What a program can see of the package. Release 0.2.0's description is surface.json."""

import inspect

import numpy as np
from released.v0_1_0.questions import flags
from support import DEAL, HAND

import fouine_sim
from fouine_sim import Deal, find_strategy, strategy
from fouine_sim.cli import cli

METHODS = "Result.text Result.save Result.figures Deal.move Deal.finish".split()
DECORATORS = ["strategy.bidder", "strategy.player"]
RESULT_FIELDS = "declarer trump bid points made scores".split()
SHARED_FIELDS = (
    "seat dealer hand last_bid our_score their_score call_count auction_once dealer_must_bid "
    "defenders_score target lose_at"
).split()
BID_FIELDS = "min_bid high_bid partner_bid partner_first_bid my_bid turn passed".split()
PLAY_FIELDS = (
    "declarer contract trump legal position trick played played_by won_by void_in card_count"
).split()
AFTER_THE_LEAD = "led winning_card winning_seat".split()
OF_CARDS = "count points longest shortest voids best_suit highest lowest cheapest".split()


def commands():
    return {name: flags(command) for name, command in {"": cli, **cli.commands}.items()}


def constants():
    values = {name: getattr(strategy, name) for name in strategy.__all__}
    return {name: int(value) for name, value in values.items() if name.isupper()}


def parameters(path):
    """Each one's kind and default, in order."""
    function = fouine_sim
    for name in path.split("."):
        function = getattr(function, name)
    return {
        name: [each.kind.name, "required" if each.default is each.empty else repr(each.default)]
        for name, each in inspect.signature(function).parameters.items()
        if name != "self"
    }


def plain(value):
    return np.asarray(value).tolist()


def fields_of(view, stage):
    names = SHARED_FIELDS + (PLAY_FIELDS if stage == "card" else BID_FIELDS)
    lists = dict.fromkeys(("calls", "callers"), view.call_count)
    if stage == "card":
        lists |= dict.fromkeys(("cards", "players"), view.card_count)
        if view.position:
            names += AFTER_THE_LEAD
    found = {name: plain(getattr(view, name)) for name in names}
    return found | {name: plain(getattr(view, name)[:size]) for name, size in lists.items()}


def helpers_on(view):
    hand, trump, card = view.hand, view.trump, strategy.highest(view.legal)
    arguments = dict.fromkeys(OF_CARDS, (hand,)) | {
        **dict.fromkeys(("unseen", "is_declaring", "partner_is_winning"), (view,)),
        **dict.fromkeys(("left_of", "partner_of", "team_of"), (view.seat,)),
        **dict.fromkeys(("suit_of", "rank_of"), (card,)),
        **dict.fromkeys(("of_suit", "length"), (hand, trump)),
        "card_of": (trump, view.position),
        "suit_cards": (trump,),
        "either": (view.trick, hand),
    }
    return {name: int(getattr(strategy, name)(*each)) for name, each in arguments.items()}


def steps():
    """One deal: each move, and what was seen at each call and at every seventh card."""
    house = {"dealer_must_bid": True, "defenders_score": "under-100", "target": 250, "lose_at": 150}
    deal, found = Deal(seed=1, number=7, score=(40, 120), **house), []
    choose = {
        "call": find_strategy("tuned"),
        "trump": lambda view: strategy.best_suit(view.hand),
        "card": find_strategy("club"),
    }
    while deal.stage != "over":
        step = {"stage": deal.stage, "seat": deal.seat, "legal_moves": plain(deal.legal_moves)}
        if deal.stage != "card":
            step["view"] = fields_of(deal.view, deal.stage)
        elif deal.view.card_count % 7 == 0:
            step |= {"view": fields_of(deal.view, "card"), "helpers": helpers_on(deal.view)}
        found.append(step | {"move": int(choose[deal.stage](deal.view))})
        deal.move(found[-1]["move"])
    finished = Deal(DEAL, dealer="E").finish(bidder="bold", player="club", opponents="fighter")
    return found + [
        {name: plain(getattr(each.result, name)) for name in RESULT_FIELDS}
        for each in (deal, finished)
    ]


def measures():
    frames = (
        fouine_sim.measure([HAND, None], "aces", "longest >= 5"),
        fouine_sim.measure([DEAL], "points", "voids"),
    )
    return [frame.to_csv(lineterminator="\n") for frame in frames]


def describe():
    errors = [name for name in fouine_sim.__all__ if name.endswith("Error")]
    callables = [name for name in fouine_sim.__all__ if name not in (*errors, "Result")]
    return {
        "commands": commands(),
        "library": fouine_sim.__all__,
        "strategy": strategy.__all__,
        "constants": constants(),
        "parameters": {path: parameters(path) for path in (*callables, *METHODS, *DECORATORS)},
        "steps": steps(),
        "measures": measures(),
    }
