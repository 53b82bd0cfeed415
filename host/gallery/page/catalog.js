// Turns the manifest's lines into exhibits, sorted by folder. An exhibit is a picture, an animation
// or a sound; a file is one itself if it has none of these, or has something to report.

const STATUSES = ["ok", "partial", "failed", "unknown"];
const SQUARE = [1, 1];

const folderOf = (path) => path.slice(0, Math.max(path.lastIndexOf("/"), 0));
const isDamaged = (file) => file.error !== undefined;

// The keys come from files, and "constructor" is a fair name for one.
const lookUp = (table, key) => (table && Object.hasOwn(table, key) ? table[key] : undefined);

// Puts 2 before 10, and a folder just before its own folders. A collator is many times slower.
function sortKey(path) {
  return path.toLowerCase().replaceAll("/", "\0").replace(/\d+/g, (n) => n.padStart(10, "0"));
}

function sortedBy(list, keyOf) {
  return list
    .map((value) => ({ value, key: keyOf(value) }))
    .sort((a, b) => (a.key < b.key ? -1 : Number(a.key > b.key)))
    .map(({ value }) => value);
}

function addressOf(file, artifact) {
  return `${file.output}/${artifact}`.split("/").map(encodeURIComponent).join("/");
}

const isPicture = (artifact) => /\.png$/i.test(artifact);
const isSound = (artifact) => /\.wav$/i.test(artifact);

function frameTimeOf(file, artifact) {
  return isPicture(artifact) ? lookUp(file.animations, folderOf(artifact)) : undefined;
}

function mediaOf(file) {
  const media = new Map();
  for (const artifact of file.artifacts) {
    const frameTime = frameTimeOf(file, artifact);
    const name = frameTime ? folderOf(artifact) : artifact;
    if (media.has(name)) {
      media.get(name).artifacts.push(artifact);
    } else if (isPicture(artifact) || isSound(artifact)) {
      const kind = frameTime ? "animation" : isPicture(artifact) ? "picture" : "sound";
      const aspect = lookUp(file.aspects, name) ?? SQUARE;
      media.set(name, { kind, file, name, artifacts: [artifact], frameTime, aspect });
    }
  }
  return [...media.values()];
}

// An undamaged archive needs no exhibit: it is the folder of its files.
function exhibitsOf(file) {
  const media = mediaOf(file);
  const isOnlyFolder = file.contents && file.artifacts.length === 0;
  const needsOwn = isDamaged(file) || (media.length === 0 && !isOnlyFolder);
  return needsOwn ? [{ kind: "file", file, name: "" }, ...media] : media;
}

// What a wrapper holds alone stands beside the wrapper, not under a heading of its own.
function homeOf(file, wrappers) {
  let folder = folderOf(file.path);
  while (wrappers.has(folder)) {
    folder = folderOf(folder);
  }
  return folder;
}

// Damage comes first in its folder, and files with nothing to show come last.
function rankOf(exhibit) {
  return isDamaged(exhibit.file) ? 0 : exhibit.kind === "file" ? 2 : 1;
}

function makeCatalog(files) {
  const wrappers = new Set(files.filter((f) => f.contents?.files === 1).map((f) => f.path));
  const folders = new Map();
  for (const file of files) {
    const folder = homeOf(file, wrappers);
    if (!folders.has(folder)) {
      folders.set(folder, []);
    }
    for (const exhibit of exhibitsOf(file)) {
      exhibit.folder = folder;
      folders.get(folder).push(exhibit);
    }
  }
  return sortedBy([...folders.keys()], sortKey).flatMap((folder) =>
    sortedBy(folders.get(folder), (each) => rankOf(each) + sortKey(each.file.path)));
}

const pathOf = ({ file, name }) => (name ? `${file.path}/${name}` : file.path);

function searchTextOf(exhibit) {
  const { format, error, artifacts } = exhibit.file;
  const unshown = exhibit.kind === "file" ? artifacts : [];
  return [pathOf(exhibit), format, error?.kind, error?.message, unshown.join("\n")].join("\n");
}

// Some systems store an accent apart from its letter.
const fold = (text) => text.normalize().toLowerCase();

function selectExhibits(catalog, { search, kind, format, statuses }) {
  const words = fold(search).split(/\s+/).filter(Boolean);
  return catalog.filter((exhibit) =>
    statuses.has(exhibit.file.status) &&
    (!kind || exhibit.kind === kind) &&
    (!format || exhibit.file.format === format) &&
    words.every((word) => (exhibit.text ??= fold(searchTextOf(exhibit))).includes(word)));
}
