// node decode_all.mjs MODULE_FOLDER < CASES: prints the result of each case, with hashes for the
// artifacts. A case has a `file`, and may have a `task`, `settings` and `far`: the files of the
// companions that are not beside it, by their paths in the game.
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";

const folder = process.argv[2];
const { load, toRgba } = await import(path.join(folder, "retrodec.mjs"));
const retrodec = await load(fs.readFileSync(path.join(folder, "retrodec.wasm")));

const listings = new Map();

function filesIn(home) {
  if (!listings.has(home)) {
    const files = fs.readdirSync(home, { withFileTypes: true }).filter((entry) => entry.isFile());
    listings.set(home, files.map(({ name }) => [name, path.join(home, name)]));
  }
  return listings.get(home);
}

function describe({ bytes, pixels, palette, ...rest }) {
  const forms = pixels ? [pixels, toRgba({ pixels, palette, ...rest })] : [bytes];
  return { ...rest, hashes: forms.map((form) => createHash("sha256").update(form).digest("hex")) };
}

function perform({ file, task = "decode", settings, far = {} }) {
  const bytes = fs.readFileSync(file);
  const others = new Map([...filesIn(path.dirname(file)), ...Object.entries(far)]);
  const companion = (name) => others.has(name) && fs.readFileSync(others.get(name));
  const all = { name: file, companion, neighbours: [...others.keys()], ...settings };
  const result = retrodec[task](bytes, all);
  const identified = retrodec.identify(bytes, all);
  return { ...result, artifacts: result.artifacts.map(describe), identified };
}

console.log(JSON.stringify(JSON.parse(fs.readFileSync(0, "utf8")).map(perform)));
