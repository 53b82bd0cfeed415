// Words for an exhibit that the page can neither show nor play.
import { counted, element, span } from "./elements.js";
import { nameOf } from "./catalog.js";

const note = (heading, ...text) => span("note", element("b", {}, heading), ...text);

export function noteOn({ kind, file, name }) {
  const { status, error, size, options } = file;
  switch (kind) {
    case "damaged":
      return note(`${status}: ${error.kind}`, error.message);
    case "unknown":
      return note("unknown", counted(size, "byte"));
    case "song":
      return note("Not rendered", "To hear it, decode again with ",
        element("code", {}, "--opt music=600"),
        options?.includes?.("music") ? ". Silence, and what no player takes, is left out." : "");
    case "map":
      return note("No picture", "It opens in Tiled.");
    default:
      return note(nameOf(name));
  }
}
