// Items as cards.
import { answerButton } from "./buttons.js";
import { element, icon, link, picture } from "./elements.js";

const DESCRIPTION_LENGTHS = { offer: 160, chosen: 160, alternative: 70, listed: 70, described: Infinity }; // characters

// Draw a reply's cards, in two sections if it contrasts two selections.
export function cardsOf(cards) {
  if (!cards[0].selection) return element("div", "cards", ...cards.map(card));
  const selections = ["One selection", "The other"].map((title, at) => {
    const own = cards.filter((one) => one.selection === at + 1);
    if (!own.length) return "";
    return Object.assign(element("section", "selection", element("h2", "", title), ...own.map(card)), { ariaLabel: title });
  });
  return element("div", "cards selections", ...selections);
}

function card(item) {
  const isWhole = item.role === "described";
  const body = element(
    "div",
    "body",
    factsOf(isWhole ? [...item.highlights, ...item.details] : item.highlights),
    isWhole || item.buttons.length ? "" : furtherFacts(item.details), // the others have a button for that
    description(item.description, DESCRIPTION_LENGTHS[item.role]),
    links(item.links),
  );
  const made = element("article", `card ${item.role}`, picture(item.image), summary(item), body);
  if (item.buttons.length) {
    const choices = element("div", "choices", ...item.buttons.map((one) => answerButton(one, item.name)));
    choices.dataset.item = item.id;
    made.append(choices);
  }
  return made;
}

function summary({ name, number, role, price, distance, address }) {
  const line = (className, words) => (words ? element("p", className, words) : "");
  const mark = role === "chosen" ? element("span", "number", icon("chosen")) : number && element("span", "number", String(number));
  const title = element("div", "title", mark ?? "", element("h2", "", name));
  return element("div", "summary", title, line("price", price), line("distance", distance), line("address", address));
}

function factsOf(pairs) {
  if (!pairs.length) return "";
  return element("dl", "", ...pairs.flatMap(([label, words]) => [element("dt", "", label), element("dd", "", words)]));
}

function furtherFacts(pairs) {
  return pairs.length ? element("details", "", element("summary", "", "More facts"), factsOf(pairs)) : "";
}

function description(text, length) {
  if (!text) return "";
  if (text.length <= length) return element("p", "description", text);
  const start = [...text].slice(0, length).join("").replace(/[.,;:]?\s+\S{0,20}$/, "");
  const words = element("span", "", `${start}…`);
  const toggle = Object.assign(element("button", "inline", "Read more"), { ariaExpanded: "false" });
  toggle.addEventListener("click", () => {
    const isOpen = toggle.ariaExpanded === "false";
    words.textContent = isOpen ? text : `${start}…`;
    Object.assign(toggle, { ariaExpanded: String(isOpen), textContent: isOpen ? "Read less" : "Read more" });
  });
  return element("p", "description", words, " ", toggle);
}

function links(all) {
  return all.length ? element("p", "links", ...all.map(({ kind, label, url }) => link(url, icon(kind), label))) : "";
}
