// The conversation with the server: opening one, taking turns, and catching up after a failure.
import { call } from "./api.js";
import { offerRetry, restoreFocus, showControls } from "./controls.js";
import { addCard, addExchanges, addNote, clearLog, hideStaleButtons, scrollToReply } from "./log.js";
import { lengthenPause } from "./presses.js";
import { noteRating } from "./rating.js";
import { forgetRecent, noteRecent, recentId } from "./recent.js";
import { noteSending, reportToSite } from "./site.js";

const MOVED_ON = "The conversation had moved on, so that was not sent. It is below, if you still want it.";
const REFUSED_UNSEEN = [401, 413, 422, 429]; // the conversation never heard of such a request
export let view; // where the conversation stands, as the server last told it

// Fetch a conversation's view; null if it was erased, or its chosen item has left the catalog.
async function fetchConversation(id) {
  try {
    return id ? await call("GET", `conversations/${id}`) : null;
  } catch (error) {
    if ([400, 404].includes(error.status)) return null;
    throw error;
  }
}

// Draw the page anew, with the visitor's recent conversation or else a new one.
export async function open(notice) {
  view = undefined;
  try {
    const { greeting, unfinished } = await call("GET", "welcome");
    const resumed = (await fetchConversation(recentId("latest"))) ?? (await fetchConversation(unfinished.at(-1)));
    const opened = resumed ?? (await call("POST", "conversations"));
    const earlier = opened.chosen || recentId("chosen") === opened.id ? null : await fetchConversation(recentId("chosen"));
    clearLog();
    if (notice) addNote(notice);
    addNote(greeting);
    if (earlier?.chosen) {
      addCard(earlier.chosen);
      addNote("New search", "divider");
    }
    show(opened);
  } catch (error) {
    offerRetry();
    throw error;
  }
}

// Start another conversation. What was said before stays in the log.
export async function startAnother() {
  if (!view) return open();
  if (!view.reply.done && !view.turn) return;
  // One that is left open does no harm.
  if (!view.reply.done) await call("POST", `conversations/${view.id}/turns`, { moves: [{ act: "quit" }] }).catch(() => {});
  // An earlier try may have started one, and lost the reply.
  const unused = await fetchConversation((await call("GET", "welcome")).unfinished.at(-1));
  const started = unused?.turn === 0 ? unused : await call("POST", "conversations");
  addNote("New search", "divider");
  show(started);
}

// Send text or moves, and show the reply. After the close, a new wish starts another conversation.
export async function takeTurn(turn, pendingLine) {
  if (!view) await open();
  const route = view.reply.done ? "follow-ups" : "turns";
  let next;
  noteSending(view);
  try {
    next = await call("POST", `conversations/${view.id}/${route}`, { ...turn, after: view.turn, digest: view.digest });
  } catch (error) {
    if (REFUSED_UNSEEN.includes(error.status)) throw error;
    return catchUp(turn, pendingLine, error);
  }
  if (next.is_new_search) {
    await startAnother();
    return takeTurn(turn, pendingLine);
  }
  show(next, pendingLine);
  if (next.rating) noteRating(view, next.rating);
}

// After a failed turn, show what the server has: the turn may have been taken, or another tab's.
async function catchUp(turn, pendingLine, error) {
  const actual = await fetchConversation(view.id).catch(() => view);
  if (!actual) {
    await open();
    throw new Error("That conversation is gone, so this is another.");
  }
  if (actual.turn === view.turn) {
    if (actual.digest !== view.digest) await open(); // with the catalog's new version
    throw error;
  }
  const missed = actual.exchanges.slice(isErased(actual) ? 0 : view.turn + 1);
  const isTaken = !turn.text || isErased(actual) || missed.some(({ said }) => said === turn.text);
  pendingLine.remove();
  show({ ...actual, exchanges: missed });
  if (!isTaken) throw new Error(MOVED_ON);
}

// Rate the finished conversation.
export async function rate(rating) {
  await call("PUT", `conversations/${view.id}/rating`, { rating });
  noteRating(view, rating);
}

// Erase the visitor on the server and in this browser, and start afresh.
export async function forget() {
  await call("DELETE", "profile");
  forgetRecent();
  clearLog();
  await open("I have forgotten you.");
}

// A visitor who says to erase everything is taken back to the start of the same conversation.
const isErased = (next) => next.id === view?.id && next.turn < view.turn;

function show(next, pendingLine) {
  const pressed = document.activeElement.closest("main button");
  if (isErased(next)) {
    forgetRecent();
    clearLog();
  }
  if (next.chosen && !view?.chosen) lengthenPause();
  view = next;
  addExchanges(view.exchanges, pendingLine);
  hideStaleButtons(view.reply);
  showControls(view);
  scrollToReply();
  if (pressed && !pressed.checkVisibility()) restoreFocus(view);
  noteRecent(view);
  reportToSite(view);
}
