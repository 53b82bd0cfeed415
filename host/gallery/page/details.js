// What the manifest says of an exhibit's file, with links to its artifacts.

const LINKS_MOST = 500;

// A member may be a page or a drawing with a script in it, which the browser would run.
const isSafeToOpen = (artifact) => /\.(png|wav|json|tmj|txt|pal|mid|bin)$/i.test(artifact);

function linkTo(file, artifact) {
  return isSafeToOpen(artifact)
    ? element("a", { href: addressOf(file, artifact), target: "_blank" }, artifact)
    : artifact;
}

function artifactsOf(file) {
  const listed = file.artifacts.filter((artifact) => !frameTimeOf(file, artifact));
  const shown = listed.slice(0, LINKS_MOST).map((artifact) => linkTo(file, artifact));
  const rest = listed.length - shown.length;
  return rest > 0 ? [...shown, `and ${figure(rest)} more`] : shown;
}

function describe(file) {
  const { error } = file;
  const facts = {
    File: [file.path],
    Source: file.source && [file.source],
    Size: [counted(file.size, "byte")],
    Format: file.format && [file.format],
    Status: [element("span", { className: "status" }, file.status)],
    Error: error && [`${error.message} (${error.kind}, at offset ${figure(error.offset)})`],
    Missing: file.missing?.map((absent) => `${absent.name}, for ${absent.left_out}`),
    Companions: file.companions,
    Animations: Object.entries(file.animations ?? {}).map(([name, ms]) => `${name}/, ${ms} ms`),
    Artifacts: artifactsOf(file),
  };
  const list = element("dl");
  for (const [term, values] of Object.entries(facts)) {
    if (values?.length > 0) {
      list.append(element("dt", {}, term), ...values.map((value) => element("dd", {}, value)));
    }
  }
  return list;
}
