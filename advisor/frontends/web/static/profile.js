// The dialog that shows what was learned about the visitor, and asks before erasing it.
import { call } from "./api.js";
import { forget } from "./conversation.js";
import { byId, element } from "./elements.js";
import { pausePresses } from "./presses.js";
import { enqueue } from "./queue.js";
import { isEmbedded, isNamedBySite } from "./site.js";

async function knownBy() {
  if (await isNamedBySite()) return "The site that you are on told me who you are.";
  return `I know you only by ${isEmbedded ? "a random number kept" : "a cookie"} in this browser.`;
}

export async function openProfile() {
  const { sentences } = await call("GET", "profile");
  byId("known").replaceChildren(...sentences.map((sentence) => element("li", "", sentence)));
  byId("known-by").textContent = await knownBy();
  byId("profile").showModal();
}

byId("forget").addEventListener("click", () => {
  byId("profile").close();
  byId("erasing").showModal();
  pausePresses();
});
byId("erase").addEventListener("click", () => enqueue(forget));
