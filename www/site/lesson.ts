// Compiles one lesson file. `docs/lessons.md` describes the format.

import type { z } from "zod";
import type { Experiment } from "../api/types.js";
import { Refusal } from "../refusal.js";
import { word } from "../words.js";
import { backs, type Claim, showing, statedNumber } from "./claims.js";
import { Experiments, linkTo, pictureOf } from "./experiments.js";
import { type Html, html } from "./html.js";
import { type Extensions, fencesIn, renderProse } from "./prose.js";
import { quote } from "./quote.js";
import * as schema from "./schema.js";
import { type Block, placeOf, readBlock } from "./schema.js";

/** What a lesson needs of the disk. Each refuses a path that it cannot serve. */
export interface Files {
  readSource(path: string, place: string): string;
  needPicture(path: string, place: string): void;
}

export interface Lesson extends z.output<typeof schema.LessonHead> {
  id: string;
  prediction: { question: Html; test: string; outcome: Html | undefined } | undefined;
  lab: Html;
  body: Html;
  /** The experiment that the front page shows. */
  picture: Experiment;
  claims: Claim[];
  minutes: number | undefined;
}

/** Splits a file into the YAML between its two `---` lines and the rest. */
export function splitHead(file: string, source: string): [head: Block, body: Block] {
  const text = source.replace(/\r\n?/g, "\n");
  const match = /^(\s*---[ \t]*\n)([\s\S]*?)^---[ \t]*$/my.exec(text);
  if (!match) throw new Refusal(placeOf({ file, line: 1 }), "a lesson starts with its title between two lines of ---.");
  const [whole, opening = "", head = ""] = match;
  return [
    { file, line: opening.split("\n").length, text: head },
    { file, line: whole.split("\n").length, text: text.slice(whole.length) },
  ];
}

export function compileLesson(id: string, file: string, text: string, files: Files): Lesson {
  const [headBlock, body] = splitHead(file, text);
  const head = readBlock(headBlock, schema.LessonHead);
  const [labBlock, secondLab] = fencesIn(body, "lab");
  if (!labBlock || secondLab) throw new Refusal(placeOf(secondLab ?? body), "a lesson has exactly one ```lab block.");

  const compiler = new Compiler(labBlock, fencesIn(body, "claims"), files);
  const [prose, { predict }] = [renderProse(body, compiler), head];
  return {
    ...head,
    id,
    prediction: predict && {
      question: compiler.inline(predict.question, headBlock),
      test: linkTo(
        compiler.experiments.resolve({ preset: predict.preset ?? compiler.firstPreset }, placeOf(headBlock)),
      ),
      outcome: predict.outcome ? compiler.inline(predict.outcome, headBlock) : undefined,
    },
    lab: compiler.lab({ waitsForPrediction: head.predict !== undefined }),
    body: html`${prose}${compiler.claimsTable(body)}`,
    picture: compiler.experiments.resolve(compiler.experiments.lab.picture, placeOf(labBlock)),
    claims: [...compiler.claims.values()],
    minutes: compiler.minutes,
  };
}

function fallback(experiment: Experiment): Html {
  return html`${pictureOf(experiment, 900, 300)}<noscript><p>${word("lab.no_script")}</p></noscript>`;
}

class Compiler implements Extensions {
  readonly experiments: Experiments;
  readonly claims = new Map<string, Claim>();
  minutes: number | undefined;
  #exercises = 0;

  constructor(
    private labBlock: Block,
    claimBlocks: Block[],
    private files: Files,
  ) {
    this.experiments = new Experiments(readBlock(labBlock, schema.LabBlock));
    this.experiments.resolve({}, placeOf(labBlock));
    for (const block of claimBlocks) {
      for (const [id, claim] of Object.entries(readBlock(block, schema.ClaimsBlock))) {
        const place = `${placeOf(block)}, claim ${id}`;
        if (this.claims.has(id)) throw new Refusal(place, "is given twice.");
        const experiment = this.experiments.resolve(claim, place);
        if (claim.run >= (experiment.runs?.length || 1)) throw new Refusal(place, `there is no run ${claim.run}.`);
        this.claims.set(id, { ...claim, id, place, experiment });
      }
    }
  }

  get firstPreset(): string | undefined {
    return Object.keys(this.experiments.lab.presets)[0];
  }

  /** The page's main lab. It opens on its first preset. */
  lab({ waitsForPrediction }: { waitsForPrediction: boolean }): Html {
    const place = placeOf(this.labBlock);
    const presets = Object.entries(this.experiments.lab.presets).map(([preset, { name }]) => {
      return { name, experiment: this.experiments.resolve({ preset }, `${place}, preset ${preset}`) };
    });
    const first = presets[0]?.experiment ?? this.experiments.resolve({}, place);
    const list = JSON.stringify(presets.map(({ name, experiment }) => ({ name, link: linkTo(experiment) })));
    return html`<timestep-lab address${waitsForPrediction && " quiet"} tabindex="-1" experiment="${linkTo(first)}" presets="${list}">
${fallback(first)}</timestep-lab>`;
  }

  link(href: string, text: string, place: string): string {
    const [, kind, id = ""] = /^(preset|claim):(.*)/.exec(href) ?? [];
    if (kind === "preset") return linkTo(this.experiments.resolve({ preset: id }, place));
    if (kind !== "claim") return href;
    const claim = this.#claim(id, place);
    const stated = statedNumber(text);
    if (stated && !backs(claim, ...stated)) {
      throw new Refusal(place, `the text says “${text}”, but claim ${id} expects ${claim.expect}.`);
    }
    return linkTo(showing(claim));
  }

  picture(source: string, place: string): void {
    if (!URL.canParse(source)) this.files.needPicture(decodeURI(source), place);
  }

  fence(kind: string, block: Block): Html | undefined {
    if (kind === "lab" || kind === "claims") return html``;
    if (kind === "figure") return this.#figure(block);
    if (kind === "source") return this.#source(block);
    if (kind === "exercise") return this.#exercise(block);
    return kind === "instructor" ? this.#instructor(block) : undefined;
  }

  inline(text: string, block: Block): Html {
    return renderProse({ ...block, text }, this, { inline: true });
  }

  claimsTable(body: Block): Html | false {
    const rows = [...this.claims.values()].map((claim) => {
      const { what, expect, within, source } = claim;
      const value = `${expect}${within ? ` ± ${within}` : ""}`.replace(/^-/, "−");
      return html`<tr><td><a href="${linkTo(showing(claim))}">${this.inline(what, body)}</a></td><td class="number">${value}</td><td>${this.inline(source, body)}</td></tr>`;
    });
    const headings = (["site.claim_quantity", "site.claim_value", "site.claim_source"] as const).map(
      (key) => html`<th>${word(key)}</th>`,
    );
    return (
      rows.length > 0 &&
      html`<details class="aside"><summary>${word("site.claims")}</summary>
<div class="table" tabindex="0"><table><thead><tr>${headings}</tr></thead><tbody>${rows}</tbody></table></div></details>`
    );
  }

  #claim(id: string, place: string): Claim {
    const claim = this.claims.get(id);
    if (!claim) throw new Refusal(place, `there is no claim “${id}”.`);
    return claim;
  }

  #figure(block: Block): Html {
    const figure = readBlock(block, schema.FigureBlock);
    const experiment = this.experiments.resolve(figure, placeOf(block));
    return html`<figure class="live"><timestep-lab compact experiment="${linkTo(experiment)}">${fallback(experiment)}</timestep-lab>
<figcaption>${this.inline(figure.caption, block)}</figcaption></figure>`;
  }

  #source(block: Block): Html {
    const { file, items } = readBlock(block, schema.SourceBlock);
    const listing = quote(this.files.readSource(file, placeOf(block)), items, placeOf(block));
    return html`<figure class="source"><pre tabindex="0"><code>${listing}</code></pre>
<figcaption>${word("site.source", { path: file })}</figcaption></figure>`;
  }

  #exercise(block: Block): Html {
    const { question, set_up, answer, within, unit, claim, right, mistakes, hint, worked } = readBlock(
      block,
      schema.ExerciseBlock,
    );
    const place = placeOf(block);
    if (!backs(this.#claim(claim, place), answer, within)) {
      throw new Refusal(place, `the answer ${answer} is not what claim ${claim} expects or sets.`);
    }
    const number = ++this.#exercises;
    const reply = (verdict: "right" | "wrong", text: string, near?: number) => {
      const range = near !== undefined && html` data-near="${near}" data-within="${within}"`;
      return html`<template class="${verdict}"${range}><strong>${word(`exercise.${verdict}`)}</strong> ${this.inline(text, block)}</template>`;
    };
    return html`<section class="exercise"><h3>${word("exercise.title", { number })}</h3>
${renderProse({ ...block, text: question }, this)}
<form><a href="${linkTo(this.experiments.resolve(set_up, place))}">${word("exercise.set_up")}</a>
<label>${word("exercise.answer")} <input name="answer" data-unit="${unit}" autocomplete="off"> ${unit}</label>
<button>${word("exercise.check")}</button><output></output>
${reply("right", right, answer)}${mistakes.map(({ near, say }) => reply("wrong", say, near))}${reply("wrong", hint)}</form>
<details><summary>${word("exercise.worked")}</summary>${renderProse({ ...block, text: worked }, this)}</details></section>`;
  }

  #instructor(block: Block): Html {
    const { minutes, aims, misconceptions } = readBlock(block, schema.InstructorBlock);
    this.minutes = minutes;
    const list = (items: string[]) => html`<ul>${items.map((item) => html`<li>${this.inline(item, block)}</li>`)}</ul>`;
    return html`<details class="aside"><summary>${word("site.instructor")}</summary>
<h3>${word("site.aims")}</h3>${list(aims)}
<h3>${word("site.time")}</h3><p>${word("site.minutes", { minutes })}</p>
<h3>${word("site.misconceptions")}</h3>${list(misconceptions)}</details>`;
  }
}
