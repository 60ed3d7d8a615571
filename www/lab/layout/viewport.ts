// The part of the window that an on-screen keyboard leaves visible, and the focus under parts that are pinned there.

/** Pixels between a pinned part and the focused control. */
const CLEARANCE = 10;
/** Pixels that a field needs under a pinned part. */
const MIN_ROOM = 44;

/** The visible part of the window, in pixels. Pinned parts do not follow a pinch zoom, since they would fill the view. */
export function visibleArea(): { top: number; height: number } {
  const view = window.visualViewport;
  const isUnzoomed = view && Math.abs(view.scale - 1) < 0.01;
  return isUnzoomed ? { top: view.offsetTop, height: view.height } : { top: 0, height: innerHeight };
}

export function onVisibleAreaChange(listener: (event: Event) => void, signal: AbortSignal): void {
  for (const name of ["resize", "scroll"]) window.visualViewport?.addEventListener(name, listener, { signal });
}

/** Scrolls a control out from under a part that is pinned to the top of the window, if the window has room for it. */
export function uncover(control: HTMLElement, pinned: Element): void {
  const cover = pinned.getBoundingClientRect();
  if (pinned.contains(control) || control.getBoundingClientRect().top >= cover.bottom) return;
  if (cover.height + MIN_ROOM > visibleArea().height) return;
  control.style.scrollMarginTop = `${cover.height + CLEARANCE}px`;
  control.scrollIntoView({ block: "start" });
  control.style.scrollMarginTop = "";
}
