/** Pads the stages' headings to one height. A heading that wraps would otherwise shrink its run's picture alone. */
export class EqualHeadings {
  #headings: HTMLElement[] = [];
  #observer: ResizeObserver;

  constructor(onResize: () => void) {
    this.#observer = new ResizeObserver(() => {
      const heights = this.#headings.map((heading) => heading.offsetHeight);
      const tallest = Math.max(...heights);
      for (const [index, heading] of this.#headings.entries())
        heading.style.marginBottom = `${tallest - (heights[index] as number)}px`;
      onResize();
    });
  }

  observe(stages: HTMLElement[]): void {
    this.#observer.disconnect();
    this.#headings = stages.map((stage) => stage.querySelector(".heading") as HTMLElement);
    for (const heading of this.#headings) this.#observer.observe(heading);
  }
}
