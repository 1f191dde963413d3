// The pieces that screens are drawn with.

import { FOUR, cardsIn, rankOf, suitOf } from "../game/cards.js";
import { SYMBOLS, WORDS, cardLabel, sentences } from "./words.js";

export function byId(id) {
  return document.getElementById(id);
}

export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

export function colourOf(suit) {
  return suit === 1 || suit === 2 ? "red" : "";
}

export function tableRow([first, ...rest], tag = "td") {
  const cells = rest.map(cell => element(tag, "", ...[cell].flat()));
  return element("tr", "", element("th", "", ...[first].flat()), ...cells);
}

export function fillTable(id, headings, rows) {
  byId(id).tHead.replaceChildren(tableRow(headings, "th"));
  byId(id).tBodies[0].replaceChildren(...rows);
}

export function paragraphs(id, ...texts) {
  byId(id).replaceChildren(...texts.filter(Boolean).map(text => element("p", "", text)));
}

/** Its `tone` is "good", "bad" or "idle". A screen reader hears it only when it changes. */
export function say(id, tone, heading, ...more) {
  const box = byId(id);
  const text = sentences(...more);
  box.className = `verdict ${tone}`;
  if (box.textContent === heading + text) return;
  box.replaceChildren(...(heading ? [element("h2", "", heading), element("p", "", text)] : []));
}

/** A hand on one line. */
export function suitsOf(hand) {
  return FOUR.map(suit => {
    const ranks = cardsIn(hand)
      .filter(card => suitOf(card) === suit)
      .map(card => WORDS.ranks[rankOf(card)]);
    return element("span", colourOf(suit), `${SYMBOLS[suit]} ${ranks.join(" ") || "–"}`);
  });
}

export function cardFace(card) {
  const face = element("span", `face ${colourOf(suitOf(card))}`, WORDS.ranks[rankOf(card)]);
  face.append(element("span", "", SYMBOLS[suitOf(card)]));
  face.setAttribute("role", "img");
  face.setAttribute("aria-label", cardLabel(card));
  return face;
}
