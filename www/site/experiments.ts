// A lesson states its experiment once; presets, figures, exercises and claims are changes to it.

import type { z } from "zod";
import { Core } from "../api/engine.js";
import type { Experiment } from "../api/types.js";
import { at, Refusal } from "../refusal.js";
import { Html, html } from "./html.js";
import type { LabBlock, Patch } from "./schema.js";

type Changes = z.output<typeof Patch>;

/** `params` and `view` change key by key; the rest is replaced whole. Another scene starts afresh. */
function apply(base: Changes, changes: Changes): Changes {
  const from = changes.scene && changes.scene !== base.scene ? {} : base;
  const { scene, seed, runs, state, events, sweep, until } = { ...from, ...changes };
  const [params, view] = [
    { ...from.params, ...changes.params },
    { ...from.view, ...changes.view },
  ];
  return { scene, seed, params, runs, state, events, sweep, until, view };
}

function using<T>(experiment: Experiment, use: (core: Core) => T): T {
  const core = new Core(experiment);
  try {
    return use(core);
  } finally {
    core.free();
  }
}

export class Experiments {
  constructor(readonly lab: z.output<typeof LabBlock>) {}

  /** The lab's experiment, or the named preset of it, with `changes`. Checked by starting it. */
  resolve(changes: Changes, place: string): Experiment {
    const { presets } = this.lab;
    if (changes.preset !== undefined && !Object.hasOwn(presets, changes.preset)) {
      throw new Refusal(
        place,
        `there is no preset “${changes.preset}”. Choose from: ${Object.keys(presets).join(", ")}.`,
      );
    }
    const experiment = apply(apply(this.lab, presets[changes.preset ?? ""] ?? {}), changes) as Experiment;
    at(place, () => using(experiment, () => {}));
    return experiment;
  }
}

export function linkTo(experiment: Experiment): string {
  return using(experiment, (core) => core.use((lab) => lab.startLink()));
}

/** Each run's last stage at the view's time, tiled to about `width` × `height` pixels. */
export function pictureOf(experiment: Experiment, width: number, height: number): Html {
  return using(experiment, (core) =>
    core.use((lab) => {
      const { stages, time } = lab.view();
      const stage = lab.scene().stages.find(({ id }) => id === stages.at(-1));
      if (!stage) return html``;
      lab.advance(time, Number.POSITIVE_INFINITY);
      const { runs } = lab.live();
      const isRow = width / runs.length / stage.aspect > height / runs.length;
      const size = isRow ? ([width / runs.length, height] as const) : ([width, height / runs.length] as const);
      const tiles = runs.map((_, run) => new Html(lab.svg(run, stage.id, ...size)));
      return html`<div class="picture ${isRow ? "row" : "column"}">${tiles}</div>`;
    }),
  );
}
