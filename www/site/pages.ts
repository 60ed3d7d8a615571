// The two kinds of page. All addresses are relative, so a site works under any path.

import { word } from "../words.js";
import type { Course } from "./course.js";
import { pictureOf } from "./experiments.js";
import { type Html, html } from "./html.js";
import type { Lesson } from "./lesson.js";

/** File names within assets/. */
export interface Assets {
  script: string;
  styles: string;
  palette: string;
}

const ICON = `data:image/svg+xml,${encodeURIComponent(
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><rect width="16" height="16" rx="4" fill="#c2500a"/><path d="M3 12h3.3V8h3.4V4H13" fill="none" stroke="#fff" stroke-width="1.8"/></svg>',
)}`;

function page(title: string, summary: string, up: string, assets: Assets, head: Html | false, body: Html): string {
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<meta name="description" content="${summary}">
<link rel="icon" href="${ICON}">
<link rel="stylesheet" href="${up}assets/${assets.palette}">
<link rel="stylesheet" href="${up}assets/${assets.styles}">
${head}
</head>
<body>
${body}
<footer>${word("site.licence")}</footer>
</body>
</html>
`.markup;
}

function fileOf(lesson: Lesson): string {
  return `${encodeURIComponent(lesson.id)}.html`;
}

function foundations(course: Course, lesson: Lesson): Lesson[] {
  return course.lessons.filter(({ id }) => lesson.builds_on.includes(id));
}

export function frontPage(course: Course, assets: Assets): string {
  const [first] = course.lessons as [Lesson];
  const cards = course.lessons.map((lesson, index) => {
    const earlier = foundations(course, lesson).map(({ name }) => name);
    const facts = [
      earlier.length ? `${word("site.builds_on")} ${earlier.join(", ")}` : word("site.start_here"),
      lesson.minutes && word("site.minutes", { minutes: lesson.minutes }),
    ];
    return html`<li class="card">${pictureOf(lesson.picture, 400, 225)}
<p class="name"><span>${index + 1}</span> ${lesson.name} <small>${lesson.part}</small></p>
<h2><a href="lessons/${fileOf(lesson)}">${lesson.title}</a></h2>
<p>${lesson.summary}</p><p class="facts">${facts.filter(Boolean).join(" · ")}</p></li>`;
  });
  const body = html`<main class="front">
<div class="path"><div class="welcome"><h1>${course.title}</h1><p>${course.summary}</p>
<a class="begin" href="lessons/${fileOf(first)}">${word("site.begin", { name: first.name })}</a></div>
<ol>${cards}</ol></div>
<article>${course.introduction}</article></main>`;
  return page(course.title, course.summary, "", assets, false, body);
}

export function lessonPage(course: Course, lesson: Lesson, assets: Assets): string {
  const index = course.lessons.indexOf(lesson);
  const [previous, next] = [course.lessons[index - 1], course.lessons[index + 1]];
  const list = course.lessons.map((each) => {
    return html`<li><a href="${fileOf(each)}"${each === lesson && html` aria-current="page"`}>${each.name}</a></li>`;
  });
  const choices = [...(lesson.predict?.choices ?? []), word("site.skip")];
  const prediction = html`<div class="predict"><p><strong>${word("site.predict")}</strong> ${lesson.prediction?.question}</p>
<div>${choices.map((choice) => html`<button type="button" aria-pressed="false">${choice}</button>`)}
<a href="${lesson.prediction?.test}">${word("site.test_it")}</a></div></div>`;
  const outcome = lesson.prediction?.outcome;
  const earlier = foundations(course, lesson).map(
    (each, i) => html`${i > 0 && ", "}<a href="${fileOf(each)}">${each.name}</a>`,
  );

  const body = html`<header><nav aria-label="${word("site.course")}"><a class="home" href="../index.html">${course.title}</a>
<details><summary>${word("site.lessons")}</summary><ol>${list}</ol></details>
<span class="where">${lesson.part && `${lesson.part} › `}${index + 1} · ${lesson.name}</span></nav>
<nav class="neighbours" aria-label="${word("site.neighbours")}">${previous && html`<a href="${fileOf(previous)}">← ${previous.name}</a>`}
${next && html`<a href="${fileOf(next)}">${next.name} →</a>`}</nav></header>
<main class="lesson"><h1>${lesson.title}</h1>
${lesson.predict && prediction}
${lesson.lab}
<article>${outcome && html`<details class="outcome"><summary>${word("site.outcome")}</summary><p>${outcome}</p></details>`}
${earlier.length > 0 && html`<p class="builds-on">${word("site.builds_on")} ${earlier}.</p>`}
${lesson.body}
${next && html`<a class="next" href="${fileOf(next)}"><small>${word("site.next")} · ${next.name}</small> ${next.title}</a>`}</article></main>`;
  const script = html`<script defer src="../assets/${assets.script}"></script>`;
  return page(`${lesson.name} · ${course.title}`, lesson.summary, "../", assets, script, body);
}
