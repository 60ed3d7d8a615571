// What a choice of plot shows: its title, and its chart or its table.

import type { PlotChoice } from "../../../pkg/timestep.js";
import { textOf, translate } from "../../i18n.js";
import type { LabController } from "../controller.js";
import type { Chart } from "./chart.js";
import { MeasurementsTable } from "./measurements-table.js";
import { contentOf, sceneChart } from "./scene-charts.js";
import { StepsTable } from "./steps-table.js";
import { toolChart } from "./tool-charts.js";
import { withholdAnswers } from "./withhold.js";

export const TOOL_PLOTS = ["table", "sweep", "your_data", "residuals"] as const;
/** A chart is sampled for at least this width, in pixels, even while its panel has none. */
const MIN_CHART_WIDTH = 100;

export function plotTitle({ scene }: LabController, { show }: PlotChoice): string {
  const tool = TOOL_PLOTS.find((id) => id === show);
  if (tool) return translate(`plot.${tool}`);
  const declared = [...scene.plots, ...scene.probes].find(({ id }) => id === show);
  return declared ? textOf(declared.label) : show;
}

/** A new table, if the choice is of one. */
export function tableOf(controller: LabController, choice: PlotChoice): StepsTable | MeasurementsTable | undefined {
  if (choice.show === "table") return new StepsTable(controller);
  return contentOf(controller, choice).kind === "table" ? new MeasurementsTable(controller) : undefined;
}

/** The chart, or a message that says why there is none. One that `isAlone` has no stages beside it to name its runs. */
export function buildChart(
  controller: LabController,
  choice: PlotChoice,
  width: number,
  isAlone: boolean,
): Chart | string {
  const content = contentOf(controller, choice);
  const chart =
    TOOL_PLOTS.some((id) => id === choice.show) || content.kind === "table"
      ? toolChart(controller, choice)
      : sceneChart(controller, content, choice, Math.max(width, MIN_CHART_WIDTH), isAlone);
  const { prediction } = controller;
  if (!prediction || typeof chart === "string") return chart;
  return withholdAnswers(chart, prediction.withheldPlots.includes(choice.show));
}
