// What passes between the chat and a site that has it in a frame. embed.js is the other end.
import { keepElsewhere, recall, remember } from "./storage.js";

const TURNS_REMEMBERED = 50;
const siteOrigin = new URLSearchParams(location.search).get("site");
export const isEmbedded = parent !== window && siteOrigin !== null;

// The signed token that names the visitor, or else their own secret.
let token =
  isEmbedded &&
  askSite("ready").then((answer) => {
    keepElsewhere(answer.kept, (kept) => tell("keep", kept));
    return answer.token;
  });

function tell(type, detail) {
  parent.postMessage({ type, detail }, siteOrigin);
}

function askSite(type) {
  return new Promise((resolve) => {
    const listen = ({ source, origin, data }) => {
      if (source !== parent || origin !== siteOrigin || data?.type !== "token") return;
      removeEventListener("message", listen);
      resolve(data);
    };
    addEventListener("message", listen);
    tell(type);
  });
}

// Read the user's name from a token, unverified; null for an anonymous visitor's secret.
function userIn(given) {
  try {
    return JSON.parse(atob(given.split(".")[1].replaceAll("-", "+").replaceAll("_", "/"))).sub;
  } catch {
    return null;
  }
}

export async function isNamedBySite() {
  return isEmbedded && userIn(await token) !== null;
}

// Return the headers that identify the visitor. Browsers withhold cookies from a frame on another site.
export async function identity() {
  return isEmbedded ? { Authorization: `Bearer ${await token}` } : {};
}

// After a 401, ask the site for a new token. Return whether it is for the same user, and so was taken.
export async function renewIdentity() {
  if (!isEmbedded) return false;
  const renewed = (await askSite("expired")).token;
  const isSameUser = userIn(renewed) === userIn(await token);
  if (isSameUser) token = renewed;
  return isSameUser;
}

function choiceIn({ id, turn, reply, chosen, chosen_variants }) {
  return chosen && { conversation: id, turn, item: reply.item, variants: chosen_variants };
}

// Note a turn that this browser sends. Only those are reported, so no other device repeats a report.
export function noteSending(view) {
  if (isEmbedded) remember("sent", { id: view.id, turn: view.turn + 1, undone: choiceIn(view) });
}

// Tell the site of a choice or an undo exactly once, despite lost replies, reloads and other tabs.
export function reportToSite(view) {
  const [sent, told, key] = [recall("sent"), recall("told") ?? [], `${view.id} ${view.turn}`];
  if (!isEmbedded || sent?.id !== view.id || sent.turn !== view.turn || told.includes(key)) return;
  remember("told", [...told, key].slice(-TURNS_REMEMBERED));
  if (sent.undone) tell("undo", sent.undone);
  if (view.chosen) tell("choice", choiceIn(view));
}

export function askSiteToClose() {
  tell("close");
}
