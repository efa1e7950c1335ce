// What passes between the chat and a site that has it in a frame. embed.js is the other end.
import { recall, remember } from "./storage.js";

const siteOrigin = new URLSearchParams(location.search).get("site");
export const isEmbedded = parent !== window && siteOrigin !== null;
let token = isEmbedded ? askForToken("ready") : null;

function tell(type, detail) {
  parent.postMessage({ type, detail }, siteOrigin);
}

// The signed token that names the visitor, or else their own secret.
function askForToken(type) {
  return new Promise((resolve) => {
    const listen = ({ source, origin, data }) => {
      if (source !== parent || origin !== siteOrigin || data?.type !== "token") return;
      removeEventListener("message", listen);
      resolve(data.token);
    };
    addEventListener("message", listen);
    tell(type);
  });
}

export async function isNamedBySite() {
  return isEmbedded && (await token).includes(".");
}

// The headers that say who the visitor is. Browsers keep cookies from a frame on another site.
export async function identity() {
  return isEmbedded ? { Authorization: `Bearer ${await token}` } : {};
}

// After a 401. Whether the site was asked for another token, with which to try again.
export async function renewIdentity() {
  if (isEmbedded) await (token = askForToken("expired"));
  return isEmbedded;
}

// The site hears of each choice once, even if the reply was lost or the page is loaded again.
export function reportToSite({ id, turn, reply }) {
  if (!isEmbedded) return;
  const told = recall("choice");
  const close = reply.move.pending ?? reply.move;
  const isChosen = reply.done && close.item_id !== undefined;
  if (told?.conversation === id) {
    if (isChosen && told.turn === turn) return;
    remember("choice", null);
    if (turn > told.turn) tell("undo", told); // a lower turn follows an erasure
  }
  if (isChosen) {
    const choice = { conversation: id, turn, item: reply.item };
    remember("choice", choice);
    tell("choice", choice);
  }
}

export function askSiteToClose() {
  tell("close");
}
