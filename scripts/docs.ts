// Writes the two pages of the docs that are not written by hand. `npm run docs -- reference` writes only the first.

import { readFileSync, writeFileSync } from "node:fs";
import { loadEngine } from "../www/api/engine.js";
import { reference, validations } from "./tables.js";

await loadEngine(readFileSync("pkg/timestep_bg.wasm"));
writeFileSync("docs/reference.md", reference());
if (!process.argv.includes("reference")) writeFileSync("docs/validations.md", validations());
