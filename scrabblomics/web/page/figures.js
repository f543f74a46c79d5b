// The figures of a scoring, as the command draws them.

import { $, el } from "./dom.js";
import { panel } from "./panel.js";
import { change, scoring, state, watch } from "./state.js";
import { command, picture } from "./text.js";

const TITLES = { histogram: "Scores", density: "Prime and dividing shares", grid: "Basins" };

export function setUpFigures({ figures }) {
  for (const [at, kind] of figures.entries()) {
    const figure = at ? kind : "";
    const chip = el("button", { onclick: () => change({ figure }) }, TITLES[kind] ?? kind[0].toUpperCase() + kind.slice(1));
    $("figure-kinds").append(chip);
    watch(() => (chip.ariaPressed = String((state.figure || figures[0]) === kind)));
  }
  panel({
    question: () => "figure",
    fields: () => scoring("bound", "figure"),
    label: "Drawing",
    status: "figure-status",
    outputs: ["figure"],
    view: "figures",
    delay: 150,
    parts: { picture: (drawn) => $("figure").append(picture(drawn), command(drawn.command)) },
  });
}
