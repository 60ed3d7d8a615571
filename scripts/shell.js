import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** @param {string} message */
export function say(message) {
  console.error(`timestep: ${message}`);
}

/**
 * @param {string} message
 * @returns {never}
 */
export function giveUp(message) {
  say(message);
  process.exit(1);
}

/**
 * Runs a command in plain sight, and tells whether it succeeded.
 * @param {string[]} words
 * @param {NodeJS.ProcessEnv} env
 */
export function attempt([command = "", ...args], env = {}) {
  return spawnSync(command, args, { stdio: "inherit", env: { ...process.env, ...env } }).status === 0;
}

/**
 * @param {string[]} words
 * @param {NodeJS.ProcessEnv} env
 */
export function run(words, env = {}) {
  if (!attempt(words, env)) giveUp(`this failed: ${words.join(" ")}`);
}

/**
 * What a command prints, or nothing if it is missing or fails.
 * @param {string[]} words
 */
export function output([command = "", ...args]) {
  const result = spawnSync(command, args, { encoding: "utf8" });
  return result.status === 0 ? result.stdout.trim() : "";
}

/** @param {string[]} names */
export function findOnPath(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** @param {string} folder */
export function addToPath(folder) {
  process.env.PATH = `${folder}${delimiter}${process.env.PATH}`;
}
