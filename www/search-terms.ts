/** The words by which a lesson is found. The lesson compiler writes them into its card on the front page. */
export interface SearchTerms {
  /** The lesson's name, title and summary. */
  heading: string;
  text: string;
  /** The names of the presets. */
  presets: string[];
  /** The words of each exercise's question. */
  exercises: string[];
  /** The labels of the lab's parameters, options, probes and plots. */
  labels: string[];
}
