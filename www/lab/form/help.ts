// A parameter's line of help, which a small button unfolds.

import type { Param } from "../../../pkg/timestep.js";
import { textOf, translate } from "../../i18n.js";
import { button, el } from "../dom.js";

export interface Help {
  toggle: HTMLButtonElement;
  /** The text. Even while it is folded, a screen reader reads it as the description of a field that names its id. */
  line: HTMLElement;
}

let helpCount = 0;

export function createHelp(param: Param): Help | undefined {
  const text = textOf(param.help);
  if (!text) return undefined;
  const line = el("p", { class: "help", id: `help-${++helpCount}`, hidden: true }, text);
  const onclick = () => {
    line.hidden = !line.hidden;
    toggle.ariaExpanded = String(!line.hidden);
  };
  const toggle = button("", onclick, {
    class: "icon explain",
    title: text,
    "aria-label": translate("form.help", { label: textOf(param.label) }),
    "aria-expanded": "false",
    "aria-controls": line.id,
  });
  return { toggle, line };
}
