// Shows one exhibit at a time, in place of the grid.
import { byId, clamp, element, hasModifier } from "./elements.js";
import { addressOf, keyOf, mediumOf, pathOf, placeOf, textOf } from "./catalog.js";
import { go } from "./route.js";
import { Projector, mayPlayUnasked } from "./projector.js";
import { noteOn } from "./notes.js";
import { addKnob } from "./cards.js";
import { describe, takeAway } from "./details.js";
import { Stage } from "./stage.js";

// A text that the page does not carry is left to the browser, in a frame where nothing can run.
function textNodeOf(exhibit) {
  const text = textOf(exhibit);
  if (text !== undefined) {
    return element("pre", {}, text);
  }
  const src = addressOf(placeOf(exhibit.file, exhibit.name));
  return element("iframe", { sandbox: "", title: exhibit.name, src });
}

export class Viewer {
  #stage = new Stage();
  #jukebox;
  #exhibits = [];
  #projector = null;
  #exhibit = null;
  index = 0;

  constructor(jukebox) {
    this.#jukebox = jukebox;
    byId("previous").onclick = () => this.#step(-1);
    byId("next").onclick = () => this.#step(1);
    byId("close").onclick = () => go({ view: null, frame: null });
    byId("play").onclick = () => this.#togglePlaying();
    byId("frame-back").onclick = () => this.#stepFrame(-1);
    byId("frame-on").onclick = () => this.#stepFrame(1);
    byId("frame").oninput = (event) => this.#seek(event.target.valueAsNumber);
    byId("frame").onchange = () => this.#rememberFrame();
    document.addEventListener("keydown", (event) => this.isOpen && this.#onKey(event));
  }

  get isOpen() {
    return this.#exhibit !== null;
  }

  // An animation stands still at `frame`, or plays if that is null.
  open(exhibits, index, frame) {
    this.#exhibits = exhibits;
    this.index = index;
    if (exhibits[index] !== this.#exhibit) {
      this.#cover(exhibits[index]);
      this.#show(exhibits[index], frame);
    }
  }

  close() {
    this.#cover(null);
  }

  #cover(exhibit) {
    this.#exhibit = exhibit;
    this.#projector = null;
    this.#stage.show();
    byId("viewer").hidden = !this.isOpen;
    byId("browser").inert = this.isOpen;
  }

  #neighbour(distance) {
    const exhibit = this.#exhibits[this.index + distance];
    return exhibit?.file && exhibit;
  }

  #step(distance) {
    if (this.#neighbour(distance)) {
      go({ view: keyOf(this.#neighbour(distance)), frame: null }, { isSmall: true });
    }
  }

  #show(exhibit, frame) {
    const { file, name } = exhibit;
    const medium = mediumOf(exhibit);
    byId("viewer").className = file.status;
    byId("title").textContent = pathOf(exhibit);
    byId("take").replaceChildren(...(name ? takeAway(file, name) : []));
    byId("about").replaceChildren(describe(exhibit));
    byId("previous").disabled = !this.#neighbour(-1);
    byId("next").disabled = !this.#neighbour(1);
    byId("zoom").hidden = medium !== "picture" && medium !== "animation";
    byId("transport").hidden = medium !== "animation";
    this.#present(exhibit, medium, frame);
    const focused = document.activeElement;
    if (!byId("viewer").contains(focused) || focused.disabled || !focused.offsetParent) {
      byId("stage").focus();
    }
  }

  #present(exhibit, medium, frame) {
    if (medium === "picture") {
      this.#stage.showPicture(exhibit);
    } else if (medium === "animation") {
      this.#presentAnimation(exhibit, frame);
    } else if (medium === "audio") {
      const button = element("button", { className: "well" });
      this.#stage.show(button);
      this.#jukebox.play(exhibit);
      addKnob(button, exhibit, this.#jukebox);
    } else {
      this.#stage.show(medium === "text" ? textNodeOf(exhibit) : noteOn(exhibit));
    }
  }

  #presentAnimation(exhibit, frame) {
    const image = this.#stage.showPicture(exhibit);
    const last = exhibit.frames.length - 1;
    this.#projector = new Projector(exhibit, image, () => this.#drawTransport());
    byId("frame").max = last;
    this.#projector.show(clamp(Number.parseInt(frame) || 0, 0, last));
    if (frame === null && mayPlayUnasked()) {
      this.#projector.play();
    }
  }

  // While it plays, the links stay as they are, so that they can be clicked.
  #drawTransport() {
    const { isPlaying, frame, delay, exhibit } = this.#projector;
    byId("play").textContent = isPlaying ? "Pause" : "Play";
    byId("frame").value = frame;
    byId("frame-number").textContent = `${frame + 1} / ${exhibit.frames.length} · ${delay}\u00a0ms`;
    if (!isPlaying) {
      byId("take").replaceChildren(...takeAway(exhibit.file, exhibit.frames[frame]));
    }
  }

  #seek(frame) {
    this.#projector.pause();
    this.#projector.show(frame);
  }

  #rememberFrame() {
    go({ frame: this.#projector.isPlaying ? null : this.#projector.frame }, { isSmall: true });
  }

  #stepFrame(distance) {
    const count = this.#exhibit.frames.length;
    this.#seek((this.#projector.frame + distance + count) % count);
    this.#rememberFrame();
  }

  #togglePlaying() {
    if (this.#projector) {
      this.#projector[this.#projector.isPlaying ? "pause" : "play"]();
      this.#rememberFrame();
    } else {
      byId("stage").querySelector(".well")?.click();
    }
  }

  #arrow(direction, pans) {
    if (pans) {
      this.#stage.pan(direction);
    } else if (this.#projector) {
      this.#stepFrame(direction);
    } else {
      this.#step(direction);
    }
  }

  #actionFor({ key, target, shiftKey }) {
    const seeks = target.id === "audio";
    return {
      Escape: () => byId("close").click(),
      ArrowLeft: !seeks && (() => this.#arrow(-1, shiftKey)),
      ArrowRight: !seeks && (() => this.#arrow(1, shiftKey)),
      p: () => this.#step(-1),
      n: () => this.#step(1),
      " ": target.id === "stage" && mediumOf(this.#exhibit) !== "text" &&
        (() => this.#togglePlaying()),
      "+": () => this.#stage.step(1),
      "=": () => this.#stage.step(1),
      "-": () => this.#stage.step(-1),
      1: () => this.#stage.zoomTo(1),
      0: () => this.#stage.fit(),
    }[key.length === 1 ? key.toLowerCase() : key];
  }

  #onKey(event) {
    const action = !hasModifier(event) && this.#actionFor(event);
    if (action) {
      event.preventDefault();
      action();
    }
  }
}
