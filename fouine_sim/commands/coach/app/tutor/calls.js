// What each call is worth to the reader, as guide.py reads the same weights.

import { POINT } from "../computer/call_models.js";
import { CALLS, PASS } from "../game/auction.js";

const STANDS = 0;
const MADE = 1;
const WE_DECLARE = 2;
const FIRST_SET = 3;
const WE_MAKE = 2;
const THEY_MAKE = 3;
const SET_SIZE = 4;
const SELDOM = 10;
const PRICE_UNIT = 1600;
export const RARE = 1;
export const ODD = 2;
// Choices within so many points of the best are about as good.
export const CLOSE = 3;
// By how well the auction is known, the loss that is too large to be an error of the weights.
const CALL_BLUNDERS = [8, 12, 12];

function share(part) {
  return Math.min(Math.max(part, 0), 1);
}

function stakesAt({ totals, stakes }, score) {
  const [ours, theirs] = score.map(total => Math.max(totals.filter(n => n <= total).length - 1, 0));
  const start = (ours * totals.length + theirs) * SET_SIZE;
  return stakes.subarray(start, start + SET_SIZE);
}

export function gradeOf(table, auction) {
  return Number(table.grades[table.models.stateOf(auction)]);
}

/**
 * Each legal call, best first, and the lower between equals. Its `lead` is our score less theirs,
 * and its `worth` adds what is at stake in the match. Its `chance` is of making the bid when it
 * stands. Its `endings` are how often we make a contract, we fail, they make one, and they fail.
 */
export function optionsFor(table, hand, auction, score) {
  const { models } = table;
  const state = models.stateOf(auction);
  const [set, ...prices] = stakesAt(table, score);
  const margin = FIRST_SET + SET_SIZE * set;
  models.hold(hand);
  const options = auction.legal.map(call => {
    const choice = call === PASS ? 0 : CALLS.indexOf(call) - CALLS.indexOf(auction.high);
    const value = model => models.value(models.passRow(table.firstModel + model, state) + choice);
    const rate = model => share(value(model) / (100 * POINT));
    const priced = [PRICE_UNIT, ...prices].reduce(
      (sum, price, n) => sum + price * value(margin + n),
      0,
    );
    const stands = call !== PASS && value(STANDS) >= SELDOM * POINT;
    const weMake = rate(margin + WE_MAKE);
    const ours = Math.max(rate(WE_DECLARE), weMake);
    const theyMake = Math.min(rate(margin + THEY_MAKE), 1 - ours);
    // With no bid yet, what is left may also be a deal that nobody plays.
    const theyFail = auction.high || call ? 1 - ours - theyMake : 0;
    return {
      call,
      worth: priced / (PRICE_UNIT * POINT),
      lead: value(margin) / POINT,
      chance: stands ? share(value(MADE) / value(STANDS)) : null,
      endings: [weMake, ours - weMake, theyMake, theyFail],
    };
  });
  return options
    .map(each => ({ ...each, ...standing(each, options) }))
    .sort((one, other) => other.worth - one.worth);
}

/** A low bid may fail only because partner raises it with any help. That is no sacrifice. */
function standing({ call, chance }, options) {
  const fails = each => each !== null && Math.round(20 * each) < 10;
  const higherMakes = options.some(each => each.call > call && each.chance && !fails(each.chance));
  return {
    isSacrifice: fails(chance) && !higherMakes,
    standsWhenWeak: fails(chance) && higherMakes,
  };
}

/** What the best call is explained against: a pass, or else the next best. */
export function rivalOf([best, ...rest]) {
  return rest.find(each => each.call === PASS) ?? rest[0] ?? best;
}

/** In the form that the Judge gives for a card. With no `move`, it is a hint. */
export function callVerdict(table, hand, auction, score, move) {
  const options = optionsFor(table, hand, auction, score);
  const [best] = options;
  const made = options.find(each => each.call === move) ?? rivalOf(options);
  const loss = best.worth - made.worth;
  const isMistake = loss >= CALL_BLUNDERS[gradeOf(table, auction)];
  return {
    best: best.call,
    move: made.call,
    loss,
    isMistake,
    isBlunder: isMistake,
    options: [best, made],
  };
}
