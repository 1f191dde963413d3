// The deals that are kept: those "played" here, and the "real" ones that were tapped into Advice.
// Beside what game/deal.js needs, each has an `id`, a `table` and a `scoring`. A played one has the
// `seed` of the computer's chance, and the reader's decisions, `judged`.

import { DECK, HAND_SIZE, ME, cardsIn } from "../game/cards.js";
import { below } from "../game/chance.js";
import { follow } from "../game/deal.js";
import { tableOf } from "../numbers.js";
import { forget, keep, namesFrom, recall } from "./storage.js";

/** Later ones sort later. */
export function newId() {
  return Date.now().toString(36) + below(36 ** 4).toString(36);
}

export function standingOf(deal) {
  return follow(deal, tableOf(deal).rules);
}

function isSeat(seat) {
  return Number.isInteger(seat) && seat >= 0 && seat < 4;
}

export function isHand(hand) {
  return hand.length === 4 && hand.every(Number.isInteger) && cardsIn(hand).length <= HAND_SIZE;
}

export function hasLegalMoves(deal) {
  const isLegal = (move, step) =>
    standingOf({ ...deal, moves: deal.moves.slice(0, step) }).legal.includes(move);
  return Boolean(tableOf(deal)) && isSeat(deal.first) && deal.moves.every(isLegal);
}

function isDeal(deal) {
  return (
    typeof deal.id === "string" &&
    deal.totals.length === 2 &&
    deal.totals.every(Number.isInteger) &&
    deal.hands.length === 4 &&
    deal.hands.every(isHand) &&
    hasLegalMoves(deal)
  );
}

export function isPlayedDeal(deal) {
  const isJudged = ({ step, verdict }) =>
    step <= deal.moves.length && (!verdict || Number.isFinite(verdict.loss));
  return (
    isDeal(deal) &&
    deal.hands.every(hand => cardsIn(hand).length === HAND_SIZE) &&
    new Set(deal.hands.flatMap(cardsIn)).size === DECK.length &&
    deal.judged.every(isJudged)
  );
}

const IS_SOUND = {
  played: deal => isPlayedDeal(deal) && standingOf(deal).stage === "over",
  real: deal => isDeal(deal) && cardsIn(deal.hands[ME]).length === HAND_SIZE,
};

export function keepDeal(kind, deal) {
  keep(`${kind} ${deal.id}`, deal);
}

export function forgetDeal(kind, id) {
  forget(`${kind} ${id}`);
}

export function keptDeal(kind, id) {
  return recall(`${kind} ${id}`, IS_SOUND[kind]);
}

/** Oldest first. They are read only when asked for, so a long record takes no memory. */
export function keptDeals(kind) {
  return namesFrom(`${kind} `)
    .map(name => recall(name, IS_SOUND[kind]))
    .filter(Boolean);
}
