// A bidding card, from the data that bidders/bidding_card.py and expressions/interpreter.py make.

import { BID_STEP, CALLS, PASS, hasPassed, lastBid } from "../game/auction.js";
import { FOUR, WHOLE_SUIT, bestSuit, pointsIn, sizeOf } from "../game/cards.js";

const CARD_HEADER = 3;
const UP_TO = 1;
const PASS_NOW = 2;
const CHANCE_WORD = 12;
const INPUT = 0;
const NUMBER = 1;
const COUNT = 2;
const POINTS = 3;
const LONGEST = 4;
const SECOND_LONGEST = 5;
const SHORTEST = 6;
const SUITS_OF_LENGTH = 7;
const TRUMP_HAS = 8;
const ADD = 9;
const SUBTRACT = 10;
const MULTIPLY = 11;
const LESS = 12;
const AT_MOST = 13;
const EQUAL = 14;
const UNEQUAL = 15;
const AND = 16;
const OR = 17;

/** In the order of AUCTION_NAMES, with a place for the chance. */
function auctionWords(auction, [ours, theirs]) {
  const { seat, high, first, made } = auction;
  const bid = away => lastBid(auction, seat + away);
  const out = away => hasPassed(auction, seat + away);
  return Int32Array.of(
    high,
    bid(2),
    bid(0),
    ((seat - first) & 3) + 1,
    out(2),
    ours,
    theirs,
    made[(seat + 2) & 3][0] ?? 0,
    bid(1),
    bid(3),
    out(1),
    out(3),
    0,
  );
}

/** Shortest first. */
function sortLengths(hand, lengths) {
  for (let suit = 0; suit < 4; suit++) {
    let place = suit;
    for (; place && lengths[place - 1] > sizeOf(hand[suit]); place--)
      lengths[place] = lengths[place - 1];
    lengths[place] = sizeOf(hand[suit]);
  }
}

function stepValue({ op, a, b, wanted }, hand, lengths, words, results) {
  let sum = 0;
  switch (op) {
    case INPUT:
      return words[a];
    case NUMBER:
      return a;
    case COUNT:
      for (let suit = 0; suit < 4; suit++) sum += sizeOf(hand[suit] & wanted[suit]);
      return sum;
    case POINTS:
      for (let suit = 0; suit < 4; suit++) sum += pointsIn(hand[suit]);
      return sum;
    case SUITS_OF_LENGTH:
      for (let suit = 0; suit < 4; suit++) sum += lengths[suit] === a ? 1 : 0;
      return sum;
    case LONGEST:
      return lengths[3];
    case SECOND_LONGEST:
      return lengths[2];
    case SHORTEST:
      return lengths[0];
    case TRUMP_HAS:
      return (hand[bestSuit(hand)] >> a) & 1;
    case ADD:
      return results[a] + results[b];
    case SUBTRACT:
      return results[a] - results[b];
    case MULTIPLY:
      return Math.imul(results[a], results[b]);
    case LESS:
      return +(results[a] < results[b]);
    case AT_MOST:
      return +(results[a] <= results[b]);
    case EQUAL:
      return +(results[a] === results[b]);
    case UNEQUAL:
      return +(results[a] !== results[b]);
    case AND:
      return +(results[a] !== 0 && results[b] !== 0);
    case OR:
      return +(results[a] !== 0 || results[b] !== 0);
  }
}

function inThrees(items) {
  return Array.from({ length: items.length / 3 }, (_, n) => items.slice(3 * n, 3 * n + 3));
}

export function cardBidder(data) {
  const stepsStart = CARD_HEADER + 3 * Number(data[0]);
  const cardRules = inThrees(data.slice(CARD_HEADER, stepsStart).map(Number)).map(
    ([when, row, action]) => ({ when, row, action }),
  );
  const steps = inThrees(data.slice(stepsStart)).map(([op, a, b]) => ({
    op: Number(op),
    a: Number(a) | 0,
    b: Number(b),
    wanted: FOUR.map(suit => Number((BigInt(a) >> BigInt(16 * suit)) & BigInt(WHOLE_SUIT))),
  }));
  const results = new Int32Array(steps.length);
  const lengths = new Int32Array(4);

  return (auction, score) => {
    const words = auctionWords(auction, score);
    const least = Math.max(auction.high + BID_STEP, CALLS[1]);
    return (hand, chance) => {
      words[CHANCE_WORD] = chance.percent;
      sortLengths(hand, lengths);
      for (let n = 0; n < steps.length; n++) {
        results[n] = stepValue(steps[n], hand, lengths, words, results);
      }
      for (const { when, row, action } of cardRules) {
        if (!results[when]) continue;
        if (action === PASS_NOW) break;
        const amount = results[row];
        if (amount >= least && action === UP_TO) return least;
        if (amount >= least && CALLS.includes(amount)) return amount;
      }
      return PASS;
    };
  };
}
