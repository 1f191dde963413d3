// What the network is told, as players/network/features.py. Each fact picks a row of weights.
// Of the four hands, only that of the seat to play is read.

import {
  ACE,
  FIVE,
  HAND_SIZE,
  POINT_RANKS,
  TEN,
  bitOf,
  rankOf,
  sizeOf,
  suitOf,
} from "../game/cards.js";

const LENGTHS = 128;
const AT_STAKE = LENGTHS + 128;
const SHOWN = AT_STAKE + 256;
const SUIT_ROWS = SHOWN + 3 * 128;
const STAGE = 2 * SUIT_ROWS;
const TRICK = STAGE + 160;
const RUFFS = TRICK + 192;
const TRUMPS = RUFFS + 128;
const STANDING = TRUMPS + 128;
const NEIGHBOURS = STANDING + 128;
const END_OF_FACTS = NEIGHBOURS + 256;
export const TO_CONTEXT = END_OF_FACTS - STAGE;
export const TO_OUTPUT = TO_CONTEXT + RUFFS - STANDING;
export const MATRICES = END_OF_FACTS + TO_OUTPUT;
const COURT = 0b111 << (TEN + 1);

function upTo(most, holding) {
  return Math.min(sizeOf(holding), most);
}

function pointCards(holding) {
  return (((holding >> ACE) & 1) << 2) | (((holding >> TEN) & 1) << 1) | ((holding >> FIVE) & 1);
}

/** Under a leading 1, which of the six highest cards left are ours. */
function topSix(ours, out) {
  let marked = 1;
  for (let live = ours | out; live && marked < 64;) {
    const rank = 31 - Math.clz32(live);
    marked = 2 * marked + ((ours >> rank) & 1);
    live ^= 1 << rank;
  }
  return marked;
}

/** A suit's legal cards, less any that is as good as the next one down. */
export function choicesIn(play, suit) {
  const legal = play.legal(suit);
  const plain = legal & ~POINT_RANKS;
  const winning = play.position && suitOf(play.winningCard) === suit ? bitOf(play.winningCard) : 0;
  return legal & ~(((plain << 1) + (play.gone[suit] ^ winning)) & plain);
}

/** Fills in six rows, from place 4 on. */
export function suitFacts(play, suit, rows) {
  const ours = play.held[4 * play.seat + suit];
  const out = play.unseen(suit);
  const first = suit === play.trump ? SUIT_ROWS : 0;
  const led = play.position && suit === play.led ? 1 : 0;
  const overTen = upTo(3, out & (-2 << TEN));
  rows[4] = first + topSix(ours, out);
  rows[5] = first + LENGTHS + ((led << 6) | (upTo(7, ours) << 3) | upTo(7, out));
  rows[6] = first + AT_STAKE + ((overTen << 6) | (pointCards(ours) << 3) | pointCards(out));
  for (let other = 0; other < 3; other++) {
    const seat = (play.seat + other + 1) & 3;
    const laid = play.laid[4 * seat + suit];
    const kinds = (upTo(1, laid & COURT) << 3) | pointCards(laid);
    const shown = (((play.voids[seat] >> suit) & 1) << 6) | (upTo(3, laid) << 4) | kinds;
    rows[7 + other] = first + SHOWN + 128 * other + shown;
  }
}

function othersVoidIn({ voids, seat }, suit) {
  const isVoid = away => (voids[(seat + away) & 3] >> suit) & 1;
  return isVoid(1) | (isVoid(2) << 1) | (isVoid(3) << 2);
}

function trickFact(play) {
  const { seat, trump, led, winningCard } = play;
  const suit = suitOf(winningCard);
  const trumped = suit !== trump ? 0 : led === trump ? 2 : 1;
  const threats = upTo(3, play.unseen(suit) & -bitOf(winningCard));
  return (
    (trumped << 6) |
    (((play.winningSeat - seat) & 3) << 4) |
    (threats << 2) |
    Math.min(play.stake / 5, 3)
  );
}

/** Fills in four rows: the stage of the deal, this trick, who can ruff it, and the trumps. */
export function tableFacts(play, rows) {
  const { seat, trump, position } = play;
  const led = position ? play.led : trump;
  const declarer = (play.declarer - seat) & 3;
  const voids = ((othersVoidIn(play, led) & 3) << 3) | othersVoidIn(play, trump);
  const trumps = (upTo(7, play.held[4 * seat + trump]) << 3) | upTo(7, play.unseen(trump));
  rows[0] = STAGE + (position * 4 + declarer) * HAND_SIZE + (play.count >> 2);
  rows[1] = TRICK + (position ? trickFact(play) : 0);
  rows[2] = RUFFS + ((upTo(3, play.unseen(led)) << 5) | voids);
  rows[3] = TRUMPS + (((declarer & 1) << 6) | trumps);
}

/** Fills in two rows: how a card stands, and what lies either side of it. */
export function cardFacts(play, card, rows) {
  const suit = suitOf(card);
  const rank = rankOf(card);
  const own = bitOf(card);
  const out = play.unseen(suit);
  const mine = play.held[4 * play.seat + suit] ^ own;
  const role = (suit === play.trump ? 2 : 0) + (play.takesLead(card) ? 1 : 0);
  const worth = rank === ACE ? 3 : rank === TEN ? 2 : rank === FIVE ? 1 : 0;
  const around =
    (upTo(3, mine & -own) << 4) | (upTo(3, mine & (own - 1)) << 2) | upTo(3, out & (own - 1));
  rows[0] = STANDING + ((role << 5) | (upTo(7, out & -own) << 2) | worth);
  rows[1] = NEIGHBOURS + ((role << 6) | around);
}
