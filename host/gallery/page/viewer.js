// Shows one exhibit at a time over the whole window.

class Viewer {
  #dialog = byId("viewer");
  #stage = new Stage();
  #exhibits = [];
  #index = 0;
  #projector = null;
  #audio = null;

  constructor(onClose) {
    byId("previous").onclick = () => this.#step(-1);
    byId("next").onclick = () => this.#step(1);
    byId("close").onclick = () => this.#dialog.close();
    byId("play").onclick = () => this.#togglePlaying();
    byId("frame").oninput = (event) => this.#seek(event.target.valueAsNumber);
    this.#dialog.addEventListener("keydown", (event) => this.#onKey(event));
    this.#dialog.addEventListener("close", () => {
      if (!this.isOpen) { // the event comes late, perhaps after the next opening
        this.#clear();
        onClose(this.#index);
      }
    });
  }

  get isOpen() {
    return this.#dialog.open;
  }

  open(exhibits, index) {
    this.#exhibits = exhibits;
    this.#dialog.showModal();
    byId("stage").focus();
    this.#show(index);
  }

  #step(distance) {
    if (this.#exhibits[this.#index + distance]) {
      this.#show(this.#index + distance);
    }
  }

  #clear() {
    this.#audio?.pause();
    this.#projector = this.#audio = null;
    this.#stage.show();
  }

  #show(index) {
    const exhibit = this.#exhibits[index];
    this.#clear();
    this.#index = index;
    this.#dialog.className = exhibit.file.status;
    byId("title").textContent = pathOf(exhibit);
    byId("details").replaceChildren(describe(exhibit.file));
    byId("previous").disabled = index === 0;
    byId("next").disabled = index === this.#exhibits.length - 1;
    byId("tools").hidden = exhibit.kind !== "picture" && exhibit.kind !== "animation";
    byId("transport").hidden = exhibit.kind !== "animation";
    this.#present(exhibit);
    const focused = document.activeElement;
    if (!this.#dialog.contains(focused) || focused.disabled || !focused.offsetParent) {
      byId("stage").focus();
    }
  }

  #present(exhibit) {
    if (exhibit.kind === "picture") {
      this.#stage.showPicture(exhibit);
    } else if (exhibit.kind === "animation") {
      this.#presentAnimation(exhibit);
    } else if (exhibit.kind === "sound") {
      this.#presentSound(exhibit);
    } else {
      this.#stage.show(fileNote(exhibit.file));
    }
  }

  #presentSound(exhibit) {
    const src = addressOf(exhibit.file, exhibit.artifacts[0]);
    const audio = element("audio", { src, controls: true, autoplay: true });
    audio.onerror = () => audio.replaceWith(failureNote(exhibit));
    this.#audio = audio;
    this.#stage.show(audio);
  }

  #presentAnimation(exhibit) {
    const image = this.#stage.showPicture(exhibit);
    this.#projector = new Projector(exhibit, image, () => this.#drawTransport());
    byId("frame").max = exhibit.artifacts.length - 1;
    this.#drawTransport();
    if (mayPlayUnasked()) {
      this.#projector.play();
    }
  }

  #drawTransport() {
    const { isPlaying, frame, exhibit } = this.#projector;
    byId("play").textContent = isPlaying ? "Pause" : "Play";
    byId("frame").value = frame;
    byId("frame-number").textContent = `${frame + 1} / ${exhibit.artifacts.length}`;
  }

  #seek(frame) {
    this.#projector.pause();
    this.#projector.show(frame);
  }

  #togglePlaying() {
    const player = this.#projector ?? this.#audio;
    if (this.#projector?.isPlaying || this.#audio?.paused === false) {
      player.pause();
    } else {
      player?.play();
    }
  }

  // Space and the arrows are left to a control that has the focus, and to a picture that can pan.
  #actionFor({ key, target }) {
    const arrowsAreFree = !target.matches("#frame, audio") && !this.#stage.canPanAcross;
    return {
      ArrowLeft: arrowsAreFree && (() => this.#step(-1)),
      ArrowRight: arrowsAreFree && (() => this.#step(1)),
      p: () => this.#step(-1),
      n: () => this.#step(1),
      " ": target.id === "stage" && (() => this.#togglePlaying()),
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
