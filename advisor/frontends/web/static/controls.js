// What the visitor can press now: answers, the decision on an offer, and their wishes.
import { answerButton, button, isChoice } from "./buttons.js";
import { byId, element, icon } from "./elements.js";
import { wasKeyPressed } from "./presses.js";
import { starsFor } from "./rating.js";

export function showControls(view) {
  const { done, match_count } = view.reply;
  // Taking or refusing an offer stays in sight, however long its cards are.
  const decisive = view.buttons.length && isChoice(view.buttons[0]) ? 2 : 0;
  const answers = view.buttons.map((one) => answerButton(one));
  if (decisive) numberTheOffer(answers[0], view.reply);
  byId("decision").replaceChildren(...(done ? ending(view) : answers.splice(0, decisive)));
  const valueCount = view.buttons.findLastIndex(({ moves }) => moves[0].act === "provide_constrain") + 1;
  answers.splice(valueCount, 0, ...allValues(view));
  const isPositionNeeded = view.exchanges.at(-1).needs_position;
  const nearMe = button("locate", null, isPositionNeeded ? "primary" : "", icon("map"), "Near me");
  if (view.offers_near_me) answers.splice(isPositionNeeded ? 0 : answers.length, 0, nearMe);
  byId("buttons").replaceChildren(...answers);
  byId("chips").replaceChildren(...(done ? [] : view.chips.map(chip)));
  byId("count").textContent = done ? "" : `${match_count.toLocaleString("en")} ${match_count === 1 ? "match" : "matches"}`;
  byId("add").hidden = !view.filters.length;
}

// Beside alternatives, the button says which card it takes, since another may be the one in sight.
function numberTheOffer(choice, { move, item }) {
  const { item_id, alternatives } = move.pending ?? move;
  const place = alternatives ? [item_id, ...alternatives].indexOf(item.id) : -1;
  if (place >= 0) choice.dataset.number = place + 1;
}

export function offerRetry() {
  byId("buttons").replaceChildren(button("open", null, "primary", "Try again"));
}

// After a reply has taken away the button that had the focus.
export function restoreFocus({ reply }) {
  const firstButton = byId("decision").querySelector("button") ?? byId("buttons").querySelector("button");
  const forPointer = matchMedia("(pointer: fine)").matches ? byId("text") : byId("log");
  // At the close it goes to no button, so that Enter pressed again can neither undo nor rate.
  const forKeyboard = reply.done ? byId("text") : firstButton;
  ((wasKeyPressed() && forKeyboard) || forPointer).focus({ preventScroll: !wasKeyPressed() });
}

// The chosen item comes last, where "I'll take it" was, so that another tap there does nothing.
function ending(view) {
  const parts = [...view.follow_ups.map((one) => answerButton(one)), button("restart", null, "primary", "Find another")];
  if (view.asks_rating) parts.unshift(starsFor(view));
  if (!view.chosen) return parts;
  const words = element("span", "", element("strong", "", view.chosen.name), element("span", "", view.chosen.address || view.chosen.price));
  return [...parts, element("p", "choice", icon("chosen"), element("span", "unseen", "Your choice: "), words)];
}

function allValues({ reply, filters }) {
  const { act } = reply.move.pending ?? reply.move;
  const isAsked = act === "attempt_constrain" || reply.act === "provide_values";
  if (!isAsked || !filters.some(({ attribute }) => attribute === reply.attribute)) return [];
  return [Object.assign(button("pick", reply.attribute, "", icon("filter"), "See all"), { ariaHasPopup: "dialog" })];
}

function chip({ label, moves, is_soft }) {
  const name = `Remove ${label}`;
  const made = button("answer", { label: name, moves }, is_soft ? "chip soft" : "chip", element("span", "", label), icon("close"));
  return Object.assign(made, { ariaLabel: name, title: `${label} (${is_soft ? "preferred" : "required"})` });
}
