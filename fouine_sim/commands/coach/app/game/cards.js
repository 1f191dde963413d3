// As game/cards.py. A hand is four holdings of ten bits, from spades to clubs, and a card is
// 16 * suit + rank. The reader is seat 0, and seats go clockwise.

export const FOUR = [0, 1, 2, 3];
export const ME = 0;
export const HAND_SIZE = 10;
export const ALL_POINTS = 100;
export const FIVE = 0;
export const TEN = 5;
export const ACE = 9;
export const RANKS = [9, 8, 7, 6, 5, 4, 3, 2, 1, 0];
export const WHOLE_SUIT = 0x3ff;
export const POINT_RANKS = (1 << ACE) | (1 << TEN) | (1 << FIVE);

const SIZES = new Uint8Array(WHOLE_SUIT + 1);
for (let holding = 1; holding <= WHOLE_SUIT; holding++) {
  SIZES[holding] = SIZES[holding >> 1] + (holding & 1);
}

export function sizeOf(holding) {
  return SIZES[holding];
}

export function cardOf(suit, rank) {
  return 16 * suit + rank;
}

export function suitOf(card) {
  return card >> 4;
}

export function rankOf(card) {
  return card & 15;
}

/** A card as a holding of one. */
export function bitOf(card) {
  return 1 << rankOf(card);
}

export function pointsIn(holding) {
  return 10 * (((holding >> ACE) & 1) + ((holding >> TEN) & 1)) + 5 * ((holding >> FIVE) & 1);
}

export function cardsIn(hand) {
  return FOUR.flatMap(suit =>
    RANKS.filter(rank => (hand[suit] >> rank) & 1).map(rank => cardOf(suit, rank)),
  );
}

export function handOf(cards) {
  const hand = [0, 0, 0, 0];
  for (const card of cards) hand[suitOf(card)] |= bitOf(card);
  return hand;
}

export const DECK = cardsIn(FOUR.map(() => WHOLE_SUIT));

/** The longest; between equals the one with higher cards, then the first. */
export function bestSuit(hand) {
  let best = 0;
  for (let suit = 1; suit < 4; suit++) {
    if ((sizeOf(hand[suit]) - sizeOf(hand[best]) || hand[suit] - hand[best]) > 0) best = suit;
  }
  return best;
}
