// Links and exports. A browser may refuse the clipboard or a download, so each has a way by hand.

import type { Lab } from "../../pkg/timestep.js";
import { sweepCsv } from "../api/sweep.js";
import { say, word } from "../words.js";
import type { Bench } from "./bench.js";
import { button, el } from "./dom.js";
import { menu } from "./menu.js";
import { photograph } from "./photograph.js";
import type { Tray } from "./tray.js";

export function sharing(bench: Bench, tray: Tray, pictures: HTMLElement): HTMLElement[] {
  return [
    button(word("share.copy"), () => copyLink(bench, tray)),
    menu(bench, word("share.export"), () => exportsOf(bench, tray, pictures)),
  ];
}

type Export = [label: string, write: () => void];

/** What can be saved just now. */
function exportsOf(bench: Bench, tray: Tray, pictures: HTMLElement): Export[] {
  const { scene, live } = bench;
  const text = (label: string, ending: string, write: (lab: Lab) => string, remark = ""): Export => {
    const name = `${scene.id}${ending}`;
    return [label, () => saveText(tray, name, bench.use(write), remark)];
  };
  const swept = bench.tools.sweeper.results;
  const thinned = live.runs.some((run) => run.thinned) ? word("share.thinned") : "";
  const measurements = [
    text(word("share.measurements"), "-measurements.csv", (lab) => lab.measurementsCsv(false)),
    text(word("share.measurements_semicolons"), "-measurements.csv", (lab) => lab.measurementsCsv(true)),
  ];
  const states = scene.exports.flatMap(({ id, label, ending }) => {
    if (live.runs.length === 1) return [text(say(label), `.${ending}`, (lab) => lab.export(id, 0))];
    return live.runs.map((_, run) => {
      const named = word("form.of_run", { label: say(label), number: run + 1 });
      return text(named, `-${run + 1}.${ending}`, (lab) => lab.export(id, run));
    });
  });
  const savePicture = () => {
    const picture = photograph(pictures);
    picture.toBlob((blob) => blob && save(tray, `${scene.id}.png`, blob, () => picture));
  };
  return [
    text(word("share.csv"), ".csv", (lab) => lab.csv(false), thinned),
    text(word("share.csv_semicolons"), ".csv", (lab) => lab.csv(true), thinned),
    ...(live.measurements > 0 ? measurements : []),
    ...(swept ? [text(word("share.sweep"), "-sweep.csv", () => sweepCsv(swept))] : []),
    ...states,
    [word("share.png"), savePicture],
    text(word("share.json"), ".json", (lab) => lab.experiment()),
  ];
}

export function saveText(tray: Tray, name: string, text: string, remark = ""): void {
  const shown = () => el("textarea", { readonly: true, rows: 6, "aria-label": name }, text);
  // Told that it is text, a browser would add .txt to an ending that it does not know.
  save(tray, name, new Blob([text], { type: "application/octet-stream" }), shown, remark);
}

async function copyLink(bench: Bench, tray: Tray): Promise<void> {
  const link = location.href.replace(/#.*/, "") + bench.use((lab) => lab.link());
  try {
    await navigator.clipboard.writeText(link);
    tray.tell(word("share.copied"));
  } catch {
    const field = el("input", { readonly: true, value: link, "aria-label": word("share.copy") });
    tray.tell(word("share.copy_by_hand"), field);
    field.select();
  }
}

/** A page cannot tell whether a download was blocked, so the other way is always offered. */
function save(tray: Tray, name: string, content: Blob, shown: () => HTMLElement, remark = ""): void {
  const show = button(word("share.show"), () => show.replaceWith(shown()), { class: "link" });
  tray.tell(word("share.saved", { name }), ` ${remark} `, show);
  const href = URL.createObjectURL(content);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
