// The rules of the tricks, as game/play.py. The tutor plays millions of cards through this.

import { HAND_SIZE, WHOLE_SUIT, bitOf, pointsIn, suitOf } from "./cards.js";

export class Play {
  // Holdings are at 4 * seat + suit, or 4 * team + suit.
  held = new Int32Array(16);
  laid = new Int32Array(16);
  won = new Int32Array(8);
  gone = new Int32Array(4); // by suit, with the cards on the table
  voids = new Int32Array(4); // by seat, a bit for each suit that it did not follow
  points = new Int32Array(2); // by team
  cards = new Int32Array(4 * HAND_SIZE);
  winners = new Int32Array(HAND_SIZE);
  count = 0;
  // Of the trick on the table. They mean nothing until it has a card.
  led = 0;
  winningCard = 0;
  winningSeat = 0;
  stake = 0;

  constructor(hands, declarer, trump) {
    this.held.set(hands.flat());
    this.declarer = this.seat = declarer;
    this.trump = trump;
  }

  get position() {
    return this.count & 3;
  }

  get isOver() {
    return this.count === 4 * HAND_SIZE;
  }

  /** The cards of a suit that the seat to play may lay. */
  legal(suit) {
    const mustFollow = this.position > 0 && this.held[4 * this.seat + this.led] > 0;
    return mustFollow && suit !== this.led ? 0 : this.held[4 * this.seat + suit];
  }

  /** The cards of a suit that the seat to play has not seen. */
  unseen(suit) {
    return WHOLE_SUIT ^ this.gone[suit] ^ this.held[4 * this.seat + suit];
  }

  takesLead(card) {
    if (this.position === 0) return true;
    const isSameSuit = suitOf(card) === suitOf(this.winningCard);
    return isSameSuit ? card > this.winningCard : suitOf(card) === this.trump;
  }

  /** The card must be legal. */
  add(card) {
    const { seat } = this;
    const suit = suitOf(card);
    const bit = bitOf(card);
    if (this.position === 0) this.led = suit;
    else if (suit !== this.led) this.voids[seat] |= 1 << this.led;
    if (this.takesLead(card)) {
      this.winningCard = card;
      this.winningSeat = seat;
    }
    this.held[4 * seat + suit] ^= bit;
    this.laid[4 * seat + suit] |= bit;
    this.gone[suit] |= bit;
    this.stake += pointsIn(bit);
    this.cards[this.count++] = card;
    this.seat = (seat + 1) & 3;
    if (this.position === 0) this.#gather();
  }

  #gather() {
    const team = this.winningSeat & 1;
    for (let n = this.count - 4; n < this.count; n++) {
      this.won[4 * team + suitOf(this.cards[n])] |= bitOf(this.cards[n]);
    }
    this.points[team] += this.stake;
    this.stake = 0;
    this.seat = this.winners[this.count / 4 - 1] = this.winningSeat;
  }

  /** A trick's cards so far, who led, and who won it if it is finished. Tricks count from 0. */
  trick(number) {
    return {
      cards: [...this.cards.subarray(4 * number, Math.min(4 * number + 4, this.count))],
      leader: number ? this.winners[number - 1] : this.declarer,
      winner: 4 * number + 4 <= this.count ? this.winners[number] : null,
    };
  }
}
