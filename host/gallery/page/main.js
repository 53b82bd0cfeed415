// Reads the manifest, and joins the filters to the grid and the grid to the viewer.

const files = byId("manifest").textContent.split("\n").filter(Boolean).map((l) => JSON.parse(l));
const catalog = makeCatalog(files);
const jukebox = new Jukebox();
const viewer = new Viewer((index) => grid.focus(index));
const grid = new Grid((index) => makeCard(grid.exhibits[index], () => view(index), jukebox));

function view(index) {
  jukebox.stop();
  viewer.open(grid.exhibits, index);
}

function countBy(list, keyOf) {
  const counts = new Map();
  for (const key of list.map(keyOf)) {
    counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  return counts;
}

function addFormatChoices() {
  const counts = countBy([...new Set(catalog.map(({ file }) => file))], (file) => file.format);
  for (const value of [...counts.keys()].filter(Boolean).sort()) {
    byId("format").append(element("option", { value }, `${value} (${figure(counts.get(value))})`));
  }
}

// Most files of a disc are unknown. They start out hidden, unless there is nothing else.
function addStatusChoices() {
  const counts = countBy(files, (file) => file.status);
  const hasOnlyUnknown = catalog.every(({ file }) => file.status === "unknown");
  for (const value of STATUSES) {
    const checked = value !== "unknown" || hasOnlyUnknown;
    byId("statuses").append(element("label", { className: `chip ${value}` },
      element("input", { type: "checkbox", value, checked }),
      `${figure(counts.get(value) ?? 0)} ${value}`));
  }
}

function applyFilters() {
  const chosen = byId("statuses").querySelectorAll(":checked");
  const exhibits = selectExhibits(catalog, {
    search: byId("search").value,
    kind: byId("kind").value,
    format: byId("format").value,
    statuses: new Set([...chosen].map((box) => box.value)),
  });
  grid.show(exhibits);
  byId("nothing").hidden = exhibits.length > 0;
  byId("tally").textContent = `${figure(exhibits.length)} of ${counted(catalog.length, "item")}`;
}

function onKey(event) {
  const isInSearch = event.target === byId("search");
  if (event.key === "/" && !isInSearch && !viewer.isOpen && !hasModifier(event)) {
    event.preventDefault();
    byId("search").select();
    byId("search").focus();
  } else if (isInSearch && !event.isComposing && ["ArrowDown", "Enter"].includes(event.key)) {
    event.preventDefault();
    grid.focus(0);
  }
}

addFormatChoices();
addStatusChoices();
applyFilters();
document.querySelector("header").addEventListener("input", applyFilters);
document.addEventListener("keydown", onKey);
byId("scroller").focus();
