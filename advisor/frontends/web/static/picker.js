// The dialog that lists every value of every column.
import { call } from "./api.js";
import { button } from "./buttons.js";
import { byId, element, matchCountWords } from "./elements.js";

const TYPING_MILLISECONDS = 150;
const dialog = byId("picker");
let conversation;
let initial = "";
let requests = 0;
let typing;

// Open the dialog for a view, at one attribute's values.
export async function openPicker({ id, filters }, attribute) {
  conversation = id;
  byId("attribute").replaceChildren(...filters.map((one) => new Option(one.label, one.attribute, false, one.attribute === attribute)));
  await listAll();
  dialog.showModal();
}

function listAll() {
  byId("filter").value = initial = "";
  return list();
}

async function list(offset = 0) {
  const request = ++requests;
  const query = new URLSearchParams({ attribute: byId("attribute").value, containing: byId("filter").value, initial, offset });
  try {
    const page = await call("GET", `conversations/${conversation}/values?${query}`);
    if (request === requests) draw(page, offset);
  } catch (error) {
    if (!dialog.open) throw error;
    byId("total").textContent = error.message;
  }
}

function draw({ values, total, initials }, offset) {
  const added = values.map(valueButton);
  if (offset) {
    byId("values").append(...added);
    added[0]?.focus();
  } else {
    byId("values").replaceChildren(...added);
    drawInitials(initials);
  }
  byId("further").hidden = offset + values.length >= total;
  byId("total").textContent = total ? `${offset + values.length} of ${total.toLocaleString("en")}` : "None has those letters.";
}

function drawInitials(initials) {
  const row = byId("initials");
  // Buttons that stay the same keep the focus.
  if (row.textContent !== initials.join("")) row.replaceChildren(...initials.map((letter) => button("initial", letter, "", letter)));
  for (const one of row.children) one.ariaPressed = String(one.textContent === initial);
}

function valueButton({ label, moves, match_count }) {
  const count = element("span", "note", matchCountWords(match_count));
  return button("answer", { label, moves }, match_count ? "" : "unmatched", element("span", "", label), " ", count);
}

dialog.addEventListener("answer", () => dialog.close()); // and chat.js sends it
dialog.addEventListener("initial", ({ detail }) => {
  initial = detail === initial ? "" : detail;
  byId("filter").value = "";
  list();
});
byId("filter").addEventListener("input", () => {
  initial = "";
  clearTimeout(typing);
  typing = setTimeout(list, TYPING_MILLISECONDS);
});
byId("attribute").addEventListener("change", listAll);
byId("further").addEventListener("click", () => list(byId("values").children.length));
