// Links and exports. A browser may refuse the clipboard or a download, so each has a way by hand.

import { word } from "../words.js";
import type { Bench } from "./bench.js";
import { button, el } from "./dom.js";
import { photograph } from "./photograph.js";
import type { Tray } from "./tray.js";

export function sharing(bench: Bench, tray: Tray, pictures: HTMLElement): HTMLElement {
  const name = (ending: string) => `${bench.scene.id}.${ending}`;
  const saveText = (ending: string, text: string, remark = "") => {
    const shown = () => el("textarea", { readonly: true, rows: 6, "aria-label": name(ending) }, text);
    save(tray, name(ending), new Blob([text], { type: `text/${ending};charset=utf-8` }), shown, remark);
  };
  const saveTable = (semicolons: boolean) => {
    const isThinned = bench.live.runs.some((run) => run.thinned);
    saveText(
      "csv",
      bench.use((lab) => lab.csv(semicolons)),
      isThinned ? word("share.thinned") : "",
    );
  };
  const exports = {
    csv: () => saveTable(false),
    csv_semicolons: () => saveTable(true),
    json: () =>
      saveText(
        "json",
        bench.use((lab) => lab.experiment()),
      ),
    png: () => {
      const picture = photograph(pictures);
      picture.toBlob((blob) => blob && save(tray, name("png"), blob, () => picture));
    },
  };
  const menu = el("details", { class: "menu" }, el("summary", {}, word("share.export")));
  const items = (["csv", "csv_semicolons", "png", "json"] as const).map((kind) => {
    return button(word(`share.${kind}`), () => {
      menu.open = false;
      menu.querySelector("summary")?.focus();
      bench.attempt(exports[kind]);
    });
  });
  menu.append(el("div", {}, ...items));
  menu.addEventListener("keydown", (event) => {
    if (event.key === "Escape") menu.open = false;
  });
  return el(
    "div",
    { class: "sharing" },
    button(word("share.copy"), () => copyLink(bench, tray)),
    menu,
  );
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
