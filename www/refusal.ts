import { isInputError } from "./api/types.js";

/** Bad input outside the core: a flag, a file or a lesson. */
export class Refusal extends Error {
  constructor(place: string, cause: string) {
    super(`${place}: ${cause}`);
  }
}

/** Runs `action`, and gives any complaint of the core or the file system a place. */
export function at<T>(place: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    if (isInputError(error) || (error instanceof Error && "code" in error)) throw new Refusal(place, error.message);
    throw error;
  }
}
