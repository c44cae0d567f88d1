// What the page remembers. A tab's own memory outlasts a reload, even where the browser blocks storage.

export const tab = {
  get: (key) => history.state?.[key],
  set: (key, value) => history.replaceState({ ...history.state, [key]: value }, ""),
};

export const browser = {
  get: (key) => unlessBlocked(() => localStorage.getItem(key)) ?? undefined,
  set: (key, value) => unlessBlocked(() => localStorage.setItem(key, value)),
};

export const recall = (key) => tab.get(key) ?? browser.get(key);

export function keep(key, value) {
  tab.set(key, value);
  browser.set(key, value);
}

export const randomKey = () => crypto.getRandomValues(new BigUint64Array(2)).join("-").padEnd(16, "-");

function unlessBlocked(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}
