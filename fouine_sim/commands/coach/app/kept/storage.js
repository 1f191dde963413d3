// The browser's storage, which may be full, spoiled or refused. The page goes on in any case.
// Each thing has a key of its own, so that two tabs never write over each other's deals.

import { NUMBERS } from "../numbers.js";

const VERSION = 1;
const PREFIX = `fouine-coach:${NUMBERS.id}:`;
const unsaved = new Map(); // by name: text that the browser did not take, or null for none
const newer = new Set(); // the names that a later page wrote, which this one must leave alone

/** What the reader should be told: any of "unsaved", "spoiled" and "newer". */
export const troubles = new Set();

/** Every key of this site, with those of other pages. */
export function storedKeys() {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

export function storedText(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

function textOf(name) {
  return unsaved.has(name) ? unsaved.get(name) : storedText(PREFIX + name);
}

function store(name, text) {
  if (text === textOf(name)) return;
  unsaved.set(name, text);
  for (const [each, own] of unsaved) {
    if (newer.has(each)) continue;
    try {
      if (own === null) localStorage.removeItem(PREFIX + each);
      else localStorage.setItem(PREFIX + each, own);
      unsaved.delete(each);
    } catch {
      troubles.add("unsaved");
      // Once one is refused, so would the rest be. But taking one away makes room.
      if (text !== null) return;
    }
  }
  if (unsaved.size <= newer.size) troubles.delete("unsaved");
}

/** Gives null if nothing sound is there. What cannot be read is set aside, and not lost. */
export function recall(name, isSound) {
  const text = textOf(name);
  if (text === null) return null;
  try {
    const { version, value } = JSON.parse(text);
    if (version > VERSION) {
      troubles.add("newer");
      newer.add(name);
      unsaved.set(name, null);
      return null;
    }
    if (version === VERSION && isSound(value)) return value;
  } catch {
    // Spoiled, like a value that is not sound.
  }
  troubles.add("spoiled");
  store(`spoiled ${Date.now()} ${name}`, text);
  store(name, null);
  return null;
}

export function keep(name, value) {
  store(name, JSON.stringify({ version: VERSION, value }));
}

export function forget(name) {
  store(name, null);
}

/** In order. */
export function namesFrom(start) {
  const stored = storedKeys()
    .filter(key => key.startsWith(PREFIX))
    .map(key => key.slice(PREFIX.length));
  return [...new Set([...stored, ...unsaved.keys()])]
    .filter(name => name.startsWith(start) && unsaved.get(name) !== null)
    .sort();
}
