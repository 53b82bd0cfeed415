// node example.mjs FILE: decodes one file, and says what came of it.
import { readFileSync } from "node:fs";
import { load } from "./retrodec.mjs";

const retrodec = await load(readFileSync(new URL("retrodec.wasm", import.meta.url)));
const name = process.argv[2];
const { format, status, error, artifacts } = retrodec.decode(readFileSync(name), { name });
for (const { name, kind, width, height, bytes } of artifacts) {
  console.log(`${name}: ${kind === "picture" ? `${width}x${height}` : `${bytes.length} bytes`}`);
}
console.log(`${format}: ${error?.message ?? status}`);
process.exitCode = status === "ok" ? 0 : 1;
