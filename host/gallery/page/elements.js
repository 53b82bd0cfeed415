// Small pieces of the page. Strings only ever become text nodes, never markup.

export const byId = (id) => document.getElementById(id);
export const clamp = (value, least, most) => Math.max(least, Math.min(value, most));
export const hasModifier = (event) => event.ctrlKey || event.metaKey || event.altKey;

// By hand, since the first use of a locale would be a good part of the time to open the page.
export const figure = (number) => String(number).replace(/\B(?=(\d{3})+$)/g, ",");
export const counted = (count, noun) => `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;

export function duration(milliseconds) {
  if (milliseconds < 10000) {
    return `${Math.max(milliseconds / 1000, 0.01).toFixed(2)} s`;
  }
  const seconds = Math.round(milliseconds / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const span = (className, ...children) => element("span", { className }, ...children);
