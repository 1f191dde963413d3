// One deal, as engine/deal_state.py. It is its `hands`, the seat that calls `first`, the `totals`
// before it, and its `moves`: the calls, then the trump, then the cards.

import { auctionOf } from "./auction.js";
import { DECK, FOUR, HAND_SIZE, WHOLE_SUIT, cardsIn, handOf } from "./cards.js";
import { shuffled } from "./chance.js";
import { Play } from "./play.js";
import { matchWinner, scoresOf } from "./scoring.js";

export function dealHands(dice) {
  const deck = shuffled(DECK, dice);
  return FOUR.map(() => handOf(deck.splice(0, HAND_SIZE)));
}

/** How a deal stands. Its `stage` is "call", "trump", "card" or "over". */
export function follow({ hands, first, totals, moves }, rules) {
  const auction = auctionOf(moves, first, rules);
  const { declarer } = auction;
  if (!auction.over) return { auction, stage: "call", seat: auction.seat, legal: auction.legal };
  if (declarer === null) return ended({ auction }, totals, rules);
  const [trump, ...cards] = moves.slice(auction.calls.length);
  if (trump === undefined) return { auction, stage: "trump", seat: declarer, legal: FOUR };
  const play = new Play(hands, declarer, trump);
  for (const card of cards) play.add(card);
  if (play.isOver) return ended({ auction, play }, totals, rules);
  const legal = cardsIn(FOUR.map(suit => play.legal(suit)));
  return { auction, play, stage: "card", seat: play.seat, legal };
}

function ended({ auction, play }, before, rules) {
  const declarers = auction.declarer & 1;
  const taken = play?.points[declarers];
  const scores = scoresOf(rules, auction, before, taken);
  const totals = before.map((total, team) => total + scores[team]);
  const result = { taken, scores, totals, winner: matchWinner(rules, totals, declarers) };
  return { auction, play, stage: "over", seat: null, legal: [], result };
}

/** All that a seat may know after so many moves. Each other seat may hold any card but its own. */
export function viewOf({ hands, first, totals, moves }, seat, step = moves.length) {
  const rest = hands[seat].map(holding => WHOLE_SUIT ^ holding);
  const known = FOUR.map(each => (each === seat ? hands[seat] : rest));
  return { hands: known, first, totals, moves: moves.slice(0, step) };
}

/** A seat's own total, then the other team's. */
export function scoreFor(seat, totals) {
  return seat & 1 ? [totals[1], totals[0]] : totals;
}
