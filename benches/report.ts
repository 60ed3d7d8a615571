export function report(what: string, figure: string, goal: string, isMet: boolean): void {
  console.log(`${what}\n  ${figure}\n  goal: ${goal}; ${isMet ? "met" : "NOT MET"}\n`);
  if (!isMet) process.exitCode = 1;
}
