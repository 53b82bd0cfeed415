// What plays: animations, and the sounds of the grid.

// Shows an animation's frames in an image, for as long as that is on the page.
class Projector {
  #turn = null; // stands for the present spell of playing
  frame = 0;

  constructor(exhibit, image, onChange = () => {}) {
    Object.assign(this, { exhibit, image, onChange });
  }

  get isPlaying() {
    return this.#turn !== null;
  }

  #addressOf(frame) {
    return addressOf(this.exhibit.file, this.exhibit.artifacts[frame]);
  }

  show(frame) {
    this.frame = frame;
    this.image.src = this.#addressOf(frame);
    this.onChange();
  }

  pause() {
    this.#turn = null;
    this.onChange();
  }

  // Each frame loads while the one before it is shown. A late one delays the rest.
  async play() {
    const turn = (this.#turn = Symbol());
    this.onChange();
    for (let due = performance.now(); ; ) {
      const next = (this.frame + 1) % this.exhibit.artifacts.length;
      due = Math.max(due + this.exhibit.frameTime, performance.now());
      await Promise.allSettled([
        element("img", { src: this.#addressOf(next) }).decode(),
        new Promise((resolve) => setTimeout(resolve, due - performance.now())),
      ]);
      if (this.#turn !== turn || !this.image.isConnected) {
        return;
      }
      this.show(next);
    }
  }
}

const mayPlayUnasked = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;

// One player for all the cards, since a browser allows a page only so many.
class Jukebox {
  #audio = element("audio", { id: "jukebox" });
  #exhibit = null;
  #button = null;

  constructor() {
    for (const type of ["play", "pause", "timeupdate", "error"]) {
      this.#audio.addEventListener(type, () => this.#draw());
    }
    document.body.append(this.#audio);
  }

  toggle(exhibit, button) {
    const wasPlaying = exhibit === this.#exhibit && !this.#audio.paused;
    this.stop();
    if (!wasPlaying) {
      this.#exhibit = exhibit;
      this.#button = button;
      this.#audio.src = addressOf(exhibit.file, exhibit.artifacts[0]);
      this.#audio.play().catch(() => this.#draw());
    }
  }

  stop() {
    this.#audio.pause();
    this.#draw();
  }

  // A card that scrolls back into view is a new one.
  adopt(exhibit, button) {
    if (exhibit === this.#exhibit) {
      this.#button = button;
      this.#draw();
    }
  }

  #draw() {
    const { paused, error, currentTime, duration } = this.#audio;
    const isPlaying = !paused && !error;
    this.#button?.classList.toggle("playing", isPlaying);
    this.#button?.setAttribute("aria-pressed", isPlaying);
    this.#button?.style.setProperty("--played", currentTime / duration || 0);
    if (error) {
      this.#button?.replaceChildren(failureNote(this.#exhibit));
    }
  }
}
