// The one player of sounds and songs. Its bar stays in view, whatever else the page shows.
import { byId, duration } from "./elements.js";
import { addressOf, lengthOf, pathOf, placeOf } from "./catalog.js";

export class Jukebox {
  #audio = byId("audio");
  #exhibit = null;
  #button = null;

  constructor() {
    for (const type of ["play", "pause", "timeupdate", "error"]) {
      this.#audio.addEventListener(type, () => this.#draw());
    }
    byId("stop").onclick = () => this.stop();
  }

  play(exhibit) {
    if (exhibit !== this.#exhibit) {
      this.stop();
      this.#exhibit = exhibit;
      this.#audio.src = addressOf(placeOf(exhibit.file, exhibit.name));
      const length = lengthOf(exhibit);
      const title = exhibit.kind === "song" && exhibit.file.title;
      byId("playing").textContent =
        [title, length && duration(length), pathOf(exhibit)].filter(Boolean).join(" · ");
      byId("player").hidden = false;
    }
    this.#audio.play().catch(() => this.#draw());
  }

  toggle(exhibit, button) {
    if (exhibit === this.#exhibit && !this.#audio.paused) {
      this.#audio.pause();
    } else {
      this.play(exhibit);
    }
    this.adopt(exhibit, button);
  }

  stop() {
    this.#audio.pause();
    this.#draw();
    this.#exhibit = this.#button = null;
    byId("player").hidden = true;
  }

  // A card that scrolls back into view is a new one.
  adopt(exhibit, button) {
    if (exhibit === this.#exhibit) {
      this.#mark(false);
      this.#button = button;
      this.#draw();
    }
  }

  #mark(isPlaying) {
    this.#button?.classList.toggle("playing", isPlaying);
    this.#button?.setAttribute("aria-pressed", isPlaying);
  }

  #draw() {
    const audio = this.#audio;
    this.#mark(!audio.paused && !audio.error);
    this.#button?.style.setProperty("--played", audio.currentTime / audio.duration || 0);
    if (audio.error) {
      byId("playing").textContent = "The browser cannot play it, or it has been moved.";
    }
  }
}
