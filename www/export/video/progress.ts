// The card that shows a video being made, and saves it when it is done.

import { button, el, setText } from "../../lab/dom.js";
import type { ExportRequest } from "../../lab/exporting.js";
import { FormError, rounded } from "../fields.js";
import { Popover } from "../popover.js";
import { services, translate } from "../services.js";
import { type Progress, type Recording, record, type VideoPlan } from "./recorder.js";

/** The Cancel button of the video that is being made. A page makes one at a time, to bound its memory. */
let cancelButton: HTMLElement | undefined;

/** If a video is being made, moves the focus to its card and returns true. */
export function focusVideoInProgress(): boolean {
  cancelButton?.focus();
  return cancelButton !== undefined;
}

function download({ file, name, frameCount }: Recording, plan: VideoPlan): (Node | string)[] {
  const seconds = rounded(frameCount / plan.frameRate);
  const remark = frameCount < plan.frameCount ? translate("video.ended_early", { seconds }) : "";
  const player = () => el("video", { controls: true, src: URL.createObjectURL(file), "aria-label": name });
  return services.downloadBlob(name, file, player, remark);
}

export async function makeVideo({ lab, menu, toast }: ExportRequest, plan: VideoPlan): Promise<void> {
  const title = translate("video.progress");
  const cancellation = new AbortController();
  const bar = el("progress", { value: 0, "aria-label": title });
  const status = el("span", {}, translate("video.seeking"));
  const cancel = button(translate("video.cancel"), () => cancellation.abort());
  const attributes = { class: "export recording", role: "group", "aria-label": title };
  const popover = new Popover(menu, attributes, el("div", {}, el("strong", {}, title), bar, status), cancel);
  const onProgress = ({ fraction, frames }: Progress) => {
    // Nobody could cancel or collect the video of a lab that has left the page.
    if (!bar.isConnected) cancellation.abort();
    bar.value = fraction;
    if (frames > 0) setText(status, translate("video.frame", { number: frames + 1, count: plan.frameCount }));
  };

  cancelButton = cancel;
  cancel.focus({ preventScroll: true });
  toast.clear();
  try {
    const recording = await record(lab, plan, { signal: cancellation.signal, onProgress });
    const save = () => toast.show(...download(recording, plan));
    if (recording.flashes)
      toast.show(
        translate("video.flashes"),
        el("div", { class: "answers" }, button(translate("video.save_anyway"), save)),
      );
    else save();
  } catch (error) {
    const cause = (error as Error).message;
    if (!cancellation.signal.aborted)
      toast.warn(error instanceof FormError ? cause : translate("export.failed", { cause }));
  } finally {
    cancelButton = undefined;
    popover.close();
  }
}
