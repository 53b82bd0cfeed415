// Shows an animation's frames in an image, for as long as that is on the page.
import { element } from "./elements.js";
import { addressOf, lookUp, placeOf } from "./catalog.js";

export class Projector {
  #turn = null; // stands for the present spell of playing
  frame = 0;

  constructor(exhibit, image, onChange = () => {}) {
    Object.assign(this, { exhibit, image, onChange });
  }

  get isPlaying() {
    return this.#turn !== null;
  }

  // How many milliseconds the present frame lasts.
  get delay() {
    const { file, name } = this.exhibit;
    return lookUp(file.delays, name)?.[this.frame] ?? lookUp(file.animations, name);
  }

  #addressOf(frame) {
    return addressOf(placeOf(this.exhibit.file, this.exhibit.frames[frame]));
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
      const next = (this.frame + 1) % this.exhibit.frames.length;
      due = Math.max(due + this.delay, performance.now());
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

export const mayPlayUnasked = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;
