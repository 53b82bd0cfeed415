// Makes the page show what its address says.
import { byId, counted, hasModifier } from "./elements.js";
import { games, keyOf, selectExhibits } from "./catalog.js";
import { go, listLinkOf, readRoute } from "./route.js";
import { Jukebox } from "./jukebox.js";
import { makeCard, makeGameCard } from "./cards.js";
import { Grid } from "./grid.js";
import { drawFilters, setUpFilters } from "./filters.js";
import { Viewer } from "./viewer.js";

const jukebox = new Jukebox();
const viewer = new Viewer(jukebox);
const grid = new Grid(cardOf);
const bookmarks = new Map(); // where the grid stood, for each list that has been left
let listLink = null;

function cardOf(exhibit) {
  if (exhibit.kind === "game") {
    return makeGameCard(exhibit);
  }
  const open = () => go({ view: keyOf(exhibit) });
  return makeCard(exhibit, { open, jukebox, namesGame: readRoute().game === null });
}

function showList(route) {
  bookmarks.set(listLink, grid.bookmark);
  listLink = listLinkOf(route);
  drawFilters(route);
  const exhibits = selectExhibits(route);
  grid.show(exhibits, bookmarks.get(listLink));
  byId("nothing").hidden = exhibits.length > 0;
  byId("tally").textContent = counted(exhibits.length, exhibits === games ? "game" : "item");
}

function render() {
  const route = readRoute();
  const isNewList = listLinkOf(route) !== listLink;
  if (isNewList) {
    showList(route);
  }
  const isViewed = (exhibit) => exhibit.file && keyOf(exhibit) === route.view;
  const index = route.view === null ? -1 : grid.exhibits.findIndex(isViewed);
  if (index >= 0) {
    viewer.open(grid.exhibits, index, route.frame);
  } else if (viewer.isOpen) {
    viewer.close();
    grid.focus(isNewList ? grid.bookmark.current : viewer.index);
  } else if (document.activeElement === document.body) {
    grid.focus(grid.bookmark.current);
  }
}

function onKey(event) {
  const isInSearch = event.target === byId("search");
  if (isInSearch && !event.isComposing && ["ArrowDown", "Enter"].includes(event.key)) {
    event.preventDefault();
    grid.focus(0);
  } else if (isInSearch || hasModifier(event)) {
    return;
  } else if (event.key === "/" && !viewer.isOpen) {
    event.preventDefault();
    byId("search").select();
    byId("search").focus();
  } else if (event.key === "s") {
    jukebox.stop();
  }
}

setUpFilters();
render();
addEventListener("hashchange", render);
document.addEventListener("keydown", onKey);
