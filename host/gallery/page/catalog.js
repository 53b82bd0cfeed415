// Turns the page's data into games and their exhibits. An exhibit is an artifact, a folder of
// frames, or a file that is damaged or unknown. A game's lines are parsed when it is first needed.
import { byId } from "./elements.js";

// In the order that they are shown. `tallies` are the keys of a game's counts that add up to it:
// the letters are those of roles.h.
export const SECTIONS = [
  { heading: "Games", kind: "game", tallies: [] },
  { heading: "Maps", kind: "map", tallies: ["m"] },
  { heading: "Screens", kind: "picture", tallies: ["s"] },
  { heading: "Damaged files", kind: "damaged", tallies: ["damaged"] },
  { heading: "Animations", kind: "animation", tallies: ["f", "animations"] },
  { heading: "Songs", kind: "song", tallies: ["o", "u"] },
  { heading: "Pictures", kind: "picture", tallies: ["p"] },
  { heading: "Sounds", kind: "sound", tallies: ["w"] },
  { heading: "Texts", kind: "text", tallies: ["t"] },
  { heading: "Palettes", kind: "palette", tallies: ["l"] },
  { heading: "Facts", kind: "facts", tallies: ["j"] },
  { heading: "Other data", kind: "data", tallies: ["d"] },
  { heading: "Unknown files", kind: "unknown", tallies: ["unknown"] },
];
const SECTION_OF = new Map(SECTIONS.flatMap((each) => each.tallies.map((key) => [key, each])));
const FRAME = "f";
export const SQUARE = [1, 1];

const folderOf = (path) => path.slice(0, Math.max(path.lastIndexOf("/"), 0));
export const nameOf = (path) => path.slice(path.lastIndexOf("/") + 1);

// The keys come from files, and "constructor" is a fair name for one.
export const lookUp = (table, key) => (table && Object.hasOwn(table, key) ? table[key] : undefined);

export const pathOf = ({ file, name }) => (name ? `${file.path}/${name}` : file.path);
export const placeOf = (file, artifact) => `${file.output}/${artifact}`;

// Names an exhibit in the address. A member's own path is also that of the artifact with its bytes.
export const keyOf = (exhibit) => (exhibit.name ? pathOf(exhibit) : `${exhibit.file.path}/`);

export const addressOf = (place) => place.split("/").map(encodeURIComponent).join("/");
export const aspectOf = ({ file, name }) => lookUp(file.aspects, name) ?? SQUARE;
export const lengthOf = ({ file, name }) => lookUp(file.lengths, name);
export const textOf = ({ file, name }) => lookUp(file.texts, name);

// How an exhibit is presented, which its kind alone does not say: not every map has a picture.
export function mediumOf({ kind, name }) {
  if (["game", "animation", "text", "facts"].includes(kind)) {
    return kind === "facts" ? "text" : kind;
  }
  if (kind !== "data" && /\.(png|wav|ogg)$/.test(name)) {
    return name.endsWith(".png") ? "picture" : "audio";
  }
  return "note";
}

// Puts 2 before 10, and a folder just before its own folders. A collator is many times slower.
function sortKey(path) {
  return path.toLowerCase().replaceAll("/", "\0").replace(/\d+/g, (n) => n.padStart(10, "0"));
}

function sortedByPath(list) {
  return list
    .map((value) => ({ value, key: sortKey(value.path) }))
    .sort((a, b) => (a.key < b.key ? -1 : Number(a.key > b.key)))
    .map(({ value }) => value);
}

function addExhibits(exhibits, game, file) {
  const add = (role, name, frames) => {
    const section = SECTION_OF.get(role);
    exhibits.push({ section, kind: section.kind, game, file, name, frames });
  };
  if (file.error || file.status === "unknown") {
    add(file.error ? "damaged" : "unknown", "");
  }
  const animations = file.animations && new Map();
  file.artifacts?.forEach((artifact, index) => {
    if (file.roles[index] !== FRAME) {
      add(file.roles[index], artifact);
      return;
    }
    const folder = folderOf(artifact);
    if (!animations.has(folder)) {
      animations.set(folder, []);
      add(FRAME, folder, animations.get(folder));
    }
    animations.get(folder).push(artifact);
  });
}

class Game {
  #exhibits = null;
  section = SECTIONS[0];
  kind = "game";

  constructor(path, { number, counts, cover }) {
    Object.assign(this, { path, number, counts, cover, name: nameOf(path) || "Loose files" });
  }

  countOf(kind) {
    return SECTIONS.filter((section) => section.kind === kind)
      .flatMap((section) => section.tallies)
      .reduce((sum, key) => sum + (key === FRAME ? 0 : this.counts[key] ?? 0), 0);
  }

  // Puts back what survey.c has dropped.
  #fileOf(line) {
    const file = JSON.parse(line);
    const whole = (path) => (path.startsWith("/") ? this.path + path : path);
    file.output = whole(file.output ?? file.path);
    file.path = whole(file.path);
    file.status ??= "ok";
    return file;
  }

  get exhibits() {
    if (!this.#exhibits) {
      const lines = [...document.querySelectorAll(`script[data-game="${this.number}"]`)]
        .flatMap((script) => script.text.split("\n").filter(Boolean));
      this.#exhibits = [];
      for (const file of sortedByPath(lines.map((line) => this.#fileOf(line)))) {
        addExhibits(this.#exhibits, this, file);
      }
    }
    return this.#exhibits;
  }
}

const summary = JSON.parse(byId("summary").text);
export const formatCounts = summary.formats;

// Those that have no picture come last.
export const games =
  sortedByPath(Object.entries(summary.games).map(([path, facts]) => new Game(path, facts)))
    .sort((a, b) => Number(!a.cover) - Number(!b.cover));

export const gamesOf = ({ game }) => games.filter(({ path }) => game === null || path === game);

// Some systems store an accent apart from its letter.
const fold = (text) => text.normalize().toLowerCase();

function searchTextOf(exhibit) {
  const { format, status, error, title } = exhibit.file;
  const damage = error && `damaged ${error.kind} ${error.message}`;
  return fold([pathOf(exhibit), format, status, title, damage].join("\n"));
}

// What a route asks for, by section. In a search, damage follows at once on the games so named.
export function selectExhibits(route) {
  const { search, kind, format, file } = route;
  const words = fold(search ?? "").split(/\s+/).filter(Boolean);
  const isFiltered = Boolean(kind || format || file);
  if (route.game === null && !isFiltered && words.length === 0) {
    return games;
  }
  const leading = words.length > 0 ? [SECTIONS[0], SECTION_OF.get("damaged")] : [];
  const found = new Map([...leading, ...SECTIONS].map((section) => [section, []]));
  const isWanted = (exhibit) =>
    (!kind || exhibit.kind === kind) &&
    (!format || exhibit.file.format === format) &&
    (!file || exhibit.file.path === file) &&
    words.every((word) => (exhibit.text ??= searchTextOf(exhibit)).includes(word));
  for (const game of gamesOf(route).filter((each) => !kind || each.countOf(kind) > 0)) {
    const isNamed = route.game === null && words.every((word) => fold(game.name).includes(word));
    for (const each of [...(isNamed && !isFiltered ? [game] : []), ...game.exhibits]) {
      if (each === game || isWanted(each)) {
        found.get(each.section).push(each);
      }
    }
  }
  return [...found.values()].flat();
}
