// node decode_all.mjs MODULE_FOLDER INPUT: decodes every file under INPUT, and prints the results
// by path, with hashes for the artifacts.
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";

const [folder, input] = process.argv.slice(2);
const { load, toRgba } = await import(path.join(folder, "retrodec.mjs"));
const retrodec = await load(fs.readFileSync(path.join(folder, "retrodec.wasm")));

function* filesUnder(start) {
  for (const entry of fs.readdirSync(start, { withFileTypes: true })) {
    const place = path.join(start, entry.name);
    yield* entry.isDirectory() ? filesUnder(place) : [place];
  }
}

function readBeside(file, wanted) {
  const home = path.dirname(file);
  const name = fs.readdirSync(home).find((each) => each.toUpperCase() === wanted.toUpperCase());
  return name && fs.readFileSync(path.join(home, name));
}

function hashesOf(artifact) {
  const isPicture = artifact.kind === "picture";
  const forms = isPicture ? [artifact.pixels, toRgba(artifact)] : [artifact.bytes];
  return forms.map((bytes) => createHash("sha256").update(bytes).digest("hex"));
}

const results = {};
for (const file of filesUnder(input)) {
  const bytes = fs.readFileSync(file);
  const asked = [];
  const companion = (name) => {
    asked.push(name.toUpperCase());
    return readBeside(file, name);
  };
  const settings = { name: file, companion };
  const result = retrodec.decode(bytes, settings);
  const artifacts = result.artifacts.map((artifact) => [artifact.name, ...hashesOf(artifact)]);
  results[file] = { ...result, artifacts, asked, identified: retrodec.identify(bytes, settings) };
}
console.log(JSON.stringify({ formats: retrodec.formats, results }));
