// Deals as a notebook that `review` and `fit` read. See docs/notebooks.md. The reader is South.

import { FOUR, ME, cardsIn, rankOf, suitOf } from "../game/cards.js";
import { tableOf } from "../numbers.js";
import { standingOf } from "./deals.js";

const NOTEBOOK_FORMAT = 1;
const FROM_NORTH = [2, 3, 0, 1];
const PLAIN_SUITS = "♠♥♦♣";
const RULE_COLUMNS = ["auction", "dealer_must_bid", "defenders_score"];

function handCell(hand, words) {
  const cards = cardsIn(hand);
  const ranks = suit =>
    cards.filter(card => suitOf(card) === suit).map(card => words.ranks[rankOf(card)]);
  return cards.length
    ? FOUR.map(suit => PLAIN_SUITS[suit] + (ranks(suit).join("") || "-")).join(" ")
    : "";
}

/** The cell starts with partner, so a spreadsheet never takes the reader's name for a formula. */
function namesCell(name, words) {
  const own = name.trim() || words.seats[ME];
  const between = [" | ", "/", ";", ","].find(mark => !own.includes(mark.trim())) ?? "\n";
  const names = FROM_NORTH.map(seat => (seat === ME ? own : words.seats[seat]));
  return names.map((each, n) => `${each} (${"NESW"[n]})`).join(between);
}

function notebookRow(deal, name, words) {
  const { auction, play } = standingOf(deal);
  const { rules } = tableOf(deal);
  const cardText = card => PLAIN_SUITS[suitOf(card)] + words.ranks[rankOf(card)];
  const tricks = Array.from({ length: play ? play.count / 4 : 0 }, (_, n) => play.trick(n).cards);
  return [
    words.notebook.seats[FROM_NORTH.indexOf((deal.first + 3) & 3)],
    ...FROM_NORTH.map(seat => handCell(deal.hands[seat], words)),
    auction.calls.map(call => call || words.pass.toLowerCase()).join(" "),
    play ? PLAIN_SUITS[play.trump] : "",
    tricks.map(cards => cards.map(cardText).join(" ")).join(" / "),
    namesCell(name, words),
    ...deal.totals,
    ...RULE_COLUMNS.map(rule => rules[rule]),
    NOTEBOOK_FORMAT,
  ];
}

/** As CSV. Excel reads the suits only after a byte order mark. */
export function notebookOf(deals, name, words) {
  const { headings, separator } = words.notebook;
  const rows = [
    [...headings, ...RULE_COLUMNS, "format"],
    ...deals.map(deal => notebookRow(deal, name, words)),
  ];
  const quoted = cell => (/[,;"|\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
  return "\ufeff" + rows.map(row => row.map(String).map(quoted).join(separator) + "\r\n").join("");
}
