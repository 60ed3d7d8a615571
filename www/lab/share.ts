// Links and exports. A browser may refuse the clipboard or a download, so each has a way by hand.

import { word } from "../words.js";
import type { Bench } from "./bench.js";
import { button, el } from "./dom.js";
import { colour } from "./theme.js";
import type { Tray } from "./tray.js";

export function sharing(bench: Bench, tray: Tray, pictures: HTMLElement): HTMLElement {
  const name = (ending: string) => `${bench.scene.id}.${ending}`;
  const saveText = (ending: string, text: string) => {
    const shown = () => el("textarea", { readonly: true, rows: 6, "aria-label": name(ending) }, text);
    save(tray, name(ending), new Blob([text], { type: `text/${ending};charset=utf-8` }), shown);
  };
  const exports = {
    csv: () =>
      saveText(
        "csv",
        bench.use((lab) => lab.csv(false)),
      ),
    csv_semicolons: () =>
      saveText(
        "csv",
        bench.use((lab) => lab.csv(true)),
      ),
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
function save(tray: Tray, name: string, content: Blob, shown: () => HTMLElement): void {
  const show = button(word("share.show"), () => show.replaceWith(shown()), { class: "link" });
  tray.tell(word("share.saved", { name }), " ", show);
  const href = URL.createObjectURL(content);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The stages and plots with their captions, as they are laid out on the page. */
function photograph(pictures: HTMLElement): HTMLCanvasElement {
  const MARGIN = 12;
  const boxes = (selector: string) => {
    return [...pictures.querySelectorAll<HTMLElement>(selector)].map(
      (part) => [part, part.getBoundingClientRect()] as const,
    );
  };
  const canvases = boxes("canvas");
  const left = Math.min(...canvases.map(([, box]) => box.left));
  const top = Math.min(...boxes(".heading").map(([, box]) => box.top));
  const width = Math.max(...canvases.map(([, box]) => box.right)) - left + 2 * MARGIN;
  const height = Math.max(...canvases.map(([, box]) => box.bottom)) - top + 2 * MARGIN;

  const photo = el("canvas", {
    width: Math.round(width * devicePixelRatio),
    height: Math.round(height * devicePixelRatio),
  });
  const context = photo.getContext("2d") as CanvasRenderingContext2D;
  context.fillStyle = colour("card");
  context.fillRect(0, 0, photo.width, photo.height);
  context.scale(devicePixelRatio, devicePixelRatio);
  context.translate(MARGIN - left, MARGIN - top);
  context.fillStyle = colour("stage");
  for (const [, box] of boxes(".stage")) context.fillRect(box.x, box.y, box.width, box.height);
  for (const [canvas, box] of canvases)
    context.drawImage(canvas as HTMLCanvasElement, box.x, box.y, box.width, box.height);
  context.textBaseline = "middle";
  for (const [caption, box] of boxes("[data-caption]")) {
    const { color, fontWeight, fontSize, fontFamily } = getComputedStyle(caption);
    Object.assign(context, { fillStyle: color, font: `${fontWeight} ${fontSize} ${fontFamily}` });
    const text = caption instanceof HTMLSelectElement ? caption.selectedOptions[0]?.text : caption.textContent;
    context.fillText(text ?? "", box.x, box.y + box.height / 2, box.width);
  }
  return photo;
}
