// The side panel's form: what differs between the runs, then what they share.

import type { Param } from "../../../pkg/timestep.js";
import type { ResolvedExperiment } from "../../api/types.js";
import { say, word } from "../../words.js";
import type { Bench } from "../bench.js";
import { button, el, whenChanged } from "../dom.js";
import { swatch } from "../theme.js";
import { choosers } from "./choosers.js";
import { Field } from "./field.js";
import { addRun, MOST_RUNS, removeRun, share, vary } from "./runs.js";

export class Form {
  readonly element = el("div", { class: "form", tabindex: -1 });
  #bench: Bench;
  #compact: boolean;
  #fields: { update(): void }[] = [];
  #more = el("details", { class: "more" });
  #build = whenChanged();

  constructor(bench: Bench, compact: boolean) {
    [this.#bench, this.#compact] = [bench, compact];
  }

  update(): void {
    const { scene, view, live } = this.#bench;
    const offered = [view.controls, view.actions, view.units, view.stages.length];
    this.#build([scene.id, offered, live.compared, live.runs.length, live.state_size], () => {
      const focused = this.element.querySelector(":focus");
      this.#fields = [];
      this.element.replaceChildren(...this.#comparison(), ...this.#shared());
      // The button that was pressed may be gone; the keyboard must not fall back to the top of the page.
      const successor = this.element.querySelector<HTMLElement>(`select[name="${focused?.getAttribute("name")}"]`);
      if (focused) (successor ?? this.element).focus();
    });
    for (const field of this.#fields) field.update();
  }

  #params(ids: string[]): Param[] {
    return ids.flatMap((id) => this.#bench.scene.params.filter((param) => param.id === id));
  }

  #field(param: Param, run?: number): HTMLElement {
    const field = new Field(this.#bench, param, run, this.#bench.live.state_size !== null && param.yields_to_state);
    this.#fields.push(field);
    return field.element;
  }

  #reshaping(change: (experiment: ResolvedExperiment) => void): () => void {
    return () => this.#bench.attempt(() => this.#bench.reshape(change));
  }

  #comparison(): HTMLElement[] {
    const { live, view } = this.#bench;
    if (live.runs.length === 1) return [];
    const compared = this.#params(live.compared.filter((id) => !this.#compact || view.controls.includes(id)));
    const rows = live.runs.map((_, run) => {
      const remove = this.#reshaping((experiment) => removeRun(experiment, run));
      return el(
        "div",
        { class: "run" },
        swatch(run),
        el("div", {}, ...compared.map((param) => this.#field(param, run))),
        !this.#compact &&
          button("×", remove, { class: "icon", "aria-label": word("form.remove_run", { number: run + 1 }) }),
      );
    });
    if (this.#compact) return compared.length ? rows : [];
    const chips = compared.map((param) => {
      const label = say(param.label);
      const attributes = {
        class: "chip",
        "aria-label": word("form.share", { label }),
        title: word("form.share", { label }),
      };
      return button(
        label,
        this.#reshaping((experiment) => share(experiment, param.id)),
        attributes,
      );
    });
    const title = el("div", { class: "title" }, el("span", {}, word("form.compare")), ...chips);
    return [title, ...rows, el("div", { class: "links" }, this.#addButton(), this.#varyList())];
  }

  #addButton(): HTMLElement | false {
    const { live, view, scene } = this.#bench;
    const [differing] = [...this.#params([...live.compared, ...view.controls]), ...scene.params];
    const add = this.#reshaping((experiment) => addRun(experiment, differing as Param));
    return live.runs.length < MOST_RUNS && button(word("form.add_run"), add, { class: "link" });
  }

  #varyList(): HTMLElement {
    const { scene, live } = this.#bench;
    const others = scene.params.filter(({ id }) => !live.compared.includes(id));
    const onchange = this.#reshaping((experiment) => vary(experiment, list.value));
    const options = [new Option(word("form.vary"), ""), ...others.map(({ id, label }) => new Option(say(label), id))];
    const list = el("select", { class: "link", "aria-label": word("form.vary_label"), onchange }, ...options);
    return list;
  }

  #actions(isWanted: (id: string) => boolean): HTMLElement {
    const bench = this.#bench;
    const buttons = bench.scene.actions
      .filter(({ id }) => isWanted(id))
      .map(({ id, label }) => button(say(label), () => bench.attempt(() => bench.tune((lab) => lab.act(id)))));
    const measure = button(word("form.measure"), () => bench.attempt(() => bench.measure()), { class: "measure" });
    return el("div", { class: "actions" }, ...buttons, bench.table !== undefined && isWanted("measure") && measure);
  }

  /** A parameter's heading stands for those after it too, so it shows before the first that is listed. */
  #underHeadings(isListed: (param: Param) => boolean): HTMLElement[] {
    let heading: Param["heading"] = null;
    return this.#bench.scene.params.flatMap((param) => {
      heading = param.heading ?? heading;
      if (!isListed(param)) return [];
      const title = heading ? [el("div", { class: "title" }, el("span", {}, say(heading)))] : [];
      heading = null;
      return [...title, this.#field(param)];
    });
  }

  #shared(): HTMLElement[] {
    const { view, live } = this.#bench;
    const isShared = ({ id }: Param) => !live.compared.includes(id);
    const lists = choosers(this.#bench);
    this.#fields.push(...lists);
    const main = view.controls.flatMap((id) => [
      ...this.#params([id])
        .filter(isShared)
        .map((param) => this.#field(param)),
      ...lists.filter((list) => list.id === id).map((list) => list.element),
    ]);
    const buttons = this.#actions((id) => view.actions.includes(id));
    if (this.#compact) return [...main, buttons];

    this.#more.replaceChildren(
      el("summary", {}, word("form.more")),
      this.#actions((id) => id === "measure" && !view.actions.includes(id)),
      ...lists.filter(({ id }) => !view.controls.includes(id)).map((list) => list.element),
      ...this.#underHeadings((param) => isShared(param) && !view.controls.includes(param.id)),
    );
    const title = el(
      "div",
      { class: "title" },
      el("span", {}, word("form.parameters")),
      live.runs.length === 1 && this.#addButton(),
    );
    return [title, ...main, buttons, this.#more];
  }
}
