// Which conversations a reload comes back to: the "latest", and the one with the last "chosen" item.
import { recall, remember } from "./storage.js";

const KEPT_MILLISECONDS = 12 * 60 * 60 * 1000;

// Return the id of the "latest" or "chosen" conversation; null if there is no recent one.
export function recentId(name) {
  const noted = recall(name);
  return noted && Date.now() - noted.time < KEPT_MILLISECONDS ? noted.id : null;
}

// Remember a view's conversation, so that a reload comes back to it.
export function noteRecent({ id, turn, chosen }) {
  const latest = recall("latest");
  if (latest?.id === id && latest.turn === turn) return; // only looking does not keep it for longer
  const noted = { id, turn, time: Date.now() };
  remember("latest", noted);
  if (chosen) remember("chosen", noted);
}

// Erase all that this browser remembers of conversations.
export function forgetRecent() {
  for (const name of ["latest", "chosen", "rating", "sent", "told"]) remember(name, null);
}
