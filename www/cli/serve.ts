// `timestep serve`: the built site, from a temporary folder, on this computer only.

import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import sirv from "sirv";
import { Refusal } from "../refusal.js";
import { buildSite } from "../site/build.js";

const [HOST, USUAL_PORT] = ["127.0.0.1", 8000];

export async function serve(course: string | undefined, port: string | undefined): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "timestep-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(0));
  buildSite(course, folder);

  const server = createServer(sirv(folder, { dev: true }));
  const listen = async (port: number) => once(server.listen(port, HOST), "listening");
  // Without --port, any free one will do when the usual one is taken.
  await listen(Number(port ?? USUAL_PORT)).catch((error: Error) => {
    if (port === undefined) return listen(0);
    throw new Refusal("--port", error.message);
  });
  console.log(`Timestep is at http://${HOST}:${(server.address() as AddressInfo).port}/`);
}
