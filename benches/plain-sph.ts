// The dam break as anyone would write it in JavaScript: typed arrays, a grid, and each pair once.
// The walls only bounce particles, which spares it the images that ours must add.

const DENSITY = 1000;

export interface Recipe {
  size: [number, number];
  spacing: number;
  soundSpeed: number;
  viscosity: number;
  dt: number;
}

/** Returns a function that takes a step. */
export function plainSph(positions: number[][], velocities: number[][], recipe: Recipe): () => void {
  const { size, spacing, soundSpeed, viscosity, dt } = recipe;
  const count = positions.length;
  const reach = 3 * spacing;
  const mass = DENSITY * spacing ** 2;
  const column = (points: number[][], axis: number) => Float64Array.from(points, (point) => point[axis] as number);
  const x = column(positions, 0);
  const y = column(positions, 1);
  const u = column(velocities, 0);
  const v = column(velocities, 1);
  const density = x.slice();
  const thrust = x.slice();
  const ax = x.slice();
  const ay = x.slice();
  const columns = Math.floor(size[0] / reach) + 3;
  const rows = Math.floor(size[1] / reach) + 2;
  const first = new Int32Array(columns * rows);
  const next = new Int32Array(count);
  const pairs = new Int32Array(64 * count);
  const ahead = Int32Array.of(0, 1, columns - 1, columns, columns + 1);
  const weight = (7 * mass) / (Math.PI * reach * reach);

  /** Also lists the pairs, so that the forces need no second search. */
  function findDensities(): number {
    let found = 0;
    first.fill(-1);
    density.fill(weight);
    for (let i = 0; i < count; i++) {
      const cell = Math.floor((y[i] as number) / reach) * columns + Math.floor((x[i] as number) / reach) + 1;
      next[i] = first[cell] as number;
      first[cell] = i;
    }
    for (let cell = 0; cell < columns * (rows - 1) - 1; cell++) {
      for (let i = first[cell] as number; i >= 0; i = next[i] as number) {
        for (let side = 0; side < 5; side++) {
          let j = (side === 0 ? next[i] : first[cell + (ahead[side] as number)]) as number;
          for (; j >= 0; j = next[j] as number) {
            const dx = (x[i] as number) - (x[j] as number);
            const dy = (y[i] as number) - (y[j] as number);
            if (dx * dx + dy * dy >= reach * reach) continue;
            const q = Math.sqrt(dx * dx + dy * dy) / reach;
            const overlap = weight * (1 - q) * (1 - q) * (1 - q) * (1 - q) * (1 + 4 * q);
            density[i] = (density[i] as number) + overlap;
            density[j] = (density[j] as number) + overlap;
            pairs[found++] = i;
            pairs[found++] = j;
          }
        }
      }
    }
    return found;
  }

  function findForces(found: number): void {
    for (let i = 0; i < count; i++) {
      thrust[i] = (soundSpeed ** 2 * Math.max(0, (density[i] as number) - DENSITY)) / (density[i] as number) ** 2;
    }
    ax.fill(0);
    ay.fill(-9.81);
    const friction = (8 * viscosity) / DENSITY;
    const softening = reach ** 2 / 400;
    const slope = (20 * weight) / reach ** 2;
    for (let pair = 0; pair < found; pair += 2) {
      const i = pairs[pair] as number;
      const j = pairs[pair + 1] as number;
      const dx = (x[i] as number) - (x[j] as number);
      const dy = (y[i] as number) - (y[j] as number);
      const square = dx * dx + dy * dy;
      const rest = 1 - Math.sqrt(square) / reach;
      const parting = ((u[i] as number) - (u[j] as number)) * dx + ((v[i] as number) - (v[j] as number)) * dy;
      const push = (thrust[i] as number) + (thrust[j] as number) - (friction * parting) / (square + softening);
      const strength = push * slope * rest * rest * rest;
      ax[i] = (ax[i] as number) + strength * dx;
      ay[i] = (ay[i] as number) + strength * dy;
      ax[j] = (ax[j] as number) - strength * dx;
      ay[j] = (ay[j] as number) - strength * dy;
    }
  }

  function move(place: Float64Array, speed: Float64Array, push: Float64Array, wall: number): void {
    for (let i = 0; i < count; i++) {
      const quicker = (speed[i] as number) + dt * (push[i] as number);
      const further = (place[i] as number) + dt * quicker;
      const isOut = further < 0 || further > wall;
      speed[i] = isOut ? -quicker : quicker;
      if (!isOut) place[i] = further;
    }
  }

  return () => {
    findForces(findDensities());
    move(x, u, ax, size[0]);
    move(y, v, ay, size[1]);
  };
}
