// What the forms for figures and for videos share: the card, the preview, and the refusal of bad choices.

import type { Composition, Contents } from "../lab/composer/composition.js";
import type { LabController } from "../lab/controller.js";
import { button, el, onSubmit, setText } from "../lab/dom.js";
import type { ExportRequest } from "../lab/exporting.js";
import { FormError } from "./fields.js";
import { Popover } from "./popover.js";
import { services, translate } from "./services.js";

/** The picture that a form asks for. */
export interface Layout {
  contents: Contents;
  /** The size in layout pixels. The smaller it is, the larger the lettering is in the file. */
  width: number;
  height: number;
}

export interface FormDescription<Plan extends { layout: Layout }> {
  title: string;
  fields: { element: HTMLElement }[];
  submitLabel: string;
  isForPaper: boolean;
  /** Reads the fields, or throws a `FormError`. */
  read(): Plan;
  summarise(plan: Plan): string;
  submit(plan: Plan): void;
}

export function compose(lab: LabController, { contents, width, height }: Layout): Composition {
  return new services.Composition(lab, contents, width, height);
}

/** Paints the lab as it is now, on a canvas of the given size in pixels. */
export function paintStill(
  lab: LabController,
  layout: Layout,
  size: { width: number; height: number },
  isForPaper: boolean,
): HTMLCanvasElement {
  const sheet = new services.CanvasSheet({ ...size, scale: size.width / layout.width, isForPaper });
  const paint = () => compose(lab, layout).paint(sheet);
  try {
    if (isForPaper) services.inLightTheme(paint);
    else paint();
  } finally {
    sheet.free();
  }
  return sheet.canvas;
}

/** A picture that is as large as `room` on the screen. */
function previewOf(lab: LabController, layout: Layout, room: HTMLElement, isForPaper: boolean): HTMLCanvasElement {
  const scale = devicePixelRatio * Math.min(room.clientWidth / layout.width, room.clientHeight / layout.height);
  const size = { width: Math.round(scale * layout.width), height: Math.round(scale * layout.height) };
  const canvas = paintStill(lab, layout, size, isForPaper);
  return Object.assign(canvas, { role: "img", ariaLabel: translate("export.preview") });
}

/** Calls `close` when the user turns to something else, since the lab may then change under the form. */
function closeOnLeaving(card: HTMLElement, close: () => void, signal: AbortSignal): void {
  const closeIfOutside = (event: Event) => event.composedPath().includes(card) || close();
  for (const name of ["pointerdown", "keyup"])
    document.addEventListener(name, closeIfOutside, { capture: true, signal });
  for (const name of ["popstate", "hashchange"]) window.addEventListener(name, close, { signal });
  card.addEventListener("keydown", (event) => {
    // The lab's shortcuts would change it.
    event.stopPropagation();
    if (event.key !== "Escape") return;
    event.preventDefault();
    close();
  });
}

export function showForm<Plan extends { layout: Layout }>(
  { lab, menu }: ExportRequest,
  description: FormDescription<Plan>,
): void {
  const preview = el("div", { class: "proof" });
  const summary = el("p", { class: "outcome", role: "status" });
  const problem = el("p", { class: "refusal", id: "export-refusal", role: "alert" });
  const fields = el("div", { class: "choices" }, ...description.fields.map(({ element }) => element));
  const withholding = lab.prediction && el("p", { class: "outcome" }, translate("export.withheld"));
  const listeners = new AbortController();

  const close = () => {
    listeners.abort();
    popover.close();
  };
  const check = (): Plan | FormError => {
    try {
      const plan = description.read();
      return compose(lab, plan.layout).fits ? plan : new FormError(translate("export.cramped"));
    } catch (error) {
      if (error instanceof FormError) return error;
      throw error;
    }
  };
  const update = () => {
    const result = check();
    const error = result instanceof FormError ? result : undefined;
    for (const input of fields.querySelectorAll("[type=text]")) {
      input.ariaInvalid = input === error?.control ? "true" : null;
      input.setAttribute("aria-describedby", input === error?.control ? problem.id : "");
    }
    setText(problem, error?.message ?? "");
    setText(summary, result instanceof FormError ? "" : description.summarise(result));
    preview.classList.toggle("stale", error !== undefined);
    if (!(result instanceof FormError))
      preview.replaceChildren(previewOf(lab, result.layout, preview, description.isForPaper));
  };
  const submit = () => {
    const result = check();
    if (result instanceof FormError) {
      result.control?.focus();
      return;
    }
    close();
    description.submit(result);
  };

  const form = el(
    "form",
    { oninput: () => lab.tryAction(update) },
    el(
      "div",
      { class: "banner" },
      el("strong", {}, description.title),
      button("×", close, { class: "icon", "aria-label": translate("export.close") }),
    ),
    preview,
    fields,
    el(
      "div",
      { class: "finish" },
      el("div", {}, summary, withholding, problem),
      el("button", {}, description.submitLabel),
    ),
  );
  onSubmit(form, () => lab.tryAction(submit));
  const popover = new Popover(menu, { class: "export", role: "dialog", "aria-label": description.title }, form);
  fields.querySelector("select")?.focus({ preventScroll: true });
  closeOnLeaving(popover.element, close, listeners.signal);
  update();
}
