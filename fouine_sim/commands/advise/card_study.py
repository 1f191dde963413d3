"""Which card should I play now?"""

from dataclasses import dataclass

from fouine_sim.analysis import endings, stats
from fouine_sim.analysis.assumptions import assumption_in_words
from fouine_sim.analysis.payoffs import Payoffs
from fouine_sim.analysis.positions.layouts import BATCH, Layouts, layouts_at
from fouine_sim.arrays import Int64Array
from fouine_sim.commands.advise.card_settings import TRIES_EACH, CardSettings
from fouine_sim.findings import Findings, Row
from fouine_sim.game.cards import ALL_POINTS, Card, points, rank_of
from fouine_sim.game.scoring import is_made
from fouine_sim.hands.notation.cards import SEAT_LETTERS, card_code
from fouine_sim.language import english
from fouine_sim.runner.jobs import Job, Tally
from fouine_sim.runner.study import running


@dataclass
class CardJob(Job):
    """Each card on the same layouts."""

    layouts: Layouts
    cards: list[Card]
    seed: int
    key = "cards"
    batch_size = BATCH

    def batch(self, numbers: Int64Array) -> Tally:
        position = self.layouts.position
        won = self.layouts.try_cards(self.cards, self.layouts.scenario.deals(self.seed, numbers))
        taken = endings.points_in(won)
        payoffs = Payoffs.of(position.leads[taken])
        return {
            "lead": payoffs.sums,
            "products": payoffs.products,
            "points": stats.moments(taken if position.is_declaring else ALL_POINTS - taken),
            "made": is_made(position.view.contract, taken).sum(axis=1),
            "times taken": endings.times_taken(position.our_cards(won)),
        }


def advise_a_card(settings: CardSettings) -> Findings:
    position, view = settings.position, settings.position.view
    layouts = layouts_at(position, settings.lineup.seating)
    assumed = [assumption_in_words(each, english) for each in layouts.relaxed]
    facts = {
        "declarer": SEAT_LETTERS[(view.declarer + settings.seat) % 4],
        "bid": view.contract,
        "placed": position.is_placed,
    }
    cards = list(dict.fromkeys(map(position.lowest_equal, position.state.legal_moves)))
    with running(settings, facts, {"assumed": assumed, "assumptions": layouts.relaxed}) as study:
        job = CardJob(layouts, cards, study.seed)
        size = layouts.affordable(settings.sample.deals, TRIES_EACH)
        done, tally = study.runner.tallies([(job, size)])[0]
    return study.findings({"cards": _rows(job, tally, done)} if done else {})


def _rows(job: CardJob, tally: Tally, deals: int) -> list[Row]:
    position, lead = job.layouts.position, tally["lead"]
    payoffs = Payoffs(deals, lead, tally["products"])
    places = {
        card: job.cards.index(position.lowest_equal(card)) for card in position.state.legal_moves
    }

    def order(card: Card) -> tuple[int, ...]:
        # Between equal scores: the most card points, then the cheapest card.
        return -lead[places[card]], -tally["points"][places[card], 0], points(card), rank_of(card)

    cards, rows = sorted(places, key=order), []
    for card in cards:
        place = places[card]
        figures = {
            "mean_score": payoffs.mean(place),
            "make_rate": stats.rate(tally["made"][place], deals),
            "mean_points": stats.mean(tally["points"][place], deals),
            "behind_best": payoffs.gain(places[cards[0]], place),
        }
        row: Row = {"card": card_code(card), "deals": deals}
        for name, each in figures.items():
            row |= (stats.Estimate(*[each.value] * 3) if position.is_placed else each).columns(name)
        unclear = stats.sign(row["behind_best_low"], row["behind_best_high"]) == 0
        rows.append(row | {"too_close": unclear and card != cards[0], "turns_on": None})
    if "times taken" in tally:  # which an earlier release's checkpoint lacks
        taken = [
            endings.as_if_laid(tally["times taken"][places[card]], job.cards[places[card]], card)
            for card in cards
        ]
        # The best card is set against the next that is not as good.
        behind = next((n for n, row in enumerate(rows) if row["behind_best"]), None)
        for number, row in enumerate(rows):
            other = number if row["behind_best"] else behind
            stake = None if other is None else endings.turns_on(taken[0], taken[other])
            row["turns_on"] = stake and card_code(stake)
    return rows
