// The classic script that a page loads. It defines the elements and the global `Timestep`.

import { loadEngine } from "./api/engine.js";
import { defineLabElement } from "./lab/element.js";
import { fetchCore } from "./page/fetch-core.js";
import { enliven } from "./page/lesson.js";

const folder = (document.currentScript as HTMLScriptElement).src;

/** Resolves once `Lab` and `catalog` can be used. */
export const ready: Promise<void> = fetchCore(new URL(CORE_NAME, folder).href).then(loadEngine);
// Each lab says what went wrong in its own place.
ready.catch(() => {});

export { catalog, fit, Lab } from "./api/lab.js";
export { sweep, sweepCsv } from "./api/sweep.js";

defineLabElement(ready);
enliven(ready);
