import type { Navigation } from "./navigation.js";

import type { Preset, SetUpRegistry } from "./set-ups.js";
import type { Toast } from "./toast.js";

/** A plot that a student has added to their work, with a link that reproduces it. */
export interface Capture {
  title: string;
  svg: string;
  link: string;
}

/** What the panels need from the element that contains them. */
export interface PanelHost {
  toast: Toast;
  presets: Preset[];
  /** Whether the lab is a figure in the text, with no presets, no sharing, and only the chosen controls. */
  isCompact: boolean;
  /** Whether the lab is in the editor's preview. */
  isPreview: boolean;
  navigation: Navigation;
  setUps: SetUpRegistry;
  /** The address, without a fragment, of a page that opens this lab's links. */
  linkBase(): string;
  present(): void;
  /** Draws the lab at once, after a change to its layout. */
  redraw(): void;
  /** Tells the page that the student has closed a docked lab, or has changed its height with a pane. */
  onDockAction(action: "close" | "resize"): void;
  /** Adds a plot to the student's work, and returns a message for them. Only a lesson's page has it. */
  onCapture: ((capture: Capture) => string) | undefined;
}
