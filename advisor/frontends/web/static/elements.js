// Builders of DOM elements.

// Make an element. Strings become text nodes, never markup, so nothing from a catalog or a visitor can run.
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

export const byId = (id) => document.getElementById(id);

export const matchCountWords = (count) => `${count.toLocaleString("en")} ${count === 1 ? "match" : "matches"}`;

// Draw one of the symbols at the end of index.html.
export function icon(name) {
  const [made, use] = ["svg", "use"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  use.setAttribute("href", `#icon-${name}`);
  made.ariaHidden = "true";
  made.append(use);
  return made;
}

// Make a link, if its address is http, https or tel. The server checks that too.
export function link(url, ...children) {
  if (!/^(https?:\/\/|tel:)/i.test(url)) return element("span", "", ...children);
  return Object.assign(element("a", "", ...children), { href: url, target: "_blank", rel: "noopener noreferrer" });
}

// Make an image that removes itself if it fails to load; "" unless its address is http or https.
export function picture(url) {
  if (!/^https?:\/\//i.test(url ?? "")) return "";
  const made = Object.assign(element("img", "picture"), { alt: "", referrerPolicy: "no-referrer", src: url });
  made.addEventListener("error", () => made.remove());
  return made;
}
