// A guard against double presses: a second tap, click or Enter must not land on a button that a reply
// has just put in the first one's place.
import { element } from "./elements.js";

const PAUSE_MILLISECONDS = 600; // counted from the reply, since that may come between the two
const PAUSE_AFTER_A_CHOICE_MILLISECONDS = 2000;
const cover = element("div", "cover"); // lies over the spot that was pressed, and does nothing
let pause = PAUSE_MILLISECONDS;
let timer;
let isPaused = false;
let spot = null; // of the latest tap or click; null after a key

function setDisabled(isDisabled) {
  // Unlike `disabled`, this leaves the focus where it is.
  for (const button of document.querySelectorAll("main [data-action]")) button.ariaDisabled = isDisabled ? "true" : null;
}

// Disable the conversation's buttons until `releasePresses`.
export function holdPresses() {
  setDisabled(true);
  clearTimeout(timer);
  pause = PAUSE_MILLISECONDS;
  placeCover();
}

// Enable the buttons again, after a short pause.
export function releasePresses() {
  setDisabled(false);
  pausePresses();
}

// Make the next pause longer, as after a choice.
export function lengthenPause() {
  pause = PAUSE_AFTER_A_CHOICE_MILLISECONDS;
}

// Ignore a repeat of the latest press for a moment.
export function pausePresses() {
  isPaused = true;
  placeCover();
  clearTimeout(timer);
  timer = setTimeout(endPause, pause);
}

function placeCover() {
  if (!spot?.needsCover) return cover.remove();
  Object.assign(cover.style, { left: `${spot.x}px`, top: `${spot.y}px` });
  (document.querySelector("dialog[open]") ?? document.body).append(cover);
}

function endPause() {
  isPaused = false;
  cover.remove();
}

export const wasKeyPressed = () => spot === null;

function onKey(press) {
  spot = null;
  if (press.key === "Tab") endPause(); // whoever moves on to a button has seen it
  const isOnButton = ["Enter", " "].includes(press.key) && press.target.closest("button");
  if (isOnButton && (isPaused || press.repeat)) press.preventDefault();
}

function onPointer({ clientX, clientY, target }) {
  // Send stays where it is, and may be wanted again at once.
  if (target !== cover) spot = { x: clientX, y: clientY, needsCover: Boolean(target.closest("button:not(#send)")) };
}

addEventListener("keydown", onKey, true);
addEventListener("keyup", (press) => press.key === " " && onKey(press), true); // which is when a space clicks
addEventListener("pointerdown", onPointer, true);
cover.addEventListener("mousedown", (press) => press.preventDefault()); // keeps the focus
cover.addEventListener("click", () => {}); // or a phone would move the tap to the nearest button
