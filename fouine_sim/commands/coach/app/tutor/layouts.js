// Layouts of the hidden hands that fit all that a seat has seen: the suits not followed, the calls,
// and the trump named. As in analysis/positions/layouts.py, each is as likely as the next.
//
// Too few random deals fit a long auction. So this is a random walk, which passes a few cards round
// at each step, and seldom keeps a step that makes something fit less.

import { drawChance } from "../computer/computer.js";
import { auctionOf } from "../game/auction.js";
import { FOUR, HAND_SIZE, bestSuit, bitOf, cardsIn, sizeOf, suitOf } from "../game/cards.js";
import { below, shuffled } from "../game/chance.js";
import { follow } from "../game/deal.js";

const STEPS_TO_START = 1000;
const STEPS_BETWEEN = 40;
const MOST_PASSED = 4;
// A step that adds a misfit is kept one time in e to this power.
const STRICTNESS = 2.5;
// After so many steps without a fit, a layout with one more misfit will do.
const PATIENCE = 20_000;
const REVOKE = 100; // counts as this many misfits, so that the walk never settles for one

export class Layouts {
  /** All the steps taken, as a measure of work. */
  steps = 0;
  #allowed = 0;
  #places = new Int32Array(MOST_PASSED);
  #changed = 0b1111; // a bit for each seat
  #unfit = 0; // and for each turn

  constructor(computer, view, dice) {
    const { auction, play, seat } = follow(view, computer.rules);
    const others = FOUR.filter(each => each !== seat);
    const laid = each => FOUR.map(suit => (play ? play.laid[4 * each + suit] : 0));
    const room = each => laid(each).reduce((left, holding) => left - sizeOf(holding), HAND_SIZE);
    const unseen = view.hands[others[0]].map((holding, suit) => holding & ~play?.gone[suit]);
    this.dice = dice;
    this.cards = shuffled(cardsIn(unseen), dice);
    this.holders = others.flatMap(each => Array(room(each)).fill(each));
    this.hands = FOUR.map(each => (each === seat ? view.hands[seat] : laid(each)));
    this.cards.forEach(
      (card, place) => (this.hands[this.holders[place]][suitOf(card)] |= bitOf(card)),
    );
    this.voids = play ? play.voids : [0, 0, 0, 0];
    this.named = play && play.declarer !== seat ? play : null;
    this.turns = auction.calls
      .map((call, step) => [
        call,
        auctionOf(auction.calls.slice(0, step), view.first, computer.rules),
      ])
      .filter(([, before]) => before.seat !== seat)
      .map(([call, before]) => ({
        call,
        seat: before.seat,
        bidder: computer.callsAt(before, view.totals),
        chance: drawChance(dice),
      }));
    this.#settle(Infinity);
    this.#walk(STEPS_TO_START);
  }

  /** The four hands as they were dealt. They change at the next draw. */
  draw() {
    const start = this.steps;
    do {
      this.#walk(STEPS_BETWEEN);
      if (this.steps - start > PATIENCE * (this.#allowed + 1)) this.#allowed++;
    } while (this.misfits > this.#allowed);
    return this.hands;
  }

  #walk(steps) {
    for (let n = 0; n < steps; n++) this.#step();
    this.steps += steps;
  }

  #step() {
    const { dice, cards, turns } = this;
    const places = this.#places;
    const size = 1 + below(MOST_PASSED - 1, dice);
    for (let n = 0; n <= size; n++) places[n] = below(cards.length, dice);
    const redrawn = below(2 * turns.length, dice);
    const turn = redrawn < turns.length ? turns[redrawn] : null;
    const chance = turn?.chance;
    const most = this.misfits - Math.log(dice()) / STRICTNESS;
    this.#changed = turn ? 1 << turn.seat : 0;
    if (turn) turn.chance = drawChance(dice);
    for (let n = 0; n < size; n++) this.#swap(places[n], places[n + 1]);
    if (this.#settle(most)) return;
    if (turn) turn.chance = chance;
    for (let n = size - 1; n >= 0; n--) this.#swap(places[n], places[n + 1]);
  }

  #swap(one, other) {
    const { cards, holders, hands } = this;
    const given = cards[one];
    const taken = cards[other];
    const first = hands[holders[one]];
    const second = hands[holders[other]];
    first[suitOf(given)] ^= bitOf(given);
    second[suitOf(given)] ^= bitOf(given);
    first[suitOf(taken)] ^= bitOf(taken);
    second[suitOf(taken)] ^= bitOf(taken);
    if (first !== second) this.#changed |= (1 << holders[one]) | (1 << holders[other]);
    cards[one] = taken;
    cards[other] = given;
  }

  /** Keep this layout if it has no more misfits than `most`. Only changed seats bid again. */
  #settle(most) {
    const { cards, holders, hands, voids, named, turns } = this;
    let count = named && bestSuit(hands[named.declarer]) !== named.trump ? 1 : 0;
    let unfit = 0;
    for (let n = 0; n < cards.length; n++)
      count += REVOKE * ((voids[holders[n]] >> suitOf(cards[n])) & 1);
    for (let n = 0; n < turns.length && count <= most; n++) {
      const { seat, bidder, chance, call } = turns[n];
      if (
        (this.#changed >> seat) & 1 ? bidder(hands[seat], chance) !== call : (this.#unfit >> n) & 1
      ) {
        unfit |= 1 << n;
        count++;
      }
    }
    if (count > most) return false;
    this.misfits = count;
    this.#unfit = unfit;
    return true;
  }
}
