// The default flock as one would write it in JavaScript: typed arrays, and a grid of linked cells.

const SPEED = 2.5;
const DT = 0.02;
const ALIGNMENT = 4;
const COHESION = 2;
const SEPARATION = 2;
const NOISE = 0.3;
const ROOM = 0.4;

export function plainFlock(start: {
  box: [number, number];
  positions: number[][];
  velocities: number[][];
}): () => void {
  const [width, height] = start.box;
  const count = start.positions.length;
  const [places, headings] = [start.positions.flat(), start.velocities.flat().map((v) => v / SPEED)].map((all) =>
    Float64Array.from(all),
  ) as [Float64Array, Float64Array];
  const columns = Math.floor(width);
  const rows = Math.floor(height);
  const first = new Int32Array(columns * rows);
  const next = new Int32Array(count);
  const turns = new Float64Array(count);

  function turnOf(boid: number): number {
    const x = places[2 * boid] as number;
    const y = places[2 * boid + 1] as number;
    const column = Math.floor((x / width) * columns);
    const row = Math.floor((y / height) * rows);
    let seen = 0;
    let withX = 0;
    let withY = 0;
    let fromX = 0;
    let fromY = 0;
    for (let j = row - 1; j <= row + 1; j++) {
      const originY = j < 0 ? y + height : j >= rows ? y - height : y;
      for (let i = column - 1; i <= column + 1; i++) {
        const originX = i < 0 ? x + width : i >= columns ? x - width : x;
        const cell = ((j + rows) % rows) * columns + ((i + columns) % columns);
        for (let other = first[cell] as number; other >= 0; other = next[other] as number) {
          const dx = (places[2 * other] as number) - originX;
          const dy = (places[2 * other + 1] as number) - originY;
          const square = dx * dx + dy * dy;
          if (square >= 1 || other === boid) continue;
          seen++;
          withX += ALIGNMENT * (headings[2 * other] as number) + COHESION * dx;
          withY += ALIGNMENT * (headings[2 * other + 1] as number) + COHESION * dy;
          if (square >= ROOM * ROOM) continue;
          const crowding = SEPARATION * Math.max(0, ROOM / (square + 1e-3) - 1 / ROOM);
          fromX += crowding * dx;
          fromY += crowding * dy;
        }
      }
    }
    const share = 1 / Math.max(seen, 1);
    const rate =
      (headings[2 * boid] as number) * (share * withY - fromY) -
      (headings[2 * boid + 1] as number) * (share * withX - fromX);
    return Math.max(-1, Math.min(1, rate * DT)) + NOISE * Math.sqrt(12 * DT) * (Math.random() - 0.5);
  }

  return () => {
    first.fill(-1);
    for (let boid = 0; boid < count; boid++) {
      const row = Math.floor(((places[2 * boid + 1] as number) / height) * rows);
      const cell = row * columns + Math.floor(((places[2 * boid] as number) / width) * columns);
      next[boid] = first[cell] as number;
      first[cell] = boid;
    }
    for (let boid = 0; boid < count; boid++) turns[boid] = turnOf(boid);
    for (let boid = 0; boid < count; boid++) {
      const cos = Math.cos(turns[boid] as number);
      const sin = Math.sin(turns[boid] as number);
      const x = cos * (headings[2 * boid] as number) - sin * (headings[2 * boid + 1] as number);
      const y = sin * (headings[2 * boid] as number) + cos * (headings[2 * boid + 1] as number);
      headings[2 * boid] = x;
      headings[2 * boid + 1] = y;
      places[2 * boid] = ((places[2 * boid] as number) + SPEED * DT * x + width) % width;
      places[2 * boid + 1] = ((places[2 * boid + 1] as number) + SPEED * DT * y + height) % height;
    }
  };
}
