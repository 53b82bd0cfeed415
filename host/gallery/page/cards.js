// An exhibit's card: a well that shows or plays it, over a caption that opens it.

// A long strip is cropped, since it would shrink to a line.
function fitThumbnail(image, aspect, width, height) {
  const LEAST_SIDE = 48;
  const shape = shapeOf(image, aspect);
  const leastZoom = Math.min(1, LEAST_SIDE / Math.min(shape.width, shape.height));
  setZoom(image, shape, Math.max(zoomToFit(shape, width, height), leastZoom));
}

function addPicture(well, exhibit) {
  const image = pictureOf(exhibit, () =>
    fitThumbnail(image, exhibit.aspect, well.clientWidth, well.clientHeight));
  well.append(image);
  well.setAttribute("aria-label", pathOf(exhibit));
  return image;
}

function addAnimation(well, exhibit) {
  const projector = new Projector(exhibit, addPicture(well, exhibit));
  well.onpointerenter = well.onfocus = () => mayPlayUnasked() && projector.play();
  well.onpointerleave = well.onblur = () => projector.pause();
  well.append(element("span", { className: "badge" }, counted(exhibit.artifacts.length, "frame")));
}

function addSound(well, exhibit, jukebox) {
  well.append(element("span", { className: "knob" }));
  well.setAttribute("aria-label", `Play ${pathOf(exhibit)}`);
  well.setAttribute("aria-pressed", false);
  well.onclick = () => jukebox.toggle(exhibit, well);
  jukebox.adopt(exhibit, well);
}

function addNote(well, exhibit) {
  well.append(fileNote(exhibit.file));
}

const FILLERS = { picture: addPicture, animation: addAnimation, sound: addSound, file: addNote };

function makeWell(exhibit, open, jukebox) {
  const well = element("button", { className: "well", onclick: open });
  FILLERS[exhibit.kind](well, exhibit, jukebox);
  const { missing, error } = exhibit.file;
  if (missing && !error) {
    well.append(element("span", { className: "badge lack" }, `lacks ${missing[0].name}`));
  }
  return well;
}

function makeCaption(exhibit, open) {
  const { file, folder, name } = exhibit;
  const facts = [name, file.format ?? "unknown"].filter(Boolean).join(" · ");
  return element("button", { className: "caption", onclick: open },
    element("span", {}, folder ? file.path.slice(folder.length + 1) : file.path),
    element("span", {}, facts));
}

function makeCard(exhibit, open, jukebox) {
  const className = `card ${exhibit.kind} ${exhibit.file.status}`;
  return element("div", { className, title: pathOf(exhibit) },
    makeWell(exhibit, open, jukebox), makeCaption(exhibit, open));
}
