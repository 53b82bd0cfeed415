// A card: a well that shows or plays a game or an exhibit, over a caption that opens it.
import { counted, duration, element, figure, span } from "./elements.js";
import { aspectOf, lengthOf, mediumOf, nameOf, pathOf, placeOf, textOf } from "./catalog.js";
import { linkTo } from "./route.js";
import { pictureAt, setZoom, shapeOf, zoomToFit } from "./pictures.js";
import { Projector, mayPlayUnasked } from "./projector.js";
import { noteOn } from "./notes.js";

// A long strip is cropped, since it would shrink to a line.
function fitThumbnail(image, aspect, width, height) {
  const LEAST_SIDE = 48;
  const shape = shapeOf(image, aspect);
  const leastZoom = Math.min(1, LEAST_SIDE / Math.min(shape.width, shape.height));
  setZoom(image, shape, Math.max(zoomToFit(shape, width, height), leastZoom));
}

function addPicture(well, exhibit) {
  const image = pictureAt(placeOf(exhibit.file, exhibit.frames?.[0] ?? exhibit.name), () =>
    fitThumbnail(image, aspectOf(exhibit), well.clientWidth, well.clientHeight));
  well.append(image);
  well.setAttribute("aria-label", pathOf(exhibit));
  return image;
}

function addAnimation(well, exhibit) {
  const projector = new Projector(exhibit, addPicture(well, exhibit));
  well.onpointerenter = well.onfocus = () => mayPlayUnasked() && projector.play();
  well.onpointerleave = well.onblur = () => projector.pause();
  well.append(span("badge", counted(exhibit.frames.length, "frame")));
}

export function addKnob(well, exhibit, jukebox) {
  well.append(span("knob"));
  well.setAttribute("aria-label", `Play ${pathOf(exhibit)}`);
  well.setAttribute("aria-pressed", false);
  well.onclick = () => jukebox.toggle(exhibit, well);
  jukebox.adopt(exhibit, well);
}

function addNote(well, exhibit) {
  well.append(noteOn(exhibit));
}

function addExcerpt(well, exhibit) {
  const EXCERPT_LENGTH = 800;
  const excerpt = textOf(exhibit)?.trimStart().slice(0, EXCERPT_LENGTH);
  well.append(excerpt ? span("excerpt", excerpt) : noteOn(exhibit));
  well.setAttribute("aria-label", pathOf(exhibit));
}

const FILLERS = {
  picture: addPicture, animation: addAnimation, audio: addKnob, text: addExcerpt, note: addNote,
};

function remarkOn({ file, name, kind }) {
  if (file.error) {
    return kind !== "damaged" && file.status;
  }
  if (file.missing) {
    return `lacks ${file.missing[0].name}`;
  }
  return kind === "sound" && name.startsWith("samples/") && "instrument sample";
}

function makeWell(exhibit, open, jukebox) {
  const medium = mediumOf(exhibit);
  const well = element("button", { className: `well shows-${medium}`, onclick: open });
  FILLERS[medium](well, exhibit, jukebox);
  const [length, remark] = [lengthOf(exhibit), remarkOn(exhibit)];
  if (length) {
    well.append(span("badge length", duration(length)));
  }
  if (remark) {
    well.append(span("badge remark", remark));
  }
  return well;
}

// What tells it best from its neighbours comes first.
function namesOf({ file, name, kind }) {
  const source = nameOf(file.path);
  if (kind === "song" && file.title) {
    return [file.title, source];
  }
  return name.includes("/") ? [name, source] : [source, name];
}

function makeCaption(exhibit, open, namesGame) {
  const { game, file } = exhibit;
  const [first, second] = namesOf(exhibit);
  const facts = [namesGame && game.name, second, file.format].filter(Boolean).join(" · ");
  return element("button", { className: "caption", onclick: open },
    span("name", first), span("facts", facts || file.status));
}

export function makeCard(exhibit, { open, jukebox, namesGame }) {
  const className = `card ${exhibit.kind} ${exhibit.file.error ? exhibit.file.status : ""}`;
  return element("div", { className, title: pathOf(exhibit) },
    makeWell(exhibit, open, jukebox), makeCaption(exhibit, open, namesGame));
}

function holdingsOf(game) {
  const holdings = ["picture", "animation", "map", "sound", "song"]
    .filter((kind) => game.countOf(kind) > 0)
    .map((kind) => counted(game.countOf(kind), kind).replace(" ", "\u00a0"));
  return holdings.join(" · ") || `Nothing to see or hear in ${counted(game.counts.files, "file")}`;
}

function fitCover(image) {
  image.classList.add("sized");
  const zoom = Math.max(image.width / image.naturalWidth, image.height / image.naturalHeight);
  image.classList.toggle("crisp", zoom * devicePixelRatio >= 1);
}

export function makeGameCard(game) {
  const cover = game.cover
    ? pictureAt(game.cover, fitCover)
    : span("initial", [...game.name][0]);
  const well = span("well cover", cover);
  if (game.counts.damaged) {
    well.append(span("badge remark", `${figure(game.counts.damaged)} damaged`));
  }
  return element("div", { className: "card game", title: game.path },
    element("a", { href: linkTo({ game: game.path }) },
      well, span("caption", span("name", game.name), span("facts", holdingsOf(game)))));
}
