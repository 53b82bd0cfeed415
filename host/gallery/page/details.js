// The viewer's side panel: how to take an artifact away, and what is known of its file.
import { counted, duration, element, figure, span } from "./elements.js";
import { addressOf, lengthOf, lookUp, placeOf } from "./catalog.js";
import { linkTo } from "./route.js";

// From disk, Chromium opens what it can show, even when asked to download it. A member can be a
// page with a script in it, so only these get a link.
const INERT_SUFFIX = /\.(png|wav|ogg|mid|voc|json|tmj|txt|pal|gpl|bin|pcx|gif|bmp|exe)$/i;

function fullPathOf(place) {
  const folder = new URL(".", location.href);
  try {
    return folder.protocol === "file:" ? decodeURIComponent(folder.pathname) + place : place;
  } catch {
    return place; // the folder's name is not UTF-8
  }
}

// The older call needs no permission, and leaves the path selected if it fails.
function copyText(node, button) {
  getSelection().selectAllChildren(node);
  button.textContent = document.execCommand("copy") ? "Copied" : "Press Ctrl+C";
}

export function takeAway(file, artifact) {
  const place = placeOf(file, artifact);
  const path = element("code", { id: "path" }, fullPathOf(place));
  const copy = element("button", { id: "copy", onclick: () => copyText(path, copy) }, "Copy path");
  const link = { id: "download", href: addressOf(place), download: "", target: "_blank" };
  return [...(INERT_SUFFIX.test(artifact) ? [element("a", link, "Download")] : []), copy, path];
}

export function describe(exhibit) {
  const { game, file } = exhibit;
  const { error, unread, artifacts } = file;
  const info = exhibit.name !== "info.json" && lookUp(file.texts, "info.json");
  const all = { href: linkTo({ game: game.path, file: file.path }) };
  const facts = {
    Error: error && [`${error.message} (${error.kind}, at offset ${figure(error.offset)})`],
    Title: file.title && [file.title],
    Length: lengthOf(exhibit) && [duration(lengthOf(exhibit))],
    Game: [element("a", { href: linkTo({ game: game.path }) }, game.name)],
    File: [file.path, counted(file.size, "byte")],
    Source: file.source && [file.source],
    Format: file.format && [file.guessed ? `${file.format}, guessed` : file.format],
    Status: [span("status", file.status)],
    Unread: unread && [`${counted(unread.size, "byte")}, from offset ${figure(unread.offset)}`],
    Missing: file.missing?.map((absent) => `${absent.name}, for ${absent.left_out}`),
    Companions: file.companions,
    Artifacts: artifacts && [element("a", all, `All ${figure(artifacts.length)} of this file`)],
    Facts: info && [element("pre", {}, info)],
  };
  const list = element("dl");
  for (const [term, values] of Object.entries(facts)) {
    if (values?.length > 0) {
      list.append(element("dt", {}, term), ...values.map((value) => element("dd", {}, value)));
    }
  }
  return list;
}
