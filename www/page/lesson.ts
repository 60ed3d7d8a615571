// What a lesson page does around its labs: the prediction, links that set up the lab, exercises.

import { withEngine } from "../api/engine.js";
import { isInputError } from "../api/types.js";
import { say, word } from "../words.js";

export function enliven(ready: Promise<void>): void {
  document.documentElement.classList.add("scripted");
  document.addEventListener("click", (event) => {
    const target = event.target as Element;
    const choice = target.closest<HTMLButtonElement>(".predict button");
    if (choice) predict(choice);
    const link = target.closest<HTMLAnchorElement>('a[href^="#x="]');
    if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
      event.preventDefault();
      setUpLab(link);
    }
  });
  document.addEventListener("submit", (event) => {
    const form = event.target as HTMLFormElement;
    if (!form.matches(".exercise form")) return;
    event.preventDefault();
    const output = form.querySelector("output") as HTMLOutputElement;
    ready.then(
      () => mark(form, output),
      () => output.replaceChildren(word("exercise.no_lab")),
    );
  });
}

function mainLab(): HTMLElementTagNameMap["timestep-lab"] | null {
  return document.querySelector("timestep-lab[address]");
}

function predict(choice: HTMLButtonElement): void {
  for (const button of choice.parentElement?.querySelectorAll("button") ?? []) {
    button.setAttribute("aria-pressed", String(button === choice));
  }
  mainLab()?.removeAttribute("quiet");
}

/** A lab far above is brought into view, and Back returns to the text. */
function setUpLab(link: HTMLAnchorElement): void {
  const lab = mainLab();
  if (!lab) return;
  try {
    history.pushState(null, "", link.hash);
  } catch {
    // A sandboxed page has no history; the lab is set up all the same.
  }
  lab.experiment = link.hash;
  lab.removeAttribute("quiet");
  lab.scrollIntoView({ block: "start" });
  lab.focus({ preventScroll: true });
}

function mark(form: HTMLFormElement, output: HTMLOutputElement): void {
  const show = (verdict: "right" | "wrong", ...content: (Node | string)[]) => {
    output.className = verdict;
    output.replaceChildren(...content);
  };
  try {
    const typed = (form.elements.namedItem("answer") as HTMLInputElement).value;
    const given = withEngine((glue) => glue.readNumber(typed));
    // The right answer comes first, then known mistakes, then a hint that fits any number.
    const reply = [...form.querySelectorAll("template")].find(({ dataset }) => {
      return !dataset.near || Math.abs(given - Number(dataset.near)) <= Number(dataset.within) * (1 + 1e-9);
    }) as HTMLTemplateElement;
    show(reply.className === "right" ? "right" : "wrong", reply.content.cloneNode(true));
  } catch (error) {
    if (!isInputError(error)) throw error;
    show("wrong", say(error.reason));
  }
}
