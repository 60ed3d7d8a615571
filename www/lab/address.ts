// Keeps the experiment in the page's address, so that a reload or a bookmark loses nothing.

/** Milliseconds. Browsers refuse to rewrite the address at the pace of a slider. */
const DELAY = 250;

export class Address {
  #link: () => string;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(link: () => string) {
    this.#link = link;
  }

  /** The link in the address, if it holds one rather than the name of a heading. */
  take(): string | undefined {
    if (!/^#x(=|$)/.test(location.hash)) return undefined;
    clearTimeout(this.#timer);
    return location.hash;
  }

  update(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      try {
        history.replaceState(null, "", this.#link());
      } catch {
        // Sandboxed pages may not. Copy link does not depend on the address.
      }
    }, DELAY);
  }
}
