import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { measure } from "../../www/site/claims.ts";
import { readCourse } from "../../www/site/course.ts";
import { scratch, timestep } from "../support.js";

const LESSON = readFileSync("tests/frozen/v1-lesson.md", "utf8");

function compile(t, text) {
  return readCourse(scratch(t, { "mine.md": text }), ".").lessons[0];
}

test("an instructor's folder builds, and its words stay text", (t) => {
  const folder = scratch(t, { "mine.md": LESSON });
  const { status, stderr } = timestep(["build", folder, "--out", join(folder, "site")]);
  assert.equal(status, 0, stderr);
  const page = readFileSync(join(folder, "site/lessons/mine.html"), "utf8");
  for (const part of ['class="katex"', "pub", 'class="exercise"', "<svg", "For the instructor"])
    assert.ok(page.includes(part), part);
  assert.ok(page.includes("onerror") && !page.includes("<img"));
  assert.ok(readFileSync(join(folder, "site/index.html"), "utf8").includes("lessons/mine.html"));
});

test("a saved lesson's claims hold, however its lines end", (t) => {
  const clean = compile(t, LESSON);
  assert.ok(Math.abs(measure(clean.claims[0]) - Math.PI) < 1e-4);
  assert.equal(compile(t, `\uFEFF\r\n${LESSON.replaceAll("\n", "\r\n")}`).body.markup, clean.body.markup);
  assert.equal(compile(t, LESSON.replaceAll("\n", "\r").replaceAll(": ", ":\u00a0")).body.markup, clean.body.markup);
});

test("a mistake in a lesson names its line and cause", (t) => {
  for (const [right, wrong, cause, slack = 0] of [
    ["name: Mine", "nmae: Mine", /nmae: is an unknown key/],
    ["answer: 3.14", "answer: soon", /answer: .*number/],
    ["$T = 2\\pi$", "$T = \\oops$", /Undefined control sequence/],
    ["[3.14 s]", "[3.15 s]", /says “3.15 s”, but claim period expects/],
    ["(claim:period)", "(claim:perod)", /no claim “perod”/],
    ["<img onerror=alert(3)>", "![A spring](figures/spring.png)", /ENOENT.*spring.png/],
    ["(preset:heavy)", "(preset:light)", /no preset “light”/],
    ["answer: 3.14", "answer: 6.28", /not what claim period expects/, 3],
    ["stiffness: 4", "stifness: 4", /Did you mean “stiffness”/, 2],
    ["[net_force]", "[gross_force]", /no item “gross_force”/, 2],
    ["src/physics/oscillator/mod.rs", "../secret.rs", /not in Timestep's src/],
  ]) {
    const line = LESSON.slice(0, LESSON.indexOf(right)).split("\n").length;
    assert.throws(
      () =>
        compile(
          t,
          LESSON.replace(right, () => wrong),
        ),
      ({ message }) => {
        assert.match(message, cause);
        // What only the core can judge is placed at the start of its block.
        const named = Number(/mine\.md, line (\d+)/.exec(message)[1]);
        assert.ok(named <= line && named >= line - slack, `${message}, not line ${line}`);
        return true;
      },
    );
  }
});

test("a listing is the source that runs", () => {
  const page = readFileSync("dist/lessons/phases.html", "utf8");
  const listing = /<pre.*?>([\s\S]*?)<\/pre>/.exec(page)[1].replace(/<.*?>/g, "");
  const source = readFileSync("src/physics/atoms/pairs.rs", "utf8");
  const lines = listing.replaceAll("&amp;", "&").replaceAll("&gt;", ">").split("\n");
  assert.ok(lines.length > 15 && lines.every((line) => source.includes(line)));
});

test("the built site is closed: relative addresses that exist, and nothing that git would skip", () => {
  const files = readdirSync("dist", { recursive: true });
  assert.deepEqual(
    files.filter((name) => /(^|\/)\./.test(name)),
    [],
  );
  for (const file of files.filter((name) => name.endsWith(".html"))) {
    for (const [, address] of readFileSync(join("dist", file), "utf8").matchAll(/(?:href|src)="([^"#]+)/g)) {
      assert.ok(address.startsWith("data:") || existsSync(join("dist", file, "..", address)), `${file}: ${address}`);
    }
  }
});
