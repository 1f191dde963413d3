"""The page's rules, bidders and card player are Python's, and they see no hidden card."""

import json
import random

import numpy as np
import pytest
from support import card

from fouine_sim import catalog
from fouine_sim.commands.coach import page, seats
from fouine_sim.engine.deal_state import DealState
from fouine_sim.engine.dealing import deal
from fouine_sim.game.bits import high_product
from fouine_sim.game.cards import holding
from fouine_sim.game.house import house_of
from fouine_sim.game.rules import Rules
from fouine_sim.game.scoring import NOBODY, match_winner
from fouine_sim.hands.expressions.words import AUCTION_NAMES, HAND_NAMES
from fouine_sim.options.lineup import Lineup, LineupOptions

pytestmark = pytest.mark.slow
DEALS = 1000
HOUSES = [
    {},
    {"defenders_score": "always"},
    {"defenders_score": "under-100", "lose_at": 200},
    {"auction": "once", "target": 200},
    {"dealer_must_bid": True},
]
FOLLOW = """async ([solved, text]) => {
  document.getElementById("solved").textContent = solved;
  const computerFor = computers({ ...ARRAYS, solved: await unpackedShorts("solved") });
  const [tables, deals] = JSON.parse(text), all = tables.map(computerFor);
  return JSON.stringify(deals.map(([number, whole, chances]) => {
    const computer = all[number], { rules } = computer;
    const turns = whole.moves.map((_, step) => {
      const deal = { ...whole, moves: whole.moves.slice(0, step) };
      const { seat, legal } = follow(deal, rules);
      return [seat, [...legal].sort((a, b) => a - b), computer.move(deal, chances[step])];
    });
    const { scores, winner } = follow(whole, rules).result;
    return [turns, scores, winner];
  }));
}"""


def card_with_every_word(path):
    """Each word and each operator sways its calls."""
    words = [*HAND_NAMES, *AUCTION_NAMES, "has(AS)", "has(5C)", "trump_has(K)"]
    tests = [f"({word} {'<>'[n % 2]} 1)" for n, word in enumerate(words)]
    tests += ["(points >= 25)", "(chance <= 40)", "(high_bid == partner_bid)", "(turn != 2)"]
    tests += ["(our_score - their_score > 30 or left_bid > right_bid)", "(partner_first_bid == 50)"]
    return card(
        path,
        'when = "not (aces > 0) and chance < 50"\nbid = "pass"',
        f'when = "second_longest == 3"\nbid = "5*({" + ".join(tests)}) - 30"',
        'up_to = "40 + trumps*5 + points - 5*singletons*shortest"',
    )


def played(dealt, number, lineup, rules, dice):
    """One move in ten is any legal one, so that odd positions come up too."""
    totals = tuple(5 * dice.randrange(-39, 40) * (number % 3 > 0) for _ in range(2))
    state = DealState(dealt.hands[number], dealt.dealer[number], rules, totals, dealt.key[number])
    bidders, expert = lineup.seating.bidders, catalog.player("expert")
    turns, moves, chances = [], [], []
    while (seat := state.seat) is not None:
        as_given = (lambda card: card.bit_length() - 1) if state.stage == "card" else int
        if state.stage == "call":
            chance = int(state.view.chance)
            noise = [chance >> start & 2**30 - 1 for start in (0, 30)]
            chances.append({"percent": high_product(chance, 100), "noise": noise})
        choice = int(state.choice_of(bidders[seat or 2], expert))
        legal = state.legal_moves
        turns.append([seat, list(map(as_given, legal)), as_given(choice)])
        state.move(move := dice.choice(legal[:3]) if dice.random() < 0.1 else choice)
        moves.append(as_given(move))
    result = state.result
    after = [total + score for total, score in zip(totals, result.scores, strict=True)]
    winner = match_winner(house_of(rules), *after, (result.declarer or 0) & 1)
    hands = [[holding(hand, suit) for suit in range(4)] for hand in state.hands]
    whole = {"hands": hands, "first": (state.dealer + 1) % 4, "totals": totals, "moves": moves}
    return [whole, chances], [turns, list(result.scores), None if winner == NOBODY else winner]


@pytest.mark.parametrize("house", HOUSES, ids=str)
def test_moves_and_scores_are_pythons_on_a_thousand_deals(open_on_phone, tmp_path, house):
    rules, dice, dealt = Rules(**house), random.Random(1), deal(3, np.arange(DEALS))
    named = [LineupOptions(table=name) for name in catalog.TABLES]
    named.append(LineupOptions(bidder=card_with_every_word(tmp_path / "a.toml"), opponents="tuned"))
    lineups = list(map(Lineup.read, named))
    tables = [{"seats": seats.seated(each), "rules": rules.record()} for each in lineups]
    both = [played(dealt, n, lineups[n % 4], rules, dice) for n in range(DEALS)]
    asked = json.dumps([tables, [[n % 4, *each[0]] for n, each in enumerate(both)]])
    solved = page._shorts(seats.solved_models([rules]))
    answers = json.loads(open_on_phone().run(FOLLOW, [solved, asked]))
    for answer, (question, expected) in zip(answers, both, strict=True):
        assert answer == expected, question


RESHUFFLE = """async table => {
  const dice = diceFor([5]), found = { moves: 0, verdicts: 0, differ: [] };
  for (let number = 0; number < 40; number++) {
    const deal = { table, scoring: 0, seed: number, first: number & 3, totals: [0, 0], moves: [] };
    deal.hands = dealHands(dice);
    for (let now; (now = standingOf(deal)).stage !== "over";) {
      const laid = seat => cardsIn(FOUR.map(suit => now.play?.laid[4 * seat + suit] ?? 0));
      const others = FOUR.filter(seat => seat !== now.seat);
      const held = seat => cardsIn(deal.hands[seat]).filter(card => !laid(seat).includes(card));
      const hidden = shuffled(others.flatMap(held), dice);
      const hands = FOUR.map(seat => seat === now.seat ? deal.hands[seat]
        : handOf([...laid(seat), ...hidden.splice(0, held(seat).length)]));
      const answers = [deal, { ...deal, hands }].map(each => [computerOf(deal).move(each)]);
      if (now.seat === ME && now.legal.length > 1 && number < 2) {
        for (const [n, each] of [deal, { ...deal, hands }].entries()) {
          answers[n].push(await askTutor(each, deal.moves.length, now.legal[0]));
          // The worker remembers its last turn, so give it another.
          await askTutor({ ...deal, totals: [5, 0] }, deal.moves.length);
        }
        found.verdicts += Boolean(answers[0][1]);
      }
      if (JSON.stringify(answers[0]) !== JSON.stringify(answers[1])) found.differ.push(answers);
      found.moves++;
      deal.moves.push(answers[0][0]);
    }
  }
  return found;
}"""


def test_reshuffling_hidden_cards_changes_no_move_and_no_judgement(open_on_phone):
    found = open_on_phone().run(RESHUFFLE, "well")
    assert found["moves"] > 1500 and found["verdicts"] > 10 and not found["differ"]
