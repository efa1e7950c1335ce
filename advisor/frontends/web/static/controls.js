// What the visitor can press now: answers, the decision on an offer, and their wishes.
import { answerButton, button, isChoice } from "./buttons.js";
import { byId, element, icon, matchCountWords } from "./elements.js";
import { wasKeyPressed } from "./presses.js";
import { starsFor } from "./rating.js";

// Draw the buttons, the chips and the count of matches for a view.
export function showControls(view) {
  const { done, match_count } = view.reply;
  const answers = view.buttons.map((one) => answerButton(one));
  const isOffer = view.buttons.length > 0 && isChoice(view.buttons[0]);
  if (isOffer) numberTheOffer(answers[0], view.reply);
  // The two buttons that take or refuse an offer stay in sight, however long its cards are.
  const decision = isOffer && !done ? answers.splice(0, 2) : [];
  byId("decision").replaceChildren(...(done ? closingControls(view) : decision));
  showAnswers(answers, view);
  byId("chips").replaceChildren(...(done ? [] : view.chips.map(chip)));
  byId("count").textContent = done ? "" : matchCountWords(match_count);
  byId("add").hidden = !view.filters.length;
}

// "See all" goes after the likely values. "Near me" goes last, or first if the visitor's words need it.
function showAnswers(answers, view) {
  const valueCount = view.buttons.findLastIndex(({ moves }) => moves[0].act === "provide_constrain") + 1;
  answers.splice(valueCount, 0, ...seeAllButton(view));
  const isPositionNeeded = view.exchanges.at(-1).needs_position;
  const nearMe = button("locate", null, isPositionNeeded ? "primary" : "", icon("map"), "Near me");
  if (view.offers_near_me) answers.splice(isPositionNeeded ? 0 : answers.length, 0, nearMe);
  byId("buttons").replaceChildren(...answers);
}

// Put the card's number on the button that takes it, since an alternative may be the card in sight.
function numberTheOffer(choice, { move, item }) {
  const { item_id, alternatives } = move.pending ?? move;
  const place = alternatives ? [item_id, ...alternatives].indexOf(item.id) : -1;
  if (place >= 0) choice.dataset.number = place + 1;
}

// Replace the answers with "Try again", after the page failed to open.
export function offerRetry() {
  byId("buttons").replaceChildren(button("open", null, "primary", "Try again"));
}

// Move the focus somewhere useful, after a reply has removed the button that had it.
export function restoreFocus({ reply }) {
  const firstButton = byId("decision").querySelector("button") ?? byId("buttons").querySelector("button");
  const forPointer = matchMedia("(pointer: fine)").matches ? byId("text") : byId("log");
  // At the close it goes to no button, so that Enter pressed again can neither undo nor rate.
  const forKeyboard = reply.done ? byId("text") : firstButton;
  ((wasKeyPressed() && forKeyboard) || forPointer).focus({ preventScroll: !wasKeyPressed() });
}

// The controls after the close. The chosen item comes last, where "I'll take it" was, so that another tap there does nothing.
function closingControls(view) {
  const parts = [...view.follow_ups.map((one) => answerButton(one)), button("restart", null, "primary", "Find another")];
  if (view.asks_rating) parts.unshift(starsFor(view));
  if (!view.chosen) return parts;
  const words = element("span", "", element("strong", "", view.chosen.name), element("span", "", view.chosen.address || view.chosen.price));
  return [...parts, element("p", "choice", icon("chosen"), element("span", "unseen", "Your choice: "), words)];
}

// As a list, which is empty unless an attribute with listable values is being asked about.
function seeAllButton({ reply, filters }) {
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
