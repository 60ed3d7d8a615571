// What is left of a chart while a lesson's prediction is open.

import { translate } from "../../i18n.js";
import { type Chart, hasCurve } from "./chart.js";

/**
 * Takes out theory and exact answers, or every series if the whole chart `isAnswer`. The axes and the legend keep their
 * places, so nothing moves when the rest appears.
 */
export function withholdAnswers(chart: Chart, isAnswer: boolean): Chart {
  const isWithheld = ({ isReference = false }) => isAnswer || isReference;
  const series = chart.series.filter((each) => !isWithheld(each));
  const legend = chart.legend.map((entry) => ({ ...entry, isWithheld: isWithheld(entry) }));
  const isEmptied = series.length < chart.series.length && !series.some(hasCurve);
  const hint = isEmptied ? translate("plot.predict_first") : chart.hint;
  return { ...chart, series, legend, hint, ...(isAnswer && { map: undefined, remark: "" }) };
}
