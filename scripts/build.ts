// Rust to pkg/, TypeScript to lib/, and the lessons to dist/.

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as esbuild from "esbuild";
import { parse } from "smol-toml";
import { buildAssets } from "./assets.js";
import { without } from "./pieces/binary.js";
import { cutIntoPieces } from "./pieces/index.js";
import { run, say } from "./shell.js";

interface WasmPack {
  target: string;
  "out-dir": string;
  profile: string;
  "target-features": string[];
}

interface Cargo {
  package: { metadata: { "wasm-pack": { profile: Record<string, { "wasm-opt": string[] }> } } };
}

const config = parse(readFileSync("wasm-pack.toml", "utf8")) as unknown as WasmPack;
const pkg = config["out-dir"];
const WASM = join(pkg, "timestep_bg.wasm");

function hash(...contents: Uint8Array[]): string {
  return contents.reduce((sum, bytes) => sum.update(bytes), createHash("sha256")).digest("hex");
}

function buildWasm(): void {
  const sources = readdirSync("src", { recursive: true, encoding: "utf8" }).filter((name) => name.includes("."));
  const inputs = ["Cargo.toml", "Cargo.lock", "wasm-pack.toml", ...sources.sort().map((name) => join("src", name))];
  const [stamp, wanted] = [join(pkg, "built-from"), hash(...inputs.map((path) => readFileSync(path)))];
  // Binding, optimising and cutting would run again even when nothing has changed.
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === wanted) return;
  say("building the wasm module");
  const options = ["--target", config.target, "--out-dir", pkg, `--${config.profile}`];
  run(["wasm-pack", "build", ...options, "--mode", "no-install", "--no-pack", "--no-opt", "--", "--locked"], {
    CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS: [
      `-C target-feature=${config["target-features"].join(",")}`,
      // The linker then notes what refers to what, by which the module is cut into pieces.
      "-C link-arg=--emit-relocs",
    ].join(" "),
  });
  optimise();
  writePieces();
  writeFileSync(stamp, wanted);
}

/** As wasm-pack would, but without the linker's notes, which wasm-opt cannot read. */
function optimise(): void {
  const flags = (parse(readFileSync("Cargo.toml", "utf8")) as unknown as Cargo).package.metadata["wasm-pack"].profile;
  writeFileSync(WASM, without(readFileSync(WASM), /^(linking$|reloc\.)/));
  run(["wasm-opt", WASM, "--output", WASM, ...(flags[config.profile]?.["wasm-opt"] ?? [])]);
}

/** They are numbered as the registry is, after the one that all scenes share. */
function writePieces(): void {
  const linked = join(
    process.env.CARGO_TARGET_DIR ?? "target",
    "wasm32-unknown-unknown",
    config.profile,
    "timestep.wasm",
  );
  mkdirSync(join(pkg, "pieces"), { recursive: true });
  for (const [index, piece] of cutIntoPieces(linked, WASM).entries())
    writeFileSync(join(pkg, "pieces", `${index}`), piece);
}

async function namedPieces(): Promise<Map<string, Buffer>> {
  const { createGlue } = await import("../pkg/factory.js");
  const glue = createGlue();
  glue.initSync({ module: readFileSync(WASM) });
  const names = ["shared", ...glue.catalog().scenes.map(({ id }) => id)];
  return new Map(names.map((name, index) => [name, readFileSync(join(pkg, "pieces", `${index}`))]));
}

/** wasm-bindgen's glue holds one instance for good. Inside a function it can be made anew after a trap. */
async function wrapGlue(): Promise<void> {
  const { code } = await esbuild.transform(readFileSync(join(pkg, "timestep.js")), {
    format: "iife",
    globalName: "glue",
    define: { "import.meta.url": "undefined" },
  });
  writeFileSync(join(pkg, "factory.js"), `export function createGlue() {\n${code}\nreturn glue;\n}\n`);
  writeFileSync(join(pkg, "factory.d.ts"), 'export function createGlue(): typeof import("./timestep.js");\n');
}

async function buildPackage(): Promise<void> {
  await esbuild.build({
    entryPoints: { index: "www/api/index.ts", cli: "www/cli/main.ts" },
    outdir: "lib",
    bundle: true,
    splitting: true,
    format: "esm",
    target: "es2022",
    packages: "external",
    loader: { ".wasm": "binary" },
  });
  run(["tsc", "--project", "www/api/tsconfig.json"]);
  // The generated types use Symbol.dispose, which a user's settings may not know.
  const types = readFileSync(join(pkg, "timestep.d.ts"), "utf8");
  mkdirSync("lib/types/pkg", { recursive: true });
  writeFileSync("lib/types/pkg/timestep.d.ts", `/// <reference lib="esnext.disposable" />\n${types}`);
}

buildWasm();
await wrapGlue();
for (const folder of ["lib", "dist"]) rmSync(folder, { recursive: true, force: true });
await buildAssets(readFileSync(WASM), await namedPieces());
await buildPackage();
run([process.execPath, "lib/cli.js", "build", "--out", "dist"]);
