// Zooms and pans the viewer's picture.
import { byId, clamp } from "./elements.js";
import { SQUARE, aspectOf, pathOf, placeOf } from "./catalog.js";
import { pictureAt, setZoom, shapeOf, zoomToFit } from "./pictures.js";

const ZOOM_MOST = 64;

export class Stage {
  #box = byId("stage");
  #image = null;
  #aspect = SQUARE;
  #zoom = 1;
  #pointers = new Map(); // where each finger, or the mouse, last was while it is down

  constructor() {
    byId("zoom-in").onclick = () => this.step(1);
    byId("zoom-out").onclick = () => this.step(-1);
    byId("zoom-actual").onclick = () => this.zoomTo(1);
    byId("zoom-fit").onclick = byId("aspect").onchange = () => this.fit();
    this.#box.addEventListener("wheel", (event) => this.#onWheel(event), { passive: false });
    this.#box.addEventListener("pointerdown", (event) => this.#onGrab(event));
    this.#box.addEventListener("pointermove", (event) => this.#onDrag(event));
    for (const type of ["pointerup", "pointercancel"]) {
      this.#box.addEventListener(type, (event) => this.#pointers.delete(event.pointerId));
    }
  }

  pan(direction) {
    this.#box.scrollBy((direction * this.#box.clientWidth) / 4, 0);
  }

  show(...nodes) {
    this.#image = null;
    this.#pointers.clear();
    this.#box.replaceChildren(...nodes);
    this.#box.className = "";
    byId("measures").textContent = "";
  }

  showPicture(exhibit) {
    const image = pictureAt(placeOf(exhibit.file, exhibit.frames?.[0] ?? exhibit.name), () => {
      if (image.isConnected) {
        this.#image = image;
        this.fit();
      }
    });
    image.alt = pathOf(exhibit);
    this.show(image);
    this.#box.className = "shows-picture";
    this.#aspect = aspectOf(exhibit);
    byId("aspect-choice").hidden = this.#aspect === SQUARE;
    return image;
  }

  get #shape() {
    return shapeOf(this.#image, byId("aspect").checked ? this.#aspect : SQUARE);
  }

  get #fittingZoom() {
    return zoomToFit(this.#shape, this.#box.offsetWidth, this.#box.offsetHeight);
  }

  fit() {
    if (this.#image) {
      this.zoomTo(this.#fittingZoom);
    }
  }

  // To the next power of two, up or down.
  step(direction, pointer) {
    const round = direction > 0 ? Math.floor : Math.ceil;
    this.zoomTo(2 ** (round(Math.log2(this.#zoom)) + direction), pointer);
  }

  // What is under the pointer, or else in the middle, stays there.
  zoomTo(zoom, pointer) {
    if (!this.#image) {
      return;
    }
    const box = this.#box.getBoundingClientRect();
    const { x, y } = pointer ?? { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    const before = this.#image.getBoundingClientRect();
    this.#zoom = clamp(zoom, Math.min(1, this.#fittingZoom), ZOOM_MOST);
    setZoom(this.#image, this.#shape, this.#zoom);
    const after = this.#image.getBoundingClientRect();
    this.#box.scrollBy(
      after.x + ((x - before.x) * after.width) / before.width - x,
      after.y + ((y - before.y) * after.height) / before.height - y);
    const { naturalWidth, naturalHeight } = this.#image;
    byId("measures").textContent =
      `${naturalWidth} × ${naturalHeight} at ${Math.round(this.#zoom * 100)}%`;
  }

  // Ctrl and the wheel is also how a touchpad reports a pinch.
  #onWheel(event) {
    const TRAVEL_PER_DOUBLING = 200;
    if (event.ctrlKey) {
      event.preventDefault();
      this.zoomTo(this.#zoom * 2 ** (-event.deltaY / TRAVEL_PER_DOUBLING), event);
    }
  }

  #onGrab(event) {
    if (this.#image && (event.target === this.#image || event.pointerType !== "mouse")) {
      this.#box.setPointerCapture(event.pointerId);
      this.#pointers.set(event.pointerId, { x: event.x, y: event.y });
    }
  }

  // One pointer pans. Two zoom, about the one that has not moved.
  #onDrag({ pointerId, x, y }) {
    const last = this.#pointers.get(pointerId);
    if (!last) {
      return;
    }
    const other = [...this.#pointers.values()].find((place) => place !== last);
    this.#pointers.set(pointerId, { x, y });
    if (other) {
      const reach = (place) => Math.max(1, Math.hypot(place.x - other.x, place.y - other.y));
      this.zoomTo((this.#zoom * reach({ x, y })) / reach(last), other);
    } else {
      this.#box.scrollBy(last.x - x, last.y - y);
    }
  }
}
