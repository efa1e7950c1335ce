// What passes between the chat and a site that has it in a frame. embed.js is the other end.
import { recall, remember } from "./storage.js";

const ANSWER_MILLISECONDS = 10_000;
const siteOrigin = new URLSearchParams(location.search).get("site");
export const isEmbedded = parent !== window && siteOrigin !== null;
let token = isEmbedded ? askForToken("ready") : null;

function tell(type, detail) {
  parent.postMessage({ type, detail }, siteOrigin);
}

// The site's token for its visitor: "" if it names nobody, and null if it does not answer.
function askForToken(type) {
  return new Promise((resolve) => {
    const listen = ({ source, origin, data }) => {
      if (source !== parent || origin !== siteOrigin || data?.type !== "token") return;
      removeEventListener("message", listen);
      resolve(data.token);
    };
    addEventListener("message", listen);
    setTimeout(resolve, ANSWER_MILLISECONDS, null);
    tell(type);
  });
}

// Browsers keep cookies from a frame on another site, so there the visitor's secret is a header.
function ownSecret() {
  const random = btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(32))));
  const secret = recall("visitor") ?? random.replaceAll("+", "-").replaceAll("/", "_").slice(0, -1);
  remember("visitor", secret);
  return secret;
}

export async function isNamedBySite() {
  return Boolean(await token);
}

// The headers that say who the visitor is.
export async function identity() {
  return isEmbedded ? { Authorization: `Bearer ${(await token) || ownSecret()}` } : {};
}

// After a 401. Whether the site gave another token, with which the request can be sent again.
export async function renewIdentity() {
  const renewed = isEmbedded && (await askForToken("expired"));
  if (renewed) token = renewed;
  return Boolean(renewed);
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
    tell("undo", told);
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
