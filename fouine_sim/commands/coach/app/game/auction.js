// The rules of the auction, as game/calls.py.

import { FOUR, ME } from "./cards.js";

export const PASS = 0;
export const BID_STEP = 5;
export const CALLS = [PASS, 50, 55, 60, 65, 70, 75, 80, 85, 90, 95, 100];

/** How the auction stands if seat `first` calls first. Moves after its end are not read. */
export function auctionOf(moves, first, rules) {
  const made = FOUR.map(() => []);
  const calls = [];
  const passed = seat => made[seat].includes(PASS);
  let high = 0;
  let declarer = null;
  let step = 0;
  let over = false;
  for (const call of moves) {
    if (over) break;
    const seat = (first + step) & 3;
    made[seat].push(call);
    calls.push(call);
    if (call !== PASS) [high, declarer] = [call, seat];
    step++;
    over =
      FOUR.filter(passed).length === (high ? 3 : 4) ||
      high === CALLS.at(-1) ||
      (rules.auction === "once" && step >= 4);
    while (!over && passed((first + step) & 3)) step++;
  }
  const mayPass = !(rules.dealer_must_bid && step === 3 && !high);
  const legal = over ? [] : CALLS.filter(call => (call === PASS ? mayPass : call > high));
  return { calls, made, high, declarer, over, legal, first, seat: (first + step) & 3 };
}

/** The auction in which these calls bring the turn to the reader. */
export function auctionAtMyTurn(calls, rules) {
  return auctionOf(calls, -auctionOf(calls, ME, rules).seat & 3, rules);
}

export function lastBid({ made }, seat) {
  return Math.max(PASS, ...made[seat & 3]);
}

export function hasPassed({ made }, seat) {
  return made[seat & 3].includes(PASS);
}
