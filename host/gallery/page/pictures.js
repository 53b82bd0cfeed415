// Loads pictures, and sizes them so that their pixels stay even.
import { element, span } from "./elements.js";
import { addressOf } from "./catalog.js";

// The size at a zoom of 1. Pixels that are not square are stretched, so that none is lost.
export function shapeOf(image, [wide, tall]) {
  const unit = Math.min(wide, tall);
  return { width: (image.naturalWidth * wide) / unit, height: (image.naturalHeight * tall) / unit };
}

// A whole number where it enlarges.
export function zoomToFit(shape, width, height) {
  const zoom = Math.min(width / shape.width, height / shape.height);
  return zoom > 1 ? Math.floor(zoom) : zoom;
}

export function setZoom(image, shape, zoom) {
  image.style.width = `${shape.width * zoom}px`;
  image.style.height = `${shape.height * zoom}px`;
  image.classList.add("sized");
  image.classList.toggle("crisp", zoom * devicePixelRatio >= 1);
}

export function pictureAt(place, onFirstLoad) {
  const image = element("img", { alt: "", decoding: "async", draggable: false });
  image.addEventListener("load", () => onFirstLoad(image), { once: true });
  image.addEventListener("error", () =>
    image.replaceWith(span("note", "The browser cannot show it, or it has been moved.")));
  image.src = addressOf(place);
  return image;
}
