// The player `expert`, as players/network/layers.py. Its sums are whole numbers, so every browser
// plays Python's very card.

import { cardOf } from "../game/cards.js";
import {
  MATRICES,
  TO_CONTEXT,
  TO_OUTPUT,
  cardFacts,
  choicesIn,
  suitFacts,
  tableFacts,
} from "./features.js";

const WIDTH = 64;
const ONE_BITS = 6;
const CEILING = 255;
const NETWORK_ROWS = MATRICES + 4 * WIDTH;
const FROM_TRUMP = 0;
const FROM_SIDES = 1;
const FROM_CONTEXT = 2;
const FROM_SUIT = 3;
const FACTS = 10;
const TABLE_FACTS = 4;
const EVEN_BYTES = 0x00ff00ff;
// A matrix's sums are under 2 ** 17, by training. So one double holds three, and one product makes
// all three.
const THIRD = 2 ** 18;
const PACKED = 24;
export const UNIT_SCORE = 2 ** (2 * ONE_BITS);

function clipped(value) {
  return Math.min(Math.max(value, 0), CEILING);
}

/** Python keeps a matrix by input / 4, output, and input % 4. */
function packedMatrix(bytes) {
  const packed = new Float64Array(WIDTH * PACKED);
  for (let input = 0; input < WIDTH; input++) {
    for (let output = 0; output < WIDTH; output++) {
      const weight = bytes[4 * ((input >> 2) * WIDTH + output) + (input & 3)];
      packed[input * PACKED + Math.floor(output / 3)] += weight * THIRD ** (output % 3);
    }
  }
  return packed;
}

export class Expert {
  /** By card, for the choices of the last turn that had any. */
  scores = new Int32Array(64);
  #rows = new Int32Array(FACTS);
  #choices = new Int32Array(4);
  #suits = [0, 1, 2, 3].map(() => new Int32Array(WIDTH));
  #table = new Int32Array(WIDTH / 2);
  #sides = new Int32Array(WIDTH);
  #context = new Int32Array(3 * PACKED);
  #sums = new Int32Array(3 * PACKED);
  #shared = new Int32Array(3 * PACKED);
  #starts = new Int32Array(WIDTH);
  #values = new Float64Array(WIDTH);

  /** `bytes` has a network for each position in the trick. */
  constructor(bytes) {
    this.bytes = bytes;
    // With 128 added to each byte, one addition of words adds two pairs of weights.
    this.words = new Int32Array(bytes.buffer).map(word => word ^ 0x80808080);
    this.matrices = Array.from({ length: 16 }, (_, n) =>
      packedMatrix(bytes.subarray(WIDTH * ((n >> 2) * NETWORK_ROWS + MATRICES + (n & 3) * WIDTH))),
    );
  }

  /** The card for the seat to play. */
  choose(play) {
    const choices = this.#choices;
    let suits = 0;
    let last = 0;
    for (let suit = 0; suit < 4; suit++) {
      choices[suit] = choicesIn(play, suit);
      if (choices[suit]) {
        suits++;
        last = suit;
      }
    }
    const isForced = suits === 1 && (choices[last] & (choices[last] - 1)) === 0;
    return isForced ? cardOf(last, 31 - Math.clz32(choices[last])) : this.#favourite(play);
  }

  #favourite(play) {
    const { position } = play;
    const net = position * NETWORK_ROWS;
    const shared = this.#shared;
    let best = -1;
    this.#inputLayer(play, net);
    this.#contextLayer(play, net);
    for (let suit = 3; suit >= 0; suit--) {
      let waiting = this.#choices[suit];
      if (waiting) this.#through(this.#suits[suit], 4 * position + FROM_SUIT, this.#sums, shared);
      while (waiting) {
        const rank = 31 - Math.clz32(waiting);
        const card = cardOf(suit, rank);
        waiting ^= 1 << rank;
        this.scores[card] = this.#score(play, card, net);
        if (best < 0 || this.scores[card] > this.scores[best]) best = card;
      }
    }
    return best;
  }

  #inputLayer(play, net) {
    const { words } = this;
    const rows = this.#rows;
    const table = this.#table;
    tableFacts(play, rows);
    for (let n = 0; n < WIDTH / 4; n++) {
      let even = 0;
      let odd = 0;
      for (let fact = 0; fact < TABLE_FACTS; fact++) {
        const word = words[((net + rows[fact]) << 4) + n];
        even += word & EVEN_BYTES;
        odd += (word >> 8) & EVEN_BYTES;
      }
      table[2 * n] = even;
      table[2 * n + 1] = odd;
    }
    for (let suit = 0; suit < 4; suit++) {
      const units = this.#suits[suit];
      suitFacts(play, suit, rows);
      for (let n = 0; n < WIDTH / 4; n++) {
        let even = table[2 * n];
        let odd = table[2 * n + 1];
        for (let fact = TABLE_FACTS; fact < FACTS; fact++) {
          const word = words[((net + rows[fact]) << 4) + n];
          even = (even + (word & EVEN_BYTES)) | 0;
          odd = (odd + ((word >> 8) & EVEN_BYTES)) | 0;
        }
        units[4 * n] = clipped((even & 0xffff) - 128 * FACTS);
        units[4 * n + 1] = clipped((odd & 0xffff) - 128 * FACTS);
        units[4 * n + 2] = clipped((even >> 16) - 128 * FACTS);
        units[4 * n + 3] = clipped((odd >> 16) - 128 * FACTS);
      }
    }
  }

  #contextLayer({ trump, position }, net) {
    const { bytes } = this;
    const suits = this.#suits;
    const sides = this.#sides;
    const context = this.#context;
    const stage = WIDTH * (net + TO_CONTEXT + this.#rows[0]);
    const trick = WIDTH * (net + TO_CONTEXT + this.#rows[1]);
    const first = suits[trump ^ 1];
    const second = suits[trump ^ 2];
    const third = suits[trump ^ 3];
    for (let n = 0; n < WIDTH; n++) {
      sides[n] = clipped(first[n] + second[n] + third[n]);
      context[n] = bytes[stage + n] + bytes[trick + n];
    }
    this.#through(suits[trump], 4 * position + FROM_TRUMP, context, context);
    this.#through(sides, 4 * position + FROM_SIDES, context, context);
    for (let n = 0; n < WIDTH; n++) context[n] = clipped(context[n]);
    this.#through(context, 4 * position + FROM_CONTEXT, this.#sums.fill(0), this.#sums);
  }

  /** `sums` becomes `base` plus the units times a matrix. Most units are 0, and are skipped. */
  #through(units, number, base, sums) {
    const matrix = this.matrices[number];
    const starts = this.#starts;
    const values = this.#values;
    let size = 0;
    for (let n = 0; n < WIDTH; n++) {
      starts[size] = n * PACKED;
      values[size] = units[n];
      size += -units[n] >>> 31;
    }
    for (let column = 0; column < PACKED; column += 4) {
      let a = 0;
      let b = 0;
      let c = 0;
      let d = 0;
      for (let n = 0; n < size; n++) {
        const value = values[n];
        const at = starts[n] + column;
        a += value * matrix[at];
        b += value * matrix[at + 1];
        c += value * matrix[at + 2];
        d += value * matrix[at + 3];
      }
      addThree(a, 3 * column, base, sums);
      addThree(b, 3 * column + 3, base, sums);
      addThree(c, 3 * column + 6, base, sums);
      addThree(d, 3 * column + 9, base, sums);
    }
  }

  #score(play, card, net) {
    const { bytes } = this;
    const rows = this.#rows;
    const shared = this.#shared;
    cardFacts(play, card, rows);
    const first = WIDTH * (net + rows[0]);
    const second = WIDTH * (net + rows[1]);
    const out = WIDTH * TO_OUTPUT;
    let score = 0;
    for (let n = 0; n < WIDTH; n++) {
      const unit = clipped(shared[n] + bytes[first + n] + bytes[second + n]);
      score = (score + Math.imul(unit, bytes[first + out + n] + bytes[second + out + n])) | 0;
    }
    return score;
  }
}

function addThree(packed, at, base, sums) {
  const high = Math.floor(packed / (THIRD * THIRD) + 0.5);
  const rest = packed - high * THIRD * THIRD;
  const middle = Math.floor(rest / THIRD + 0.5);
  sums[at] = base[at] + ((rest - middle * THIRD) >> ONE_BITS);
  sums[at + 1] = base[at + 1] + (middle >> ONE_BITS);
  sums[at + 2] = base[at + 2] + (high >> ONE_BITS);
}
