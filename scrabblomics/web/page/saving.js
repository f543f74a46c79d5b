// Every button with data-save asks for a file, which the browser then saves.

import { $, el } from "./dom.js";
import { Job } from "./job.js";
import { QUESTION, scoring } from "./state.js";
import { command } from "./text.js";

function file({ name, content, command: line }) {
  const bytes = Uint8Array.from(atob(content), (character) => character.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  $("saved").replaceChildren(
    el("p", {}, el("strong", {}, name), ` is in your downloads.${line ? " This command gives the same:" : ""}`),
    line ? command(line) : "",
  );
}

export function setUpSaving() {
  const job = new Job($("saving-status"), { label: "Making the file" });
  function close() {
    job.stop();
    $("saving").hidden = true;
  }
  $("close-saving").onclick = close;
  addEventListener("keydown", ({ key }) => key === "Escape" && close());
  addEventListener("click", ({ target }) => {
    const { save, ...fields } = target.dataset ?? {};
    if (!save) return;
    $("saving").hidden = false;
    $("saved").replaceChildren(el("p", {}, "Your file is being made."));
    const asked = { ...scoring("bound", "figure", ...QUESTION), ...fields };
    job.run(save, asked, { file }).then(() => $("saving-status").querySelector(".error, button") && $("saved").replaceChildren());
  });
}
