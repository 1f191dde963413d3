// What the page of 0.2.0 kept: its language, its table, and the drill's record for each table.
// Its key names its own weights, so each such key is read. None is changed.

import { SCORINGS } from "../numbers.js";
import { storedKeys, storedText } from "./storage.js";

export function keptByRelease() {
  const codes = SCORINGS[0].tables.slice(0, 2).map(each => each.code);
  const found = { settings: {}, records: {} };
  for (const key of storedKeys().filter(each => /^fouine-coach-[0-9a-f]{12}-(en|fr)$/.test(each))) {
    try {
      const { language, table, records } = JSON.parse(storedText(key));
      const isSound = ({ hands, cost }) => Number.isInteger(hands) && Number.isFinite(cost);
      if (records.length !== codes.length || !records.every(isSound)) continue;
      found.settings = { language, table: codes[table] ?? codes[0] };
      records.forEach(({ hands, cost }, n) => {
        const record = (found.records[`${codes[n]} 0`] ??= { hands: 0, cost: 0 });
        record.hands += hands;
        record.cost += cost;
      });
    } catch {
      // That page could not read it either.
    }
  }
  return found;
}
