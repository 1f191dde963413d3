// The computer at a table: a bidder for each seat, and `expert` for the cards.

import { CALLS, PASS } from "../game/auction.js";
import { bestSuit } from "../game/cards.js";
import { below, diceFor } from "../game/chance.js";
import { follow, scoreFor, viewOf } from "../game/deal.js";
import { CallModels } from "./call_models.js";
import { cardBidder } from "./card_bidder.js";
import { Expert } from "./network.js";
import { solvedBidder } from "./solved.js";

/** What a bidder draws on at one turn: a card its `percent`, and `solved` 60 bits of `noise`. */
export function drawChance(dice) {
  return { percent: below(100, dice), noise: [below(2 ** 30, dice), below(2 ** 30, dice)] };
}

/** Gives a function from a table's `seats` and `rules` to its computer. */
export function computers({ network, solved, states }) {
  const expert = new Expert(network);
  const models = new CallModels(solved, states);
  return ({ seats, rules }) => {
    const bidders = seats.map(n => (n === "solved" ? solvedBidder(models, rules) : cardBidder(n)));
    return new Computer(rules, bidders, expert);
  };
}

class Computer {
  constructor(rules, bidders, expert) {
    Object.assign(this, { rules, bidders, expert });
  }

  /** A function from a hand and a chance to the call of the seat on turn. */
  callsAt(auction, totals) {
    const call = this.bidders[auction.seat](auction, scoreFor(auction.seat, totals));
    return auction.legal[0] === PASS ? call : (hand, chance) => call(hand, chance) || CALLS[1];
  }

  /** The next move of a deal. The seat is shown only its own view. */
  move(deal, chance = drawChance(diceFor([deal.seed, deal.moves.length]))) {
    const view = viewOf(deal, follow(deal, this.rules).seat);
    const { auction, play, stage, seat } = follow(view, this.rules);
    if (stage === "call") return this.callsAt(auction, view.totals)(view.hands[seat], chance);
    return stage === "trump" ? bestSuit(view.hands[seat]) : this.expert.choose(play);
  }

  /** How a deal ends with the computer in all four seats. */
  playAlone(deal) {
    const own = { ...deal, moves: [] };
    while (follow(own, this.rules).stage !== "over") own.moves.push(this.move(own));
    return follow(own, this.rules);
  }
}
