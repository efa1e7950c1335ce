// The log of what was said. Lines that await a reply stay at its end.
import { cardsOf } from "./cards.js";
import { tableOf } from "./comparison.js";
import { byId, element } from "./elements.js";

const NEEDS_POSITION = "To measure from where you are, press “Near me”.";
const MARGIN = 8; // pixels
const log = byId("log");
const lines = byId("lines");

function bubble(kind, speaker, text) {
  return element("p", `bubble ${kind}`, element("span", "unseen", speaker), element("span", "", text));
}

function add(...entries) {
  const firstPending = lines.querySelector(".pending");
  if (firstPending) firstPending.before(...entries);
  else lines.append(...entries);
}

// Empty the log, apart from lines that await a reply.
export function clearLog() {
  lines.replaceChildren(...lines.querySelectorAll(".pending"));
}

export function addNote(text, className = "") {
  add(element("p", `note ${className}`, text));
}

export function addCard(card) {
  add(cardsOf([card]));
}

// Show the visitor's line before the server has it. Pass the result to `addExchanges`, or remove it.
export function addPendingLine(text) {
  const line = bubble("visitor pending", "You: ", text);
  lines.append(line);
  return line;
}

// Add turns to the log. The first answers `pendingLine`, if there is one.
export function addExchanges(exchanges, pendingLine) {
  if (pendingLine) {
    pendingLine.classList.remove("pending");
    const [words, { said }] = [pendingLine.lastChild, exchanges[0]];
    if (said && words.textContent !== said) words.textContent = said; // any change is read out again
  }
  let reply;
  for (const { said, text, cards, comparison, needs_position } of exchanges) {
    if (said && !pendingLine) add(bubble("visitor", "You: ", said));
    reply = element("div", "reply", bubble("advisor", "Advisor: ", text));
    if (needs_position) reply.append(bubble("advisor", "Advisor: ", NEEDS_POSITION));
    if (cards.length) reply.append(cardsOf(cards));
    if (comparison) reply.append(tableOf(comparison));
    add(reply);
  }
}

// Hide the buttons of earlier replies, apart from those of a list or alternatives that are still open.
export function hideStaleButtons({ move }) {
  const { act, item_ids, alternatives } = move.pending ?? move;
  const open = item_ids ?? alternatives ?? [];
  const [list, reply] = [[...lines.querySelectorAll(".cards:has(.listed, .alternative)")].at(-1), latestReply()];
  for (const choices of lines.querySelectorAll(".choices, tfoot")) {
    const isOpen = reply.contains(choices) || (list?.contains(choices) && open.includes(choices.dataset.item));
    choices.hidden = act === "close" || !isOpen;
  }
}

const latestReply = () => [...lines.querySelectorAll(".reply")].at(-1);

// Scroll to the start of the reply, unless that would leave the name and price of its first card unseen.
export function scrollToReply() {
  const reply = latestReply();
  const summary = reply.querySelector(".summary");
  const summaryEnd = summary ? summary.offsetTop + summary.offsetHeight : 0;
  log.scrollTop = Math.max(reply.offsetTop - MARGIN, summaryEnd + MARGIN - log.clientHeight);
}

// Say what the page is waiting for; "" clears that.
export function showWaiting(words) {
  byId("waiting").textContent = words;
  if (words && lines.querySelector(".pending")) log.scrollTop = log.scrollHeight;
}
