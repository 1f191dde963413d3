// Asking the tutor. Calls are judged here and at once, and a trump or a card in the worker.

import { ME } from "../game/cards.js";
import { follow, viewOf } from "../game/deal.js";
import { ARRAYS, tableOf } from "../numbers.js";
import { callVerdict } from "./calls.js";

const awaited = []; // in the order asked, which is that of the answers
let worker;
let isBroken = false;

export function tutorIsBroken() {
  return isBroken;
}

function giveUp() {
  isBroken = true;
  for (const resolve of awaited.splice(0)) resolve(null);
}

function startWorker() {
  const source = [document.getElementById("worker").textContent];
  try {
    worker = new Worker(URL.createObjectURL(new Blob(source, { type: "text/javascript" })));
    worker.onmessage = ({ data }) => awaited.shift()?.(data);
    worker.onerror = giveUp;
    worker.postMessage({ arrays: ARRAYS });
  } catch {
    giveUp();
  }
}

/** On the reader's turn after `step` moves: a verdict on `move`, or with none a hint; else null. */
export async function askTutor(deal, step, move) {
  const table = tableOf(deal);
  const { seats, rules } = table;
  const view = viewOf(deal, ME, step);
  const { auction, stage } = follow(view, rules);
  if (stage === "call") return callVerdict(table, view.hands[ME], auction, view.totals, move);
  if (!worker && !isBroken) startWorker();
  if (isBroken) return null;
  worker.postMessage({ table: { seats, rules }, view, move });
  return new Promise(resolve => awaited.push(resolve));
}
