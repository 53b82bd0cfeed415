// What is on show is kept in the address, so that a reload, Back and a sent link all restore it.

const LIST_KEYS = ["game", "kind", "format", "file", "search"];
const ROUTE_KEYS = [...LIST_KEYS, "view", "frame"];

// What is absent is null. A game's path may be empty.
export function readRoute() {
  const given = new URLSearchParams(location.hash.slice(1));
  return Object.fromEntries(ROUTE_KEYS.map((key) => [key, given.get(key)]));
}

export function linkTo(route, keys = ROUTE_KEYS) {
  const pairs = keys.map((key) => [key, route[key] ?? null]).filter(([, value]) => value !== null);
  return `#${new URLSearchParams(pairs)}`.replaceAll("%2F", "/");
}

export const listLinkOf = (route) => linkTo(route, LIST_KEYS);

// A small step, such as a typed letter, replaces the entry in the history.
export function go(changes, { isSmall = false } = {}) {
  history[isSmall ? "replaceState" : "pushState"](null, "", linkTo({ ...readRoute(), ...changes }));
  dispatchEvent(new Event("hashchange"));
}
