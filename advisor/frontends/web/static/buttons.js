// Buttons only announce what they are for. chat.js has the table of what then happens.
import { element } from "./elements.js";

export function button(action, detail, className, ...children) {
  const made = element("button", className, ...children);
  made.dataset.action = action;
  made.addEventListener("click", () => {
    if (!made.ariaDisabled) made.dispatchEvent(new CustomEvent(action, { bubbles: true, detail }));
  });
  return made;
}

export const isChoice = ({ moves }) => moves[0].act === "accept_item";

// From one of the API's buttons. Among several items, its name says which it is about.
export function answerButton(answer, itemName) {
  const label = itemName ? `${answer.label}: ${itemName}` : answer.label;
  const made = button("answer", { label, moves: answer.moves }, isChoice(answer) ? "primary" : "", answer.label);
  if (itemName) made.ariaLabel = label;
  return made;
}
