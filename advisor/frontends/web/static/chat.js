// The page's entry: what each button and key does.
import { open, rate, startAnother, takeTurn, view } from "./conversation.js";
import { byId } from "./elements.js";
import { addPendingLine, showWaiting } from "./log.js";
import { openPicker } from "./picker.js";
import { nearMeMoves } from "./position.js";
import { openProfile } from "./profile.js";
import { enqueue, showProblem } from "./queue.js";
import { askSiteToClose, isEmbedded } from "./site.js";

const input = byId("text");

function send(turn, words) {
  const line = addPendingLine(words);
  enqueue(async () => {
    try {
      await takeTurn(turn, line);
    } catch (error) {
      line.remove();
      if (turn.text) input.value = [input.value, turn.text].filter(Boolean).join(" ");
      throw error;
    }
  });
}

// Send the browser's position as a wish. This waits outside the queue, since the visitor may never answer the browser's question.
let locating = null;
async function locate() {
  if (locating) return;
  showWaiting("Asking your browser where you are…");
  try {
    send({ moves: await (locating = nearMeMoves()) }, "Near me");
  } catch (error) {
    showWaiting("");
    showProblem(error.message);
  }
  locating = null;
}

const ACTIONS = {
  answer: ({ label, moves }) => send({ moves }, label),
  locate,
  open: () => enqueue(() => open()),
  pick: (attribute) => enqueue(() => openPicker(view, attribute)),
  rate: (rating) => enqueue(() => rate(rating)),
  restart: () => enqueue(startAnother),
};
for (const [name, act] of Object.entries(ACTIONS)) document.body.addEventListener(name, ({ detail }) => act(detail));

byId("new").addEventListener("click", ACTIONS.restart);
byId("add").addEventListener("click", () => ACTIONS.pick(view?.reply.attribute));
byId("about").addEventListener("click", () => enqueue(openProfile));
byId("form").addEventListener("submit", (submission) => {
  submission.preventDefault();
  const text = input.value.trim();
  input.value = "";
  if (text) send({ text }, text);
});

if (isEmbedded) {
  byId("close").hidden = false;
  byId("close").addEventListener("click", askSiteToClose);
  addEventListener("keydown", ({ key, isComposing }) => {
    if (key === "Escape" && !isComposing && !document.querySelector("dialog[open]")) askSiteToClose();
  });
} else if (matchMedia("(pointer: fine)").matches) {
  input.focus(); // on a phone it would raise the keyboard
}
ACTIONS.open();
