// node decode_all.mjs MODULE_FOLDER INPUT OUT: decodes every file under INPUT into OUT, with
// pictures as RGBA, and prints the results by path.
import fs from "node:fs";
import path from "node:path";

const [folder, input, output] = process.argv.slice(2);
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

function save(place, bytes) {
  fs.mkdirSync(path.dirname(place), { recursive: true });
  fs.writeFileSync(place, bytes);
}

const results = {};
for (const file of filesUnder(input)) {
  const bytes = fs.readFileSync(file);
  const settings = { name: file, companion: (name) => readBeside(file, name) };
  const result = retrodec.decode(bytes, settings);
  for (const artifact of result.artifacts) {
    const isPicture = artifact.kind === "picture";
    save(path.join(output, file, artifact.name), isPicture ? artifact.pixels : artifact.bytes);
    if (isPicture) {
      save(path.join(output, file, `${artifact.name}.rgba`), toRgba(artifact));
    }
  }
  const artifacts = result.artifacts.map(({ name }) => name);
  results[file] = { ...result, artifacts, identified: retrodec.identify(bytes, settings) };
}
console.log(JSON.stringify({ formats: retrodec.formats, results }));
