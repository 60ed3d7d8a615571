// <timestep-lab>: its attributes, its methods and its life on a page.

import type { Results, TimestepLabElement } from "../api/types.js";
import { type Experiment, isInputError, type ResolvedExperiment } from "../api/types.js";
import { paletteRule } from "../palette.js";
import { unpack, unseal, variantOf } from "../variant.js";
import { say, word } from "../words.js";
import { Address } from "./address.js";
import { Bench } from "./bench.js";
import { el } from "./dom.js";
import formStyles from "./form/form.css";
import type { Host } from "./host.js";
import labStyles from "./lab.css";
import { Panels } from "./panels.js";
import pictureStyles from "./pictures.css";
import presentStyles from "./present.css";
import { present } from "./presenter.js";
import type { Preset } from "./presets.js";
import { Shutter } from "./shutter.js";
import { darkScheme } from "./theme.js";
import toolStyles from "./tools/tools.css";
import { Tray } from "./tray.js";

/** Milliseconds between pictures while only the clock changes. */
const CLOCK_TICK = 100;

let engineReady: Promise<void>;
let styles: CSSStyleSheet | undefined;

export function defineLabElement(ready: Promise<void>): void {
  engineReady = ready;
  if (!customElements.get("timestep-lab")) customElements.define("timestep-lab", LabElement);
}

function styleSheet(): CSSStyleSheet {
  if (!styles) {
    styles = new CSSStyleSheet();
    styles.replaceSync(
      [labStyles, paletteRule(".lab,.screen"), pictureStyles, formStyles, toolStyles, presentStyles].join(""),
    );
  }
  return styles;
}

export class LabElement extends HTMLElement implements TimestepLabElement {
  static observedAttributes = ["experiment", "quiet", "student"];

  ready: Promise<void>;
  /** Set by a lesson's page, before the lab runs. */
  keep: Host["keep"];
  #hasFailed = false;
  #connect: () => void = () => {};
  // Until the lab is running, the slot shows the page's own picture of it.
  #root = this.attachShadow({ mode: "open" });
  #tray = new Tray();
  #bench: Bench | undefined;
  #panels: Panels | undefined;
  #address: Address | undefined;
  /** What a script asked for before the lab was ready. */
  #requested: Experiment | string | undefined;
  #frame = 0;
  /** Until when the picture serves, if no step is taken. */
  #goodUntil = 0;
  #shutter = new Shutter();
  #listening: AbortController | undefined;
  #resizes = new ResizeObserver(() => this.#redraw());
  #isInSight = true;
  #sightings = new IntersectionObserver((sightings) => {
    this.#isInSight = sightings.at(-1)?.isIntersecting ?? true;
    if (this.#isInSight) this.#redraw();
  });

  constructor() {
    super();
    this.#root.append(el("slot"));
    const connected = new Promise<void>((resolve) => {
      this.#connect = resolve;
    });
    this.ready = this.#startAfter(connected);
    // Set before this class was defined, it would hide the accessor.
    if (Object.hasOwn(this, "experiment")) {
      this.#requested = this.experiment;
      Reflect.deleteProperty(this, "experiment");
    }
  }

  connectedCallback(): void {
    this.#connect();
    this.#listening = new AbortController();
    const { signal } = this.#listening;
    darkScheme.addEventListener("change", () => this.#redraw(), { signal });
    document.fonts.addEventListener("loadingdone", () => this.#redraw(), { signal });
    window.addEventListener("hashchange", () => this.#followAddress(), { signal });
    window.addEventListener("beforeprint", () => this.#pose(), { signal });
    this.#resizes.observe(this);
    this.#sightings.observe(this);
  }

  disconnectedCallback(): void {
    this.#listening?.abort();
    this.#resizes.disconnect();
    this.#sightings.disconnect();
    this.#bench?.player.pause();
    this.#bench?.tools.sweeper.cancel();
  }

  attributeChangedCallback(name: string, old: string | null, value: string | null): void {
    if (name === "experiment" && value !== null) {
      if (this.#bench) this.#bench.attempt(() => this.#load(value));
      else this.experiment = value;
    }
    if (name === "student" && value !== old) this.#bench?.attempt(() => this.#startOver());
    this.#redraw();
  }

  get experiment(): ResolvedExperiment {
    return JSON.parse(this.#running().use((lab) => lab.experiment()));
  }

  set experiment(experiment: Experiment | string) {
    if (this.#bench) {
      this.#load(experiment);
      this.#warnIfNotOwn();
      return;
    }
    this.#requested = experiment;
    if (this.#hasFailed) this.ready = this.#startAfter(Promise.resolve());
  }

  play(): void {
    this.#running().play();
    this.#draw();
  }

  pause(): void {
    this.#running().pause();
    this.#draw();
  }

  step(n = 1): void {
    const count = Number(n);
    this.#running().edit((lab) => lab.step(count));
    this.#draw();
  }

  reset(): void {
    this.#running().reset();
    this.#draw();
  }

  results(): Results {
    return this.#running().use((lab) => lab.results());
  }

  present(): void {
    present(this.#running(), (this.#panels as Panels).element, () => this.#redraw());
  }

  #running(): Bench {
    if (!this.#bench) throw new Error("The lab is not running yet. Wait for its `ready`.");
    return this.#bench;
  }

  #startAfter(connected: Promise<void>): Promise<void> {
    this.#hasFailed = false;
    const ready = Promise.all([engineReady, connected]).then(() => this.#start());
    ready.catch((error: unknown) => this.#explainFailure(error));
    return ready;
  }

  async #start(): Promise<void> {
    const experiment = this.#requested ?? this.#presets()[0]?.link;
    const bench = new Bench(this.#unsealed(experiment ?? { scene: "oscillator" }), {
      changed: () => this.#redraw(),
      edited: () => this.#address?.update(),
      report: (message) => this.#tray.warn(message),
    });
    this.#bench = bench;
    if (this.hasAttribute("address"))
      this.#address = new Address(() => (bench.isHeavy ? "#" : bench.use((lab) => lab.link())));
    this.#root.adoptedStyleSheets = [styleSheet()];
    this.#buildPanels(bench);
    this.#followAddress();
    this.#draw();
    while (bench.player.seeking !== undefined) await new Promise(requestAnimationFrame);
  }

  #buildPanels(bench: Bench): void {
    const asText = (source: Experiment | string) => (typeof source === "string" ? source : JSON.stringify(source));
    this.#panels = new Panels(bench, {
      tray: this.#tray,
      presets: this.#presets().map(({ name, link }) => ({ name, link: asText(this.#unsealed(link)) })),
      isCompact: this.hasAttribute("compact"),
      load: (link) => this.#load(link),
      present: () => this.present(),
      keep: this.keep,
    });
    this.#root.replaceChildren(this.#panels.element);
  }

  #presets(): Preset[] {
    return JSON.parse(this.getAttribute("presets") ?? "[]");
  }

  #unsealed(experiment: Experiment | string): Experiment | string {
    const given = this.getAttribute("given");
    return given ? unseal(experiment, unpack(given), this.getAttribute("student") ?? "") : experiment;
  }

  /** A link holds the values that its maker was given. */
  #warnIfNotOwn(): void {
    const [given, { scene, live }] = [this.getAttribute("given"), this.#running()];
    const own = given ? variantOf(unpack(given), this.getAttribute("student") ?? "") : {};
    const differs = (id: string) =>
      id in own && live.runs.every(({ params }) => id in params && params[id] !== own[id]);
    const names = scene.params.filter(({ id }) => differs(id)).map(({ label }) => say(label));
    if (names.length > 0) this.#tray.warn(word("lab.not_own", { names: names.join(", ") }));
  }

  /** With another student's values. */
  #startOver(): void {
    this.#running().dropGhost();
    this.#buildPanels(this.#running());
    this.#load(this.getAttribute("experiment") ?? this.experiment);
  }

  /** A canvas would be stretched to the paper's layout, so a still picture is printed in the lab's place. */
  #pose(): void {
    const portrait = this.#panels?.portrait();
    if (!portrait) return;
    portrait.className = "portrait";
    this.#root.append(portrait);
    window.addEventListener("afterprint", () => portrait.remove(), { once: true });
  }

  #load(experiment: Experiment | string): void {
    this.#running().load(this.#unsealed(experiment));
    this.#tray.clear();
    this.#address?.update();
    this.#draw();
  }

  /** A link that cannot be read stays in the address bar, and the lab says why. */
  #followAddress(): void {
    const link = this.#address?.take();
    if (!link) return;
    try {
      this.#running().load(this.#unsealed(link));
      this.#tray.clear();
      this.#warnIfNotOwn();
    } catch (error) {
      if (!isInputError(error)) throw error;
      this.#tray.warn(word("lab.bad_link", { cause: error.message }));
    }
  }

  #explainFailure(error: unknown): void {
    const isOldBrowser = typeof WebAssembly === "undefined" || error instanceof WebAssembly.CompileError;
    const cause = isOldBrowser ? word("lab.old_browser") : (error as Error).message;
    this.#hasFailed = true;
    const message = el("p", { role: "alert", part: "failure" }, word("lab.not_loaded", { cause }));
    this.#root.replaceChildren(message, el("slot"));
  }

  #redraw(): void {
    this.#goodUntil = 0;
    this.#askForFrame();
  }

  #askForFrame(): void {
    this.#frame ||= requestAnimationFrame((now) => {
      this.#frame = 0;
      if (this.#bench) this.#onFrame(this.#bench, now);
    });
  }

  #onFrame(bench: Bench, now: number): void {
    // Playback waits while nobody can see it. A run to a set time goes on.
    const isWatched = this.#isInSight || this.#root.querySelector("dialog") !== null;
    if (!isWatched && bench.player.playing && bench.player.seeking === undefined) return;
    const wasBusy = bench.player.isBusy;
    if (wasBusy) bench.attempt(() => bench.advance(now));
    const canWait = !this.#shutter.isReady || (now < this.#goodUntil && bench.isBetweenSteps);
    if (bench.player.isBusy && canWait && !bench.scene.clock.shows_every_step) {
      this.#askForFrame();
      return;
    }
    this.#goodUntil = now + CLOCK_TICK;
    this.#shutter.expose(() => {
      if (wasBusy) bench.attempt(() => bench.takeStock());
      this.#draw();
    });
  }

  #draw(): void {
    const bench = this.#bench;
    if (!bench) return;
    // Running to the moment at which an experiment opens is not the student's doing.
    if (bench.player.playing || bench.live.time > bench.view.time * (1 + 1e-9)) this.removeAttribute("quiet");
    bench.attempt(() => this.#panels?.update(this.hasAttribute("quiet")));
    if (bench.player.isBusy) this.#askForFrame();
  }
}
