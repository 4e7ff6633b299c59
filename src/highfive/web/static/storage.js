// What this browser remembers. Some browsers forbid storage, and then it lasts until a reload.

const fallback = new Map();

export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(`highfive:${key}`)) ?? fallback.get(key);
  } catch {
    return fallback.get(key);
  }
}

/** Remember a value, or forget it if it is undefined. */
export function remember(key, value) {
  fallback.set(key, value);
  try {
    if (value === undefined) localStorage.removeItem(`highfive:${key}`);
    else localStorage.setItem(`highfive:${key}`, JSON.stringify(value));
  } catch {
    // The fallback has it.
  }
}

/** Tokens are kept apart by campaign, because one address may serve several in turn. */
export const tokenKey = (role) => `${document.body.dataset.campaign}:${role}`;
