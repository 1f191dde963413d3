// Every sentence comes from WORDS, and goes onto the page as text.

import { PASS } from "../game/auction.js";
import { rankOf, suitOf } from "../game/cards.js";

export const LANGUAGES = JSON.parse(document.getElementById("words").textContent);
const MADE_IN = document.documentElement.lang;
// The selector after each symbol keeps a phone from drawing it as an emoji.
export const SYMBOLS = [..."♠♥♦♣"].map(symbol => symbol + "\ufe0e");

export let WORDS;

/** The reader's choice; or French on a French phone; or the language that the page was made in. */
export function languageFor(chosen) {
  if (Object.hasOwn(LANGUAGES, chosen)) return chosen;
  const codes = navigator.languages.map(each => each.slice(0, 2));
  return codes.find(code => Object.hasOwn(LANGUAGES, code)) === "fr" ? "fr" : MADE_IN;
}

export function speak(language) {
  document.documentElement.lang = language;
  WORDS = LANGUAGES[language];
}

export function fill(message, blanks) {
  return message.replace(/\{(\w+)\}/g, (_, name) => blanks[name]);
}

export function sentences(...parts) {
  return parts.flat().filter(Boolean).join(" ");
}

function formatter(options) {
  const formats = {};
  return number => {
    const language = document.documentElement.lang;
    formats[language] ??= new Intl.NumberFormat(language, options);
    return formats[language].format(number).replace("-", "−");
  };
}

export const whole = formatter({ maximumFractionDigits: 0 });
export const signed = formatter({ maximumFractionDigits: 0, signDisplay: "exceptZero" });
export const tenths = formatter({ minimumFractionDigits: 1, maximumFractionDigits: 1 });
export const percent = formatter({ style: "percent" });

/** To the nearest 5%, since it is known no better, and never as a certainty. */
export function chanceText(chance) {
  const rounded = Math.round(20 * chance) / 20;
  if (rounded === 0) return fill(WORDS.under, { chance: percent(0.05) });
  return rounded === 1 ? fill(WORDS.above, { chance: percent(0.95) }) : percent(rounded);
}

export function callText(call) {
  return call === PASS ? WORDS.pass : String(call);
}

export function suitText(suit) {
  return `${WORDS.suits[suit]}\u00a0${SYMBOLS[suit]}`;
}

export function cardText(card) {
  return SYMBOLS[suitOf(card)] + WORDS.ranks[rankOf(card)];
}

/** For a screen reader. */
export function cardLabel(card) {
  return fill(WORDS.card, { rank: WORDS.rankNames[rankOf(card)], suit: WORDS.suits[suitOf(card)] });
}

/** A call, a trump or a card, within a sentence. */
export function moveText(stage, move) {
  if (stage === "call") return move === PASS ? WORDS.aPass : String(move);
  return stage === "trump" ? suitText(move) : cardText(move);
}

export function tableWords({ table, scoring }) {
  return WORDS.scorings[scoring].tables[table];
}
