// Small pieces of the page. Strings only ever become text nodes, never markup.

const byId = (id) => document.getElementById(id);
const clamp = (value, least, most) => Math.max(least, Math.min(value, most));
const figure = (number) => number.toLocaleString("en");
const counted = (count, noun) => `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;
const hasModifier = (event) => event.ctrlKey || event.metaKey || event.altKey;

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function note(heading, text) {
  return element("span", { className: "note" }, element("b", {}, heading), text);
}

function failureNote(exhibit) {
  const verb = exhibit.kind === "sound" ? "play" : "show";
  return note("", `The browser cannot ${verb} it, or it has been moved.`);
}

function fileNote({ status, error, artifacts, size }) {
  const NAMES_SHOWN = 5;
  if (error) {
    return note(`${status}: ${error.kind}`, error.message);
  }
  const names = artifacts.slice(0, NAMES_SHOWN);
  if (artifacts.length > NAMES_SHOWN) {
    names.push(`and ${figure(artifacts.length - NAMES_SHOWN)} more`);
  }
  return note("", names.join("\n") || counted(size, "byte"));
}

// The size at a zoom of 1. Pixels that are not square are stretched, so that none is lost.
function shapeOf(image, [wide, tall]) {
  const unit = Math.min(wide, tall);
  return { width: (image.naturalWidth * wide) / unit, height: (image.naturalHeight * tall) / unit };
}

// A whole number where it enlarges, so that the pixels stay even.
function zoomToFit(shape, width, height) {
  const zoom = Math.min(width / shape.width, height / shape.height);
  return zoom > 1 ? Math.floor(zoom) : zoom;
}

function setZoom(image, shape, zoom) {
  image.style.width = `${shape.width * zoom}px`;
  image.style.height = `${shape.height * zoom}px`;
  image.classList.add("sized");
  image.classList.toggle("crisp", zoom * devicePixelRatio >= 1);
}

function pictureOf(exhibit, onFirstLoad) {
  const image = element("img", { alt: "", decoding: "async", draggable: false });
  image.addEventListener("load", () => onFirstLoad(image), { once: true });
  image.addEventListener("error", () => image.replaceWith(failureNote(exhibit)));
  image.src = addressOf(exhibit.file, exhibit.artifacts[0]);
  return image;
}
