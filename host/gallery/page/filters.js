// The header: where we are, the search, and the choice of kind and format.
import { byId, element, figure, span } from "./elements.js";
import { formatCounts, gamesOf, nameOf } from "./catalog.js";
import { go, linkTo, readRoute } from "./route.js";

const KIND_LABELS = {
  damaged: "Damaged", map: "Maps", picture: "Pictures", animation: "Animations", song: "Music",
  sound: "Sounds", text: "Texts", palette: "Palettes", facts: "Facts", data: "Data",
  unknown: "Unknown",
};

export function setUpFilters() {
  for (const value of Object.keys(formatCounts).sort()) {
    byId("format").append(element("option", { value }, value));
  }
  byId("format").oninput = () => go({ format: byId("format").value || null });
  byId("search").oninput = () =>
    go({ search: byId("search").value || null }, { isSmall: readRoute().search !== null });
  for (const [kind, label] of [["", "All"], ...Object.entries(KIND_LABELS)]) {
    const onclick = () => go({ kind: kind || null });
    byId("kinds").append(element("button", { value: kind, onclick }, label, span("figure")));
  }
}

function drawTrail(route, shown) {
  const steps = [element("a", { href: "#" }, "retrodec")];
  if (route.game !== null) {
    const name = shown[0]?.name ?? route.game;
    steps.push(element("a", { href: linkTo({ game: route.game }) }, name));
  }
  if (route.file) {
    steps.push(span("", nameOf(route.file)));
  }
  byId("trail").replaceChildren(...steps);
  document.title = steps.map((step) => step.textContent).reverse().join(" · ");
}

export function drawFilters(route) {
  const shown = gamesOf(route);
  drawTrail(route, shown);
  if (byId("search").value !== (route.search ?? "")) {
    byId("search").value = route.search ?? "";
  }
  byId("format").value = route.format ?? "";
  for (const button of byId("kinds").children) {
    const count = shown.reduce((sum, game) => sum + game.countOf(button.value), 0);
    const isChosen = button.value === (route.kind ?? "");
    button.setAttribute("aria-pressed", isChosen);
    button.hidden = button.value !== "" && count === 0 && !isChosen;
    button.lastChild.textContent = button.value && ` ${figure(count)}`;
  }
}
