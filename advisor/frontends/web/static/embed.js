// Adds the chat to another site's page: a button, and a frame that loads when it is first pressed.
// site.js is the other end. This is no module, so that a plain script tag can load it.
(() => {
  const TOKEN_MILLISECONDS = 10_000;
  const script = document.currentScript;
  const home = new URL(".", script.src);
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const label = script.dataset.label ?? "Help me choose";
  const random = btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(32))));
  const newSecret = random.replaceAll("+", "-").replaceAll("/", "_").replace("=", "");
  const holder = make("advisor-chat");
  const styles = make("link", { rel: "stylesheet", href: new URL("embed.css", home), crossOrigin: "anonymous" });
  const launcher = make("button", { type: "button", textContent: label, hidden: true, part: "button" });
  const frame = make("iframe", { title: label, allow: "geolocation", hidden: true, part: "frame" });

  function setOpen(isOpen) {
    if (isOpen) frame.src ||= new URL(`?${new URLSearchParams({ site: location.origin })}`, home);
    frame.hidden = !isOpen;
    launcher.hidden = isOpen;
    (isOpen ? frame : launcher).focus();
  }

  // Get the site's token that names the visitor; empty for a guest.
  async function signedToken() {
    const { token, tokenUrl } = script.dataset;
    if (!tokenUrl) return token;
    const response = await fetch(tokenUrl, { cache: "no-store", signal: AbortSignal.timeout(TOKEN_MILLISECONDS) });
    const text = (await response.text()).trim();
    if (response.ok && /^[\w.-]*$/.test(text)) return text;
    throw new Error(`${tokenUrl} answered ${response.status} with no token for the advisor.`);
  }

  // Read a stored value, after replacing it if one is given. Browsers may deny the frame its own storage.
  function keep(name, value) {
    const key = `advisor ${home} ${name}`;
    try {
      if (value) localStorage.setItem(key, JSON.stringify(value));
      return JSON.parse(localStorage.getItem(key));
    } catch {
      return value;
    }
  }

  addEventListener("message", async ({ source, origin, data }) => {
    if (source !== frame.contentWindow || origin !== home.origin) return;
    if (data.type === "close") {
      setOpen(false);
    } else if (data.type === "ready" || data.type === "expired") {
      const token = (await signedToken().catch(console.warn)) || keep("visitor") || keep("visitor", newSecret);
      source.postMessage({ type: "token", token, kept: keep("state") }, origin);
    } else if (data.type === "keep") {
      keep("state", data.detail);
    } else {
      holder.dispatchEvent(new CustomEvent(`advisor:${data.type}`, { detail: data.detail, bubbles: true }));
    }
  });

  // Only an allowed origin can load the styles, so no page gets a button that leads nowhere.
  styles.addEventListener("load", () => (launcher.hidden = false));
  styles.addEventListener("error", () =>
    console.error(`The advisor at ${home} refused this page. Start it with --allow-origin ${location.origin}`),
  );
  launcher.addEventListener("click", () => setOpen(true));
  holder.attachShadow({ mode: "open" }).append(styles, launcher, frame);
  if (document.body) document.body.append(holder);
  else addEventListener("DOMContentLoaded", () => document.body.append(holder));
})();
