// What Python put in the page. See page.py.

import { CallModels } from "./computer/call_models.js";
import { computers } from "./computer/computer.js";

export const NUMBERS = JSON.parse(document.getElementById("numbers").textContent);
export const SCORINGS = NUMBERS.scorings;
/** What the computer needs: its `network`, the weights of `solved`, and the auction's `states`. */
export const ARRAYS = {};
let computerFor;

async function unpacked(id) {
  const letters = atob(document.getElementById(id).textContent);
  const packed = new Uint8Array(letters.length);
  for (let n = 0; n < packed.length; n++) packed[n] = letters.charCodeAt(n);
  const { readable, writable } = new DecompressionStream("gzip");
  const writer = writable.getWriter();
  writer.write(packed);
  writer.close();
  return new Int8Array(await new Response(readable).arrayBuffer());
}

/** All the low bytes come first, and then all the high ones. */
async function unpackedShorts(id) {
  const bytes = await unpacked(id);
  const shorts = new Int16Array(bytes.length / 2);
  for (let n = 0; n < shorts.length; n++)
    shorts[n] = (bytes[n] & 255) | (bytes[shorts.length + n] << 8);
  return shorts;
}

async function loadScoring({ tables, rules, totals }, number) {
  const [weights, stakes] = await Promise.all(
    [`weights-${number}`, `stakes-${number}`].map(unpackedShorts),
  );
  const models = new CallModels(weights, ARRAYS.states);
  for (const each of tables) Object.assign(each, { rules, totals, models, stakes });
}

export async function loadArrays() {
  ARRAYS.states = await unpackedShorts("states");
  [ARRAYS.network, ARRAYS.solved] = await Promise.all([
    unpacked("network"),
    unpackedShorts("solved"),
    ...SCORINGS.map(loadScoring),
  ]);
}

/** Of a deal, or of the reader's settings: both name a `table` and a `scoring`. */
export function tableOf({ table, scoring }) {
  return SCORINGS[scoring]?.tables.find(each => each.code === table);
}

export function computerOf(deal) {
  computerFor ??= computers(ARRAYS);
  return computerFor(tableOf(deal));
}
