// The log of what was said. Lines that await a reply stay at its end.
import { cardsOf } from "./cards.js";
import { tableOf } from "./comparison.js";
import { byId, element } from "./elements.js";

const NEEDS_POSITION = "I don't know where you are. Press “Near me” below, and I will measure from there.";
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

export function clearLog() {
  lines.replaceChildren(...lines.querySelectorAll(".pending"));
}

export function addNote(text, className = "") {
  add(element("p", `note ${className}`, text));
}

export function addCard(card) {
  add(cardsOf([card]));
}

// The visitor's line, before the server has it. `addExchanges` keeps it; otherwise remove it.
export function addPendingLine(text) {
  const line = bubble("visitor pending", "You: ", text);
  lines.append(line);
  return line;
}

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

// A list, or an offer's alternatives, keep their buttons while questions about them are answered.
export function hideStaleButtons({ move }) {
  const { item_ids, alternatives } = move.pending ?? move;
  const open = item_ids ?? alternatives ?? [];
  const latest = [...lines.querySelectorAll(".cards:has(.choices)")].at(-1);
  for (const choices of lines.querySelectorAll(".choices")) {
    choices.hidden = !latest.contains(choices) || !open.includes(choices.dataset.item);
  }
  const isOver = (move.pending ?? move).act === "close";
  for (const foot of lines.querySelectorAll("tfoot")) foot.hidden = isOver || !latestReply().contains(foot);
}

const latestReply = () => [...lines.querySelectorAll(".reply")].at(-1);

// Showing the reply from its start matters more than showing the last of its cards.
export function scrollToReply() {
  log.scrollTop = latestReply().offsetTop - 8;
}

export function showWaiting(words) {
  byId("waiting").textContent = words;
  if (words && lines.querySelector(".pending")) log.scrollTop = log.scrollHeight;
}
