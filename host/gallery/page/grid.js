// Lays the exhibits out in rows under their sections' headings. Only the rows near the screen are
// on the page, so its cost does not grow with the collection.
import { byId, clamp, element, figure, hasModifier } from "./elements.js";

const CARD_LEAST_WIDTH = 200;
const LEAST_COLUMNS = 2;
const CARD_HEIGHT = 204;
const GAP = 12;
const HEADING_HEIGHT = 40;
const MARGIN = 200; // how far past the screen rows are made

// The index of the last row that passes a test, which the rows pass up to some point.
function lastRowWhere(rows, passes) {
  let low = 0;
  for (let high = rows.length - 1; low < high; ) {
    const middle = Math.ceil((low + high) / 2);
    [low, high] = passes(rows[middle]) ? [middle, high] : [low, middle - 1];
  }
  return low;
}

// A row holds the exhibits from `start` up to `end`. A section's first has its `total`, and a
// heading above its `top`.
function layOutRows(exhibits, columns) {
  const rows = [];
  for (let first = 0, last = 0, top = 0; first < exhibits.length; first = last) {
    while (last < exhibits.length && exhibits[last].section === exhibits[first].section) {
      last++;
    }
    top += HEADING_HEIGHT;
    for (let start = first; start < last; start += columns, top += CARD_HEIGHT + GAP) {
      const total = start === first ? last - first : 0;
      rows.push({ start, end: Math.min(start + columns, last), top, total });
    }
  }
  return rows;
}

function placed(node, left, top, width, height) {
  for (const [property, value] of Object.entries({ left, top, width, height })) {
    node.style[property] = `${value}px`;
  }
  return node;
}

export class Grid {
  #scroller = byId("scroller");
  #canvas = byId("grid");
  #rows = [];
  #nodes = new Map(); // by place in reading order: a card's index, or a half less for its heading
  #width = 0;
  #columns = 1;
  #current = 0; // the one card that Tab reaches
  exhibits = [];

  constructor(cardOf) {
    this.cardOf = cardOf;
    this.#scroller.addEventListener("scroll", () => this.#draw());
    this.#canvas.addEventListener("keydown", (event) => this.#onKey(event));
    new ResizeObserver(() => this.#onResize()).observe(this.#scroller);
  }

  get bookmark() {
    return { current: this.#current, top: this.#scroller.scrollTop };
  }

  show(exhibits, { current, top } = { current: 0, top: 0 }) {
    this.exhibits = exhibits;
    this.#current = current;
    this.#layOut();
    this.#scroller.scrollTop = top;
    this.#draw();
  }

  focus(index) {
    if (this.exhibits.length === 0) {
      return;
    }
    this.#current = clamp(index, 0, this.exhibits.length - 1);
    const { top } = this.#rows[this.#rowOf(this.#current)];
    const { scrollTop, clientHeight } = this.#scroller;
    const least = top + CARD_HEIGHT + GAP - clientHeight;
    this.#scroller.scrollTop = clamp(scrollTop, least, top - HEADING_HEIGHT);
    this.#draw();
    this.#nodes.get(this.#current).firstChild.focus({ preventScroll: true });
  }

  #rowOf(index) {
    return lastRowWhere(this.#rows, (row) => row.start <= index);
  }

  #rowAt(y) {
    return lastRowWhere(this.#rows, (row) => row.top - HEADING_HEIGHT <= y);
  }

  #layOut() {
    this.#width = this.#canvas.clientWidth;
    const fitting = Math.floor((this.#width + GAP) / (CARD_LEAST_WIDTH + GAP));
    this.#columns = Math.max(LEAST_COLUMNS, fitting);
    this.#rows = layOutRows(this.exhibits, this.#columns);
    this.#nodes.clear();
    this.#canvas.replaceChildren();
    const last = this.#rows.at(-1);
    this.#canvas.style.height = `${last ? last.top + CARD_HEIGHT + GAP : 0}px`;
  }

  #onResize() {
    if (this.#canvas.clientWidth !== this.#width && this.#rows.length > 0) {
      const hadFocus = this.#canvas.contains(document.activeElement);
      const { start } = this.#rows[this.#rowAt(this.#scroller.scrollTop)];
      this.#layOut();
      this.#scroller.scrollTop = this.#rows[this.#rowOf(start)].top - HEADING_HEIGHT;
      if (hadFocus) {
        this.focus(this.#current);
      }
    }
    this.#draw();
  }

  #makeHeading(row) {
    const heading = element("h2", { className: "section" },
      element("span", {}, this.exhibits[row.start].section.heading),
      element("small", {}, figure(row.total)));
    return placed(heading, 0, row.top - HEADING_HEIGHT, this.#width, HEADING_HEIGHT);
  }

  #makeCard(row, index) {
    const pitch = Math.floor((this.#width + GAP) / this.#columns);
    const card = this.cardOf(this.exhibits[index]);
    card.addEventListener("focusin", () => this.#setCurrent(index));
    return placed(card, (index - row.start) * pitch, row.top, pitch - GAP, CARD_HEIGHT);
  }

  #setCurrent(index) {
    this.#current = index;
    for (const [place, node] of this.#nodes) {
      for (const button of node.querySelectorAll("a, button")) {
        button.tabIndex = place === index ? 0 : -1;
      }
    }
  }

  // The current card's row stays when it is scrolled away, so that the focus is not lost.
  #rowsWanted() {
    const { scrollTop, clientHeight } = this.#scroller;
    const first = this.#rowAt(scrollTop - MARGIN);
    const last = this.#rowAt(scrollTop + clientHeight + MARGIN);
    const current = this.#rows[this.#rowOf(this.#current)];
    const rows = new Set([current, ...this.#rows.slice(first, last + 1)]);
    return [...rows].sort((a, b) => a.top - b.top);
  }

  #draw() {
    if (this.#rows.length === 0) {
      byId("place").textContent = "";
      return;
    }
    const wanted = new Map();
    const want = (place, make) => wanted.set(place, this.#nodes.get(place) ?? make());
    for (const row of this.#rowsWanted()) {
      if (row.total > 0) {
        want(row.start - 0.5, () => this.#makeHeading(row));
      }
      for (let index = row.start; index < row.end; index++) {
        want(index, () => this.#makeCard(row, index));
      }
    }
    this.#replaceNodes(wanted);
    this.#setCurrent(this.#current);
    const { start } = this.#rows[this.#rowAt(this.#scroller.scrollTop)];
    byId("place").textContent = this.exhibits[start].section.heading;
  }

  // Keeps the nodes in reading order, without moving any: that would take its focus.
  #replaceNodes(wanted) {
    for (const [place, node] of this.#nodes) {
      if (!wanted.has(place)) {
        node.remove();
      }
    }
    let following = this.#canvas.firstChild;
    for (const node of wanted.values()) {
      if (node === following) {
        following = node.nextSibling;
      } else {
        this.#canvas.insertBefore(node, following);
      }
    }
    this.#nodes = wanted;
  }

  #indexRowsAway(distance) {
    const from = this.#rowOf(this.#current);
    const to = this.#rows[clamp(from + distance, 0, this.#rows.length - 1)];
    return Math.min(to.start + this.#current - this.#rows[from].start, to.end - 1);
  }

  #onKey(event) {
    const page = Math.max(1, Math.floor(this.#scroller.clientHeight / (CARD_HEIGHT + GAP)));
    const target = {
      ArrowLeft: this.#current - 1,
      ArrowRight: this.#current + 1,
      ArrowUp: this.#indexRowsAway(-1),
      ArrowDown: this.#indexRowsAway(1),
      PageUp: this.#indexRowsAway(-page),
      PageDown: this.#indexRowsAway(page),
      Home: 0,
      End: this.exhibits.length - 1,
    }[event.key];
    if (target !== undefined && !hasModifier(event)) {
      event.preventDefault();
      this.focus(target);
    }
  }
}
