// Small things that outlast a reload. Where the browser refuses storage, they last for this page.
const forThisPage = new Map();
const keyOf = (name) => `advisor ${location.pathname} ${name}`;

export function recall(name) {
  try {
    return forThisPage.get(name) ?? JSON.parse(localStorage.getItem(keyOf(name)));
  } catch {
    return null;
  }
}

// Remembering null erases it.
export function remember(name, value) {
  try {
    if (value === null) localStorage.removeItem(keyOf(name));
    else localStorage.setItem(keyOf(name), JSON.stringify(value));
  } catch {
    forThisPage.set(name, value);
  }
}
