// retrodec's decoders for browsers and Node. See "WebAssembly" in docs/embedding.md.

const KINDS = { 1: "picture", 2: "sound", 3: "map", 4: "facts", 5: "data", 6: "member", 16: "entry" };
const INDEXED = 1;
const RGBA = 4;
const PALETTE_SIZE = 256 * RGBA;

/** Takes the bytes of retrodec.wasm. */
export async function load(wasm) {
  return new Retrodec(await WebAssembly.compile(wasm));
}

/** A picture's pixels as RGBA, for `new ImageData(toRgba(picture), picture.width)`. */
export function toRgba({ width, height, pixelSize, pixels, palette }) {
  const rgba = new Uint8ClampedArray(width * height * RGBA).fill(255);
  const [colors, channels] = pixelSize === INDEXED ? [palette, RGBA] : [pixels, pixelSize];
  for (let i = 0; i < width * height; i++) {
    const color = (pixelSize === INDEXED ? pixels[i] : i) * channels;
    for (let channel = 0; channel < channels; channel++) {
      rgba[i * RGBA + channel] = colors[color + channel];
    }
  }
  return rgba;
}

class Retrodec {
  #module;

  constructor(module) {
    this.#module = module;
    const [catalog] = new Job(module, new Uint8Array()).run("formats", {}).artifacts;
    /** What `retrodec formats --json` prints. */
    this.formats = JSON.parse(new TextDecoder().decode(catalog.bytes)).formats;
  }

  /** The id of the format that decode would report, or null. */
  identify(bytes, settings = {}) {
    return this.#run("identify", bytes, settings).format;
  }

  /** Gives {status, format, guessed, unread, error, missing, artifacts}. Only wrong usage throws. */
  decode(bytes, settings = {}) {
    return this.#run("decode", bytes, settings);
  }

  /** Like decode, but its artifacts are the files that lie embedded in this one. */
  carve(bytes, { name } = {}) {
    return this.#run("carve", bytes, { name });
  }

  #run(task, bytes, settings) {
    const { format, options = {} } = settings;
    const candidates = this.formats.filter(({ id }) => !format || id === format);
    if (candidates.length === 0) {
      throw new RangeError(`there is no format "${format}"`);
    }
    for (const key of Object.keys(options)) {
      if (!candidates.some((each) => takesOption(each, key))) {
        throw new RangeError(`there is no option "${key}"`);
      }
    }
    return new Job(this.#module, bytes, settings).run(task, settings);
  }
}

function takesOption({ id, options }, key) {
  return options.some(({ name }) => key === name || key === `${id}.${name}`);
}

/** Those beside the file go first, in the order of the native host. The rest keep the caller's. */
function nearestFirst(paths) {
  const order = (left, right) => (left > right) - (left < right);
  const beside = paths.filter((path) => !path.includes("/"));
  beside.sort((left, right) => order(left.toLowerCase(), right.toLowerCase()) || order(left, right));
  return [...beside, ...paths.filter((path) => path.includes("/"))];
}

function asBytes(source) {
  if (ArrayBuffer.isView(source)) {
    return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
  }
  if (source instanceof ArrayBuffer) {
    return new Uint8Array(source);
  }
  throw new TypeError("a file must be an ArrayBuffer or a view of one");
}

/** Each file gets an instance of its own, so none can harm the next. */
class Job {
  #exports;
  #files;
  #result = {
    status: "failed",
    format: null,
    guessed: false,
    unread: null,
    error: null,
    missing: [],
    artifacts: [],
  };
  #open = null;
  #bytes = null;
  #size = 0;

  constructor(module, bytes, { companion, neighbours = [] } = {}) {
    this.#files = [asBytes(bytes)];
    const inputs = this.#inputs(companion, neighbours);
    const host = { ...inputs, ...this.#artifacts(), ...this.#outcome() };
    this.#exports = new WebAssembly.Instance(module, { host }).exports;
  }

  run(task, { name, format, hint, options = {}, render = true, guess, entries }) {
    const list = Object.entries(options).map(([key, value]) => `${key}=${value}\0`);
    const texts = [task, (name ?? "").split("/").pop(), format ?? "", hint ?? "", list.join("")];
    try {
      this.#exports.run(...texts.map((text) => this.#putText(text)), render, guess, entries);
    } catch (trap) {
      if (!(trap instanceof WebAssembly.RuntimeError)) {
        throw trap;
      }
      const message = `the decoder crashed (${trap.message})`;
      this.#result.error = { kind: "crash", message, offset: 0 };
    }
    return this.#result;
  }

  #inputs(companion, neighbours) {
    let paths = null; // most files ask for none
    return {
      size: (file) => this.#files[file].length,
      read: (file, offset, target, size) => {
        const part = this.#files[file].subarray(offset, offset + size);
        this.#memory(target).set(part);
        return part.length === size;
      },
      neighbour: (index, path, room) => {
        paths ??= nearestFirst([...neighbours]);
        const text = `${paths[index] ?? ""}\0`;
        new TextEncoder().encodeInto(text, this.#memory(path, room));
        this.#memory(path, room)[room - 1] = 0;
        return index < paths.length;
      },
      open: (name) => {
        const found = companion?.(this.#text(name));
        return found ? this.#files.push(asBytes(found)) - 1 : 0;
      },
    };
  }

  #artifacts() {
    return {
      begin: (name, kind, width, height, pixelSize, aspectWidth, aspectHeight, frameMs) => {
        const shape = { width, height, pixelSize, aspectWidth, aspectHeight, frameMs };
        this.#open = { name: this.#text(name), kind: KINDS[kind] };
        Object.assign(this.#open, this.#open.kind === "picture" ? shape : {});
        this.#bytes = new Uint8Array();
        this.#size = 0;
      },
      origin: (x, y) => {
        this.#open.origin = { x, y };
      },
      hint: (format) => {
        this.#open.hint = this.#text(format);
      },
      write: (offset, bytes, size) => {
        this.#size = Math.max(this.#size, offset + size);
        if (this.#size > this.#bytes.length) {
          const larger = new Uint8Array(Math.max(this.#size, 2 * this.#bytes.length));
          larger.set(this.#bytes);
          this.#bytes = larger;
        }
        this.#bytes.set(this.#memory(bytes, size), offset);
      },
      keep: () => this.#result.artifacts.push({ ...this.#open, ...this.#contents() }),
    };
  }

  #contents() {
    if (this.#open.kind !== "picture") {
      return { bytes: this.#bytes.slice(0, this.#size) };
    }
    const start = this.#open.pixelSize === INDEXED ? PALETTE_SIZE : 0;
    const palette = start > 0 ? this.#bytes.slice(0, start) : null;
    return { palette, pixels: this.#bytes.slice(start, this.#size) };
  }

  #outcome() {
    const result = this.#result;
    return {
      missing: (name, leftOut) => {
        result.missing.push({ name: this.#text(name), leftOut: this.#text(leftOut) });
      },
      error: (kind, message, offset) => {
        result.error = { kind: this.#text(kind), message: this.#text(message), offset };
      },
      unread: (offset, size) => {
        result.unread = { offset, size };
      },
      finish: (status, format, isGuessed) => {
        result.guessed = Boolean(isGuessed);
        result.status = this.#text(status);
        result.format = this.#text(format) || null;
      },
    };
  }

  // A view is made afresh each time, since the memory moves when it grows.
  #memory(address, size) {
    return new Uint8Array(this.#exports.memory.buffer, address >>> 0, size);
  }

  #text(address) {
    const bytes = this.#memory(address);
    return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
  }

  #putText(text) {
    const bytes = new TextEncoder().encode(`${text}\0`);
    const address = this.#exports.malloc(bytes.length);
    this.#memory(address).set(bytes);
    return address;
  }
}
