// What is round every screen: the tabs, the choice of table, the language, and notices.

import { VIEWS, act, state, undo } from "../kept/state.js";
import { troubles } from "../kept/storage.js";
import { seatTheChosenTable, startMatch } from "../match.js";
import { NUMBERS, SCORINGS } from "../numbers.js";
import { tutorIsBroken } from "../tutor/tutor.js";
import { addAdviceControls, showAdvice } from "./advice.js";
import { addButton, control, followKeyboard, keepFocus, showControls } from "./controls.js";
import { addDealsControls, showDeals } from "./deals.js";
import { addDrillControls, dealQuestion, showDrill } from "./drill.js";
import { byId, element, paragraphs } from "./parts.js";
import { addPlayControls, showPlay } from "./play.js";
import { showAbout, showPocket } from "./reading.js";
import { addSummaryControls } from "./summary.js";
import { LANGUAGES, WORDS, languageFor, speak, tableWords } from "./words.js";

// Each draws its screen, and gives the panels that are to show.
const SCREENS = {
  play: showPlay,
  advice: showAdvice,
  drill: showDrill,
  deals: showDeals,
  pocket: showPocket,
  about: showAbout,
};

const otherLanguage = () => Object.keys(LANGUAGES).find(code => LANGUAGES[code] !== WORDS);

function showWords() {
  speak(languageFor(state.settings.language));
  document.title = WORDS.title;
  for (const each of document.querySelectorAll("[data-say]"))
    each.textContent = WORDS[each.dataset.say];
  for (const each of document.querySelectorAll("[data-label]")) {
    each.setAttribute("aria-label", WORDS[each.dataset.label]);
  }
  byId("tables").replaceChildren(
    ...NUMBERS.tablesInOrder.map(table =>
      Object.assign(element("option", "", tableWords({ table, scoring: 0 }).name), {
        value: table,
      }),
    ),
  );
  byId("language").lang = otherLanguage();
}

export function show() {
  const { view, table, language } = state.settings;
  if (WORDS !== LANGUAGES[languageFor(language)]) showWords();
  const shown = [view, ...SCREENS[view]()];
  byId("app").dataset.view = view;
  for (const part of document.querySelectorAll("[data-in]")) {
    part.toggleAttribute("hidden", !part.dataset.in.split(" ").some(name => shown.includes(name)));
  }
  byId("tables").value = table;
  byId("offer").hidden = state.undo.view !== view;
  byId("undone").textContent = WORDS[state.undo.message] ?? "";
  paragraphs("troubles", ...[...troubles, tutorIsBroken() && "noTutor"].map(name => WORDS[name]));
  showControls();
  keepFocus();
}

/** Play and Drill need a deal to show. */
export function dealIfNone() {
  if (!state.match.deal) startMatch();
  if (!state.drill.question) dealQuestion();
}

function choose(choice) {
  Object.assign(state.settings, choice);
  dealQuestion();
  seatTheChosenTable();
}

export function addControls() {
  for (const view of VIEWS) {
    const look = () => ({ text: WORDS[view], pressed: state.settings.view === view });
    addButton("views", () => (state.settings.view = view), look);
  }
  byId("tables").addEventListener("change", ({ target: { value } }) =>
    act(() => choose({ table: value })),
  );
  control(
    byId("scoring"),
    () => choose({ scoring: 1 - state.settings.scoring }),
    () => ({
      pressed: SCORINGS[state.settings.scoring].rules.defenders_score !== "never",
    }),
  );
  control(
    byId("language"),
    () => (state.settings.language = otherLanguage()),
    () => ({
      text: otherLanguage().toUpperCase(),
      label: LANGUAGES[otherLanguage()].ownName,
    }),
  );
  control(byId("bring-back"), undo);
  addPlayControls();
  addSummaryControls();
  addAdviceControls();
  addDrillControls();
  addDealsControls();
  followKeyboard();
}
