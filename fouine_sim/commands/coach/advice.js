"use strict";
// The auction's rules and each call's worth, as in game/calls.py and commands/coach/guide.py.
// A hand is four holdings of ten bits, from spades to clubs. The reader is seat 0.

const NUMBERS = JSON.parse(document.getElementById("numbers").textContent);
const { calls: CALLS, rules: RULES, totals: TOTALS, tables: TABLES } = NUMBERS;
const { HAND_FEATURES, POINT, ROLES, HOLDINGS } = NUMBERS.constants;
const { HOLDING_ROWS, MODEL_STEP, STATE_ROWS } = NUMBERS.constants;
const { STANDS, MADE, FIRST_SET, SET_SIZE, SELDOM, PRICE_UNIT, RARE, ODD } = NUMBERS.constants;
const PASS = 0, ME = 0, HAND_SIZE = 10, FOUR = [0, 1, 2, 3];

const stateNumbers = new Map();
let weights, stakes;

async function unpacked(text) {
  const letters = atob(text), packed = new Uint8Array(letters.length);
  for (let n = 0; n < packed.length; n++) packed[n] = letters.charCodeAt(n);
  const stream = new Response(packed).body.pipeThrough(new DecompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const shorts = new Int16Array(bytes.length / 2);
  for (let n = 0; n < shorts.length; n++) shorts[n] = bytes[n] | bytes[shorts.length + n] << 8;
  return shorts;
}

async function loadWeights() {
  weights = await unpacked(NUMBERS.arrays.weights);
  stakes = await unpacked(NUMBERS.arrays.stakes);
  const states = await unpacked(NUMBERS.arrays.states);
  for (let n = 0; n < states.length; n += 4) {
    stateNumbers.set(states.subarray(n, n + 4).join(), n / 4);
  }
}

/** How the auction stands after these calls, if seat `first` made the first. */
function auctionOf(calls, first) {
  const made = FOUR.map(() => []), passed = seat => made[seat].includes(PASS);
  let high = 0, declarer = null, step = 0, over = false;
  for (const call of calls) {
    const seat = first + step & 3;
    made[seat].push(call);
    if (call !== PASS) [high, declarer] = [call, seat];
    step++;
    over = FOUR.filter(passed).length === (high ? 3 : 4) || high === CALLS.at(-1)
      || (RULES.auction === "once" && step >= 4);
    while (!over && passed(first + step & 3)) step++;
  }
  const mayPass = !(RULES.dealer_must_bid && step === 3 && !high);
  const legal = over ? [] : CALLS.filter(call => call === PASS ? mayPass : call > high);
  return { made, high, declarer, over, legal, first, seat: first + step & 3 };
}

/** The auction in which these calls bring the turn to the reader. */
function auctionAtMyTurn(calls) {
  return auctionOf(calls, -auctionOf(calls, ME).seat & 3);
}

function stateOf({ made }) {
  const seen = made.map(calls => 2 * CALLS.indexOf(Math.max(PASS, ...calls)) + calls.includes(PASS));
  return stateNumbers.get(seen.join());
}

function sizeOf(holding) {
  return holding && (holding & 1) + sizeOf(holding >> 1);
}

function bestSuit(hand) {
  const claims = hand.map(holding => sizeOf(holding) * HOLDINGS + holding);
  return claims.indexOf(Math.max(...claims));
}

function featuresOf(hand) {
  const trump = bestSuit(hand);
  const side = HOLDINGS * Math.min(Math.max(sizeOf(hand[trump]) - 2, 1), ROLES - 1);
  const rows = hand.map((holding, suit) => suit === trump ? holding : side + holding);
  return Array.from({ length: HAND_FEATURES }, (_, feature) =>
    Math.max(rows.reduce((total, row) => total + weights[row * HAND_FEATURES + feature], 0), 0));
}

function isMatchOver(score) {
  return score.some(total => total >= RULES.target || (RULES.lose_at && total <= -RULES.lose_at));
}

function stakesAt(score) {
  const [ours, theirs] = score.map(total => Math.max(TOTALS.filter(n => n <= total).length - 1, 0));
  const start = (ours * TOTALS.length + theirs) * SET_SIZE;
  return stakes.subarray(start, start + SET_SIZE);
}

/** Each legal call with its gain and its chance, best first, and the lower between equals. */
function optionsFor(table, hand, auction, score) {
  const features = featuresOf(hand), stateNumber = stateOf(auction);
  const [set, ...prices] = stakesAt(score);
  const margin = FIRST_SET + SET_SIZE * set;

  function value(model, call) {
    const start = MODEL_STEP * weights[HOLDING_ROWS * HAND_FEATURES + 2 * (table.firstModel + model)];
    const choice = call === PASS ? 0 : CALLS.indexOf(call) - CALLS.indexOf(auction.high);
    const row = start + STATE_ROWS + weights[start * HAND_FEATURES + stateNumber] + choice;
    return features.reduce((sum, each, n) => sum + each * weights[row * HAND_FEATURES + n], 0);
  }

  function worth(call) {
    return [PRICE_UNIT, ...prices].reduce((sum, price, n) => sum + price * value(margin + n, call), 0);
  }

  function chance(call) {
    const stands = value(STANDS, call);
    if (call === PASS || stands < SELDOM * POINT) return null;
    return Math.min(Math.max(value(MADE, call) / stands, 0), 1);
  }

  const base = worth(auction.legal[0]);
  return auction.legal
    .map(call => ({ call, gain: (worth(call) - base) / (PRICE_UNIT * POINT), chance: chance(call) }))
    .sort((one, other) => other.gain - one.gain);
}
