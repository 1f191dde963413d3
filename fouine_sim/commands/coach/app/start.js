// The page starts here. page.py joins this file and all that it imports into one script.

import { CALLS, PASS } from "./game/auction.js";
import { ME } from "./game/cards.js";
import { catchUp, change, drawWith } from "./kept/state.js";
import { troubles } from "./kept/storage.js";
import { dealNow, goOn } from "./match.js";
import { computerOf, loadArrays } from "./numbers.js";
import { addControls, dealIfNone, show } from "./screens/frame.js";
import { byId } from "./screens/parts.js";
import { callReason } from "./screens/reasons.js";
import { askTutor } from "./tutor/tutor.js";

/** A hosted page keeps a copy of itself, and looks for a newer one when it comes to the front. */
async function workOffline() {
  const workers = navigator.serviceWorker;
  let hasCopy = Boolean(workers.controller);
  workers.addEventListener("controllerchange", () => {
    if (hasCopy && !troubles.has("unsaved")) location.reload();
    hasCopy = true;
  });
  const registration = await workers.register("offline.js");
  document.addEventListener("visibilitychange", () => registration.update().catch(() => {}));
  navigator.storage?.persist?.();
}

/** A browser runs code slowly at first, so the computer and the tutor try a deal unseen. */
async function warmUp() {
  const deal = { ...dealNow(), moves: [CALLS[1], PASS, PASS, PASS, 0], first: ME };
  computerOf(deal).playAlone(deal);
  askTutor(deal, deal.moves.length);
  callReason(...(await askTutor(deal, 0)).options);
}

async function start() {
  await loadArrays();
  addControls();
  drawWith(() => {
    show();
    goOn();
  });
  byId("app").hidden = false;
  change(dealIfNone);
  byId("unready").hidden = true;
  requestAnimationFrame(() => setTimeout(warmUp));
  addEventListener("storage", () => catchUp() && change());
  document.addEventListener("visibilitychange", () => change());
  if (
    document.querySelector("link[rel=manifest]") &&
    isSecureContext &&
    location.protocol !== "file:"
  ) {
    workOffline();
  }
}

if (window.DecompressionStream) start();
