"use strict";
// The auction's rules and each call's worth, as in game/calls.py and commands/coach/guide.py.
// A hand is four holdings of ten bits, from spades to clubs. The reader is seat 0.

const NUMBERS = JSON.parse(document.getElementById("numbers").textContent);
const { calls: CALLS, rules: RULES, totals: TOTALS, tables: TABLES } = NUMBERS;
const { TRAITS, POINT, ROLES, HOLDINGS, CONTENTS, PAGE_STEP, SPOT_ROWS } = NUMBERS.constants;
const { STANDS, MADE, FIRST_CHAPTER, CHAPTER, SELDOM, PRICE_UNIT, RARE, ODD } = NUMBERS.constants;
const PASS = 0, ME = 0, HAND_SIZE = 10, FOUR = [0, 1, 2, 3];

const spotNumbers = new Map();
let book, stakes;

async function unpacked(text) {
  const letters = atob(text), packed = new Uint8Array(letters.length);
  for (let n = 0; n < packed.length; n++) packed[n] = letters.charCodeAt(n);
  const stream = new Response(packed).body.pipeThrough(new DecompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const shorts = new Int16Array(bytes.length / 2);
  for (let n = 0; n < shorts.length; n++) shorts[n] = bytes[n] | bytes[shorts.length + n] << 8;
  return shorts;
}

async function openBook() {
  book = await unpacked(NUMBERS.arrays.book);
  stakes = await unpacked(NUMBERS.arrays.stakes);
  const spots = await unpacked(NUMBERS.arrays.spots);
  for (let n = 0; n < spots.length; n += 4) spotNumbers.set(spots.subarray(n, n + 4).join(), n / 4);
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

function spotOf({ made }) {
  const seen = made.map(calls => 2 * CALLS.indexOf(Math.max(PASS, ...calls)) + calls.includes(PASS));
  return spotNumbers.get(seen.join());
}

function sizeOf(holding) {
  return holding && (holding & 1) + sizeOf(holding >> 1);
}

function bestSuit(hand) {
  const claims = hand.map(holding => sizeOf(holding) * HOLDINGS + holding);
  return claims.indexOf(Math.max(...claims));
}

function traitsOf(hand) {
  const trump = bestSuit(hand);
  const side = HOLDINGS * Math.min(Math.max(sizeOf(hand[trump]) - 2, 1), ROLES - 1);
  const rows = hand.map((holding, suit) => suit === trump ? holding : side + holding);
  return Array.from({ length: TRAITS }, (_, trait) =>
    Math.max(rows.reduce((total, row) => total + book[row * TRAITS + trait], 0), 0));
}

function isMatchOver(score) {
  return score.some(total => total >= RULES.target || (RULES.lose_at && total <= -RULES.lose_at));
}

function stakesAt(score) {
  const [ours, theirs] = score.map(total => Math.max(TOTALS.filter(n => n <= total).length - 1, 0));
  const start = (ours * TOTALS.length + theirs) * CHAPTER;
  return stakes.subarray(start, start + CHAPTER);
}

/** Each legal call with its gain and its chance, best first, and the lower between equals. */
function optionsFor(table, hand, auction, score) {
  const traits = traitsOf(hand), spot = spotOf(auction), [chapter, ...prices] = stakesAt(score);
  const margin = FIRST_CHAPTER + CHAPTER * chapter;

  function value(page, call) {
    const start = PAGE_STEP * book[CONTENTS * TRAITS + 2 * (table.firstPage + page)];
    const choice = call === PASS ? 0 : CALLS.indexOf(call) - CALLS.indexOf(auction.high);
    const row = start + SPOT_ROWS + book[start * TRAITS + spot] + choice;
    return traits.reduce((total, trait, n) => total + trait * book[row * TRAITS + n], 0);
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
