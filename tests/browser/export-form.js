// The forms for figures and videos, as a user fills them in.

import { readFile } from "node:fs/promises";

export class ExportForm {
  /** Opens the form from the Export menu. `kind` is "Figure" or "Video". */
  static async open(lab, kind) {
    await lab.element.getByText("Export", { exact: true }).click();
    await lab.element.getByRole("button", { name: new RegExp(`^${kind}.*…`) }).click();
    return new ExportForm(lab);
  }

  constructor(lab) {
    this.lab = lab;
    this.element = lab.element.getByRole("dialog");
  }

  field(name) {
    return this.element.locator(`[name="export-${name}"]`);
  }

  /** Types into fields, and chooses from lists by the options' labels. */
  async fill(values) {
    for (const [name, value] of Object.entries(values)) {
      const field = this.field(name);
      if (await field.evaluate((control) => control.matches("select"))) await field.selectOption({ label: value });
      else await field.fill(String(value));
    }
    return this;
  }

  refusal() {
    return this.element.getByRole("alert").textContent();
  }

  submit() {
    return this.element.getByRole("button", { name: /^Save/ }).click();
  }

  async save() {
    const [file] = await Promise.all([this.lab.page.waitForEvent("download"), this.submit()]);
    return { name: file.suggestedFilename(), path: await file.path() };
  }
}

/** Saves the first plot from its own menu, and returns the SVG. */
export async function svgOf(lab) {
  await lab.find(".options summary").click();
  await lab.press("Save as a figure…");
  const { path } = await new ExportForm(lab).save();
  return readFile(path, "utf8");
}
