// What the bundler makes of files that are not code.

declare module "*.wasm" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

declare module "*.css" {
  const text: string;
  export default text;
}

/** The hashed name, without its ending, of the wasm module beside the script. */
declare const CORE_NAME: string;
