// Small things that outlast a reload. A frame that is denied storage has its site keep them.
let elsewhere = {};
let saveElsewhere = () => {};
const keyOf = (name) => `advisor ${location.pathname} ${name}`;

// Set the fallback for when localStorage is denied: the values so far, and a function that saves them.
export function keepElsewhere(kept, save) {
  [elsewhere, saveElsewhere] = [kept ?? {}, save];
}

// Return a stored value, or null.
export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(keyOf(name)));
  } catch {
    return elsewhere[name] ?? null;
  }
}

// Store a value under a name; null erases it.
export function remember(name, value) {
  try {
    if (value === null) localStorage.removeItem(keyOf(name));
    else localStorage.setItem(keyOf(name), JSON.stringify(value));
  } catch {
    elsewhere[name] = value;
    saveElsewhere(elsewhere);
  }
}
