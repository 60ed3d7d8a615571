// Spaces out pictures that are dear to make, so that they crowd out neither the physics nor the user.

/** Milliseconds. A picture that takes less is made in every frame. */
const DEAR = 14;
/** A dear picture is followed by a rest this many times as long. */
const REST = 2;

export class Shutter {
  #readyAt = 0;

  get isReady(): boolean {
    return performance.now() >= this.#readyAt;
  }

  expose(makePicture: () => void): void {
    const started = performance.now();
    makePicture();
    const cost = performance.now() - started;
    this.#readyAt = cost > DEAR ? started + (1 + REST) * cost : 0;
  }
}
