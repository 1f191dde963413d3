// The two screens that are only read: the pocket card, and About.

import { state } from "../kept/state.js";
import { byId, element, fillTable, tableRow } from "./parts.js";
import { WORDS, tableWords } from "./words.js";

export function showPocket() {
  const { pocketHtml, rules } = WORDS.scorings[state.settings.scoring];
  // The one piece of markup. Python has escaped every text in it.
  byId("pocket-cards").innerHTML = pocketHtml;
  byId("pocket-rules").textContent = rules;
  return [];
}

export function showAbout() {
  const words = tableWords(state.settings);
  byId("how-to").replaceChildren(...WORDS.steps.map(step => element("li", "", step)));
  for (const id of ["meaning", "cardPlay", "standIn", "exactness"])
    byId(id).textContent = words[id];
  byId("about-rules").textContent = WORDS.scorings[state.settings.scoring].rules;
  fillTable(
    "openings",
    WORDS.openingColumns,
    words.openings.map(row => tableRow(row)),
  );
  return [];
}
