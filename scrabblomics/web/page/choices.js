// The table, the language and the conventions.

import { $, el, show } from "./dom.js";
import { blank, change, state, watch } from "./state.js";

export const OWN_TABLE = "own";
const ONLY = "only:";
const SWITCHES = ["ordinal", "digits"]; // which exclude each other

export function setUpChoices({ tables, languages, zillions }) {
  const option = (value, text = value, title = null) => el("option", { value, title }, text);
  const own = option(OWN_TABLE, "your own");
  $("table").append(
    ...tables.map(([name, about]) => (name.startsWith(ONLY) ? option(ONLY, "only…", about) : option(name, name, about))),
    own,
  );
  $("lang").append(...languages.map(({ code, name }) => option(code, name)));
  $("zillions").append(...zillions.map((name, at) => option(at ? name : "", name)));

  $("table").onchange = ({ target: { value } }) =>
    change({ table: { scrabble: "", [ONLY]: `${ONLY}e` }[value] ?? value, tiles: "" });
  $("only").oninput = ({ target }) => change({ table: ONLY + target.value, tiles: "" }, target);
  $("lang").onchange = ({ target: { value } }) => {
    const lacksTiles = !state.table && !languages.find(({ code }) => code === value).hasTiles;
    change({
      lang: value === "en" ? "" : value,
      ...(lacksTiles && { table: "letters", tiles: "" }),
      ...(!/^en\b/.test(value) && { zillions: "" }),
    });
  };
  for (const key of SWITCHES) $(key).onchange = ({ target }) => change({ ...blank(SWITCHES), [key]: target.checked ? "1" : "" });
  const conventions = ["zillions", "positive", "bound"];
  for (const key of conventions) $(key).onchange = ({ target }) => change({ [key]: target.value });

  watch(() => {
    const isOnly = state.table.startsWith(ONLY);
    own.hidden = own.disabled = state.table !== OWN_TABLE;
    show($("table"), isOnly ? ONLY : state.table || "scrabble");
    $("only-field").hidden = !isOnly;
    show($("only"), state.table.slice(ONLY.length));
    show($("lang"), state.lang || "en");
    for (const key of SWITCHES) $(key).checked = state[key] === "1";
    for (const key of conventions) show($(key), state[key]);
    if ([...SWITCHES, ...conventions].some((key) => state[key])) $("conventions").open = true;
  });
}
