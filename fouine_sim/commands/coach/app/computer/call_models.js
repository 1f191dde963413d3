// Reading linear models of what each call gains, as bidders/call_models.py packs them.

import { CALLS, hasPassed, lastBid } from "../game/auction.js";
import { FOUR, WHOLE_SUIT, bestSuit, sizeOf } from "../game/cards.js";

export const POINT = 1024;
const HAND_FEATURES = 16;
const ROLES = 5;
const HOLDINGS = WHOLE_SUIT + 1;
const MODEL_STEP = 8;
const MODEL_INDEX = ROLES * HOLDINGS * HAND_FEATURES;

export class CallModels {
  #features = new Int32Array(HAND_FEATURES);
  #stateNumbers = new Map();

  /** `states` has four numbers for each state of an auction. */
  constructor(weights, states) {
    this.weights = weights;
    for (let n = 0; n < states.length; n += 4) {
      this.#stateNumbers.set(CallModels.#key(states.subarray(n, n + 4)), n / 4);
    }
  }

  static #key(seats) {
    return (seats[0] << 24) | (seats[1] << 16) | (seats[2] << 8) | seats[3];
  }

  /** Its state, as the seat on turn sees it. */
  stateOf(auction) {
    const seen = seat => 2 * CALLS.indexOf(lastBid(auction, seat)) + hasPassed(auction, seat);
    return this.#stateNumbers.get(CallModels.#key(FOUR.map(away => seen(auction.seat + away))));
  }

  /** The row for a pass. Those of the legal bids follow, from the lowest. */
  passRow(model, state) {
    const start = MODEL_STEP * this.weights[MODEL_INDEX + 2 * model];
    const stateRows = Math.ceil(this.#stateNumbers.size / HAND_FEATURES);
    return start + stateRows + this.weights[start * HAND_FEATURES + state];
  }

  noiseOf(model) {
    return this.weights[MODEL_INDEX + 2 * model + 1];
  }

  /** From now on, `value` is for this hand. */
  hold(hand) {
    const features = this.#features.fill(0);
    const trump = bestSuit(hand);
    const side = HOLDINGS * Math.min(Math.max(sizeOf(hand[trump]) - 2, 1), ROLES - 1);
    for (let suit = 0; suit < 4; suit++) {
      const start = HAND_FEATURES * (hand[suit] + (suit === trump ? 0 : side));
      for (let n = 0; n < HAND_FEATURES; n++) features[n] += this.weights[start + n];
    }
    for (let n = 0; n < HAND_FEATURES; n++) features[n] = Math.max(features[n], 0);
  }

  value(row) {
    let sum = 0;
    for (let n = 0; n < HAND_FEATURES; n++) {
      sum = (sum + Math.imul(this.#features[n], this.weights[row * HAND_FEATURES + n])) | 0;
    }
    return sum;
  }
}
