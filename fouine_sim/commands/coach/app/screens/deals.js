// Deals: what the reader loses a deal, a drill of their mistakes, and their notebooks.

import { forgetDeal, keptDeals } from "../kept/deals.js";
import { notebookOf } from "../kept/notebook.js";
import { act, state } from "../kept/state.js";
import { drillNextMistake, firstTries, mistakesToDrill } from "../match.js";
import { NUMBERS } from "../numbers.js";
import { control } from "./controls.js";
import { byId, element, fillTable, tableRow } from "./parts.js";
import { WORDS, fill, tenths, whole } from "./words.js";

const KINDS = ["played", "real"];
const RECENT = 20;
let counts; // of each kind of deal, and of mistakes

/** With its 95% interval. */
function meanText(values) {
  const size = values.length;
  const mean = values.reduce((sum, each) => sum + each, 0) / size;
  if (size < 2) return size ? tenths(mean) : "–";
  const variance = values.reduce((sum, each) => sum + (each - mean) ** 2, 0) / (size - 1);
  const times = NUMBERS.tQuantiles[size - 2] ?? NUMBERS.tQuantiles.at(-1);
  return `${tenths(mean)} ±${tenths(times * Math.sqrt(variance / size))}`;
}

/** As in `review`, naming trump is bidding, and a deal counts only where something was judged. */
function lossRow(name, deals) {
  const losses = isOfKind =>
    deals
      .map(deal => firstTries(deal).filter(isOfKind))
      .filter(decisions => decisions.length)
      .map(decisions => decisions.reduce((sum, each) => sum + each.verdict.loss, 0));
  const kinds = [each => each.stage !== "card", each => each.stage === "card"];
  return tableRow([fill(name, { count: whole(deals.length) }), ...kinds.map(losses).map(meanText)]);
}

export function showDeals() {
  const played = keptDeals("played");
  const earlier = played.slice(0, -RECENT);
  counts = {
    played: played.length,
    real: keptDeals("real").length,
    mistakes: mistakesToDrill(played).length,
  };
  const rows = [lossRow(WORDS.recentDeals, played.slice(-RECENT))];
  if (earlier.length) rows.push(lossRow(WORDS.earlierDeals, earlier));
  fillTable("losses", WORDS.lossColumns, rows);
  for (const kind of KINDS)
    byId(`${kind}-count`).textContent = fill(WORDS[`${kind}Count`], { count: whole(counts[kind]) });
  if (byId("name") !== document.activeElement) byId("name").value = state.settings.name;
  return [played.length ? "losses" : "no-losses"];
}

function download(kind) {
  const text = notebookOf(keptDeals(kind), state.settings.name, WORDS);
  const href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
  Object.assign(element("a"), { href, download: `${WORDS[`${kind}File`]}.csv` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function addDealsControls() {
  control(
    byId("drill-mistakes"),
    () => {
      drillNextMistake();
      state.settings.view = "play";
    },
    () => ({
      text: fill(WORDS.drillMistakes, { count: whole(counts.mistakes) }),
      disabled: !counts.mistakes,
    }),
  );
  for (const kind of KINDS) {
    const look = () => ({ disabled: !counts[kind] });
    control(byId(`save-${kind}`), () => download(kind), look);
    control(
      byId(`forget-${kind}`),
      () => {
        if (confirm(WORDS.reallyForget)) for (const { id } of keptDeals(kind)) forgetDeal(kind, id);
      },
      look,
    );
  }
  byId("name").addEventListener("change", ({ target }) =>
    act(() => (state.settings.name = target.value)),
  );
}
