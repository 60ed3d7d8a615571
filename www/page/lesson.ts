// What a lesson page does around its labs: the prediction, links that set up the lab, exercises.

import { withEngine } from "../api/engine.js";
import { isInputError } from "../api/types.js";
import { button, el } from "../lab/dom.js";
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
  for (const other of choice.parentElement?.querySelectorAll("button") ?? []) {
    other.setAttribute("aria-pressed", String(other === choice));
  }
  mainLab()?.removeAttribute("quiet");
}

function setUpLab(link: HTMLAnchorElement): void {
  const lab = mainLab();
  if (!lab) return;
  lab.pause();
  lab.experiment = link.hash;
  lab.removeAttribute("quiet");
  if (link.closest(".predict")) {
    lab.play();
    return;
  }
  lab.scrollIntoView({ block: "start" });
  lab.focus({ preventScroll: true });
  offerWayBack(link);
}

/** The lab is far above the text, so the exercise's question and a way back come along. */
function offerWayBack(link: HTMLAnchorElement): void {
  document.querySelector(".way-back")?.remove();
  const exercise = link.closest(".exercise");
  const goBack = () => {
    const place = exercise?.querySelector("input") ?? link;
    place.scrollIntoView({ block: "center" });
    place.focus({ preventScroll: true });
  };
  const back = button(word(exercise ? "exercise.back" : "site.back"), goBack);
  const dock = el("div", { class: "way-back" }, exercise?.querySelector("p")?.cloneNode(true), back);
  mainLab()?.after(dock);
  const watcher = new IntersectionObserver((sightings) => {
    if (!sightings.some(({ isIntersecting }) => isIntersecting)) return;
    dock.remove();
    watcher.disconnect();
  });
  watcher.observe(link);
}

function mark(form: HTMLFormElement, output: HTMLOutputElement): void {
  const show = (verdict: "right" | "wrong", ...content: (Node | string)[]) => {
    output.className = verdict;
    output.replaceChildren(...content);
  };
  try {
    const field = form.elements.namedItem("answer") as HTMLInputElement;
    const [entry, unit = ""] = [field.value.trim(), field.dataset.unit];
    const typed = entry.endsWith(unit) ? entry.slice(0, entry.length - unit.length) : entry;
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
