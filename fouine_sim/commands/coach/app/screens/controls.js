// Buttons. Each has an action, and a function that says how it should look now.

import { CALLS } from "../game/auction.js";
import { rankOf, suitOf } from "../game/cards.js";
import { act, catchUp, change } from "../kept/state.js";
import { byId, colourOf, element } from "./parts.js";
import { SYMBOLS, WORDS, callText, cardLabel } from "./words.js";

const DOUBLE_TAP = 400; // milliseconds
const looks = new Map();
let lastTap = { time: -Infinity };

function isUsable(button) {
  return !button.disabled && !button.closest("[hidden]");
}

/** The second half of a double tap falls on whatever has just appeared, or is under the first. */
function isStray(button, repeats, { clientX: x, clientY: y }) {
  const now = performance.now();
  const { left, right, top, bottom } = button.getBoundingClientRect();
  const isUnder = left <= lastTap.x && lastTap.x < right && top <= lastTap.y && lastTap.y < bottom;
  const isSoon = now - lastTap.time < DOUBLE_TAP;
  const isSame = button === lastTap.button || isUnder;
  if (isSoon && (!lastTap.usable.has(button) || (isSame && !repeats))) return true;
  lastTap = { time: now, button, x, y, usable: new Set([...looks.keys()].filter(isUsable)) };
  return false;
}

export function control(button, action, look = () => ({}), { repeats = false } = {}) {
  looks.set(button, look);
  button.addEventListener(
    "keydown",
    event => event.repeat && event.key === "Enter" && event.preventDefault(),
  );
  button.addEventListener("click", event => {
    const isPointer = event.detail > 0;
    if (isPointer && isStray(button, repeats, event)) return;
    // If another tab has moved on, this tap was for a screen that is gone.
    if (catchUp()) change();
    else act(action);
    byId("screen").scrollTop = 0;
  });
  return button;
}

export function addButton(parent, action, look, options) {
  return byId(parent).appendChild(control(element("button", "", ""), action, look, options));
}

export function addCardKey(parent, card, action, look) {
  const face = () => ({ text: WORDS.ranks[rankOf(card)], label: cardLabel(card), ...look() });
  const button = addButton(parent, action, face);
  button.className = colourOf(suitOf(card));
  button.append(element("span", "", SYMBOLS[suitOf(card)]));
  return button;
}

export function addCallKeys(parent, action, look) {
  for (const call of CALLS)
    addButton(
      parent,
      () => action(call),
      () => ({ text: callText(call), ...look(call) }),
    );
  moveByArrows(parent, CALLS.length / 2);
}

export function moveByArrows(id, columns) {
  const moves = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns };
  byId(id).addEventListener("keydown", event => {
    const move = moves[event.key];
    const keys = [...byId(id).children];
    if (!move) return;
    event.preventDefault();
    let place = keys.indexOf(event.target) + move;
    while (keys[place] && !isUsable(keys[place])) place += move;
    keys[place]?.focus();
  });
}

export function showControls() {
  for (const [button, look] of looks) {
    if (button.parentElement.closest("[hidden]")) continue;
    const { text, label, pressed, disabled, hidden, marks } = look();
    if (text !== undefined && button.firstChild.data !== text) button.firstChild.data = text;
    for (const [name, value] of Object.entries({ label, pressed })) {
      const isNew = value !== undefined && button.getAttribute(`aria-${name}`) !== String(value);
      if (isNew) button.setAttribute(`aria-${name}`, value);
    }
    if (disabled !== undefined) button.toggleAttribute("disabled", disabled);
    if (hidden !== undefined) button.toggleAttribute("hidden", hidden);
    for (const [name, isOn] of Object.entries(marks ?? {})) button.classList.toggle(name, isOn);
  }
}

let usesKeyboard = false;

export function followKeyboard() {
  addEventListener("keydown", () => (usesKeyboard = true));
  addEventListener("pointerdown", () => (usesKeyboard = false));
}

/** When the key that has the focus goes away, the focus goes to the next move. */
export function keepFocus() {
  const focused = document.activeElement;
  if (!usesKeyboard || (focused !== document.body && isUsable(focused))) return;
  [...document.querySelectorAll(".moves > button")].find(isUsable)?.focus({ preventScroll: true });
}
