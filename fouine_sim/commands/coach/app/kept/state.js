// All that the page remembers. Every change starts from what is stored and is stored at once, so a
// reload or a second tab loses nothing.

import { ME } from "../game/cards.js";
import { SCORINGS, tableOf } from "../numbers.js";
import { hasLegalMoves, isHand, isPlayedDeal, newId } from "./deals.js";
import { keptByRelease } from "./released.js";
import { keep, recall } from "./storage.js";

export const VIEWS = ["play", "advice", "drill", "deals", "pocket", "about"];
export const STEPS = ["cards", "calls", "score"];

const PARTS = {
  settings: {
    fresh: () => ({
      language: null,
      view: "advice",
      table: SCORINGS[0].tables[0].code,
      scoring: 0,
      tutor: true,
      name: "",
      ...keptByRelease().settings,
    }),
    isSound: own => tableOf(own) && VIEWS.includes(own.view) && typeof own.name === "string",
  },
  advice: {
    // `totals` is the score as it was at the last call. A `score` that is not typed well is null.
    fresh: () => ({
      id: newId(),
      step: "cards",
      hand: [0, 0, 0, 0],
      first: ME,
      calls: [],
      score: [0, 0],
      totals: [0, 0],
    }),
    isSound: ({ id, step, hand, first, calls, score, totals }) =>
      id &&
      STEPS.includes(step) &&
      isHand(hand) &&
      score.length === 2 &&
      totals.length === 2 &&
      hasLegalMoves({ ...state.settings, first, moves: calls, totals }),
  },
  drill: {
    fresh: () => ({ records: keptByRelease().records, question: null }),
    isSound: ({ records, question }) =>
      Object.values(records).every(({ hands, cost }) => Number.isFinite(hands + cost)) &&
      (!question || (isHand(question.hands[ME]) && hasLegalMoves(question))),
  },
  match: {
    // An `aside` is a deal that is played again, or a mistake that is tried again.
    fresh: () => ({ deal: null, aside: null }),
    isSound: ({ deal, aside }) => [deal, aside].every(each => each === null || isPlayedDeal(each)),
  },
  undo: {
    fresh: () => ({}),
    isSound: ({ part, value }) => !part || PARTS[part].isSound(value),
  },
};

export const state = {};
let draw = () => {};

export function drawWith(show) {
  draw = show;
}

/** Gives whether another tab had changed anything. */
export function catchUp() {
  const before = JSON.stringify(state);
  for (const [name, { fresh, isSound }] of Object.entries(PARTS)) {
    state[name] = recall(name, isSound) ?? state[name] ?? fresh();
  }
  return JSON.stringify(state) !== before;
}

export function change(action = () => {}) {
  catchUp();
  action();
  for (const name of Object.keys(PARTS)) keep(name, state[name]);
  draw();
}

/** Call it just before a tap throws work away. */
export function offerUndo(part, message) {
  state.undo = { part, message, view: state.settings.view, value: structuredClone(state[part]) };
}

export function undo() {
  state[state.undo.part] = state.undo.value;
  state.undo = {};
}

/** A change by the reader. Once that part has new work, the offer to undo is over. */
export function act(action) {
  change(() => {
    const offer = state.undo;
    const before = JSON.stringify(state[offer.part]);
    action();
    if (state.undo === offer && JSON.stringify(state[offer.part]) !== before) state.undo = {};
  });
}
