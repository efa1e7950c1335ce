// Buttons. A press dispatches an event named for its action, and chat.js says what each action does.
import { element } from "./elements.js";

// Make a button that dispatches `action`, with `detail`, when it is pressed.
export function button(action, detail, className, ...children) {
  const made = element("button", className, ...children);
  made.dataset.action = action;
  made.addEventListener("click", () => {
    if (!made.ariaDisabled) made.dispatchEvent(new CustomEvent(action, { bubbles: true, detail }));
  });
  return made;
}

export const isChoice = ({ moves }) => moves[0].act === "accept_item";

// Draw one of the API's buttons. `itemName` tells a screen reader which of several items it is about.
export function answerButton(answer, itemName) {
  const label = itemName ? `${answer.label}: ${itemName}` : answer.label;
  const made = button("answer", { label, moves: answer.moves }, isChoice(answer) ? "primary" : "", answer.label);
  if (itemName) made.ariaLabel = label;
  return made;
}
