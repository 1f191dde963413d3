// The tutor's own thread. It is sent the weights once, and then views: never a hidden card.

import { computers } from "../computer/computer.js";
import { Judge } from "./judging.js";

let computerAt;
let last = {};

/** With no `move`, it is asked for a hint. */
function answer({ table, view, move }) {
  const key = JSON.stringify([table, view]);
  if (last.key !== key) last = { key, judge: new Judge(computerAt(table), view) };
  return move === undefined ? last.judge.hint() : last.judge.verdict(move);
}

self.onmessage = ({ data }) => {
  if (data.arrays) computerAt = computers(data.arrays);
  else self.postMessage(answer(data));
};
