// The part of the window that an on-screen keyboard leaves visible, and the focus under parts that are pinned there.

// Lengths are in pixels.
/** The gap between a pinned part and the focused control. */
const CLEARANCE = 10;
/** The height that a field needs under a pinned part. */
const MIN_ROOM = 44;
/** A keyboard is taller than this. A phone's address bar, which slides in and out during scrolling, is not. */
const MIN_KEYBOARD_HEIGHT = 120;

/** The window's height, which stays the same while a phone's address bar slides away. */
export function windowHeight(): number {
  return document.compatMode === "BackCompat" ? innerHeight : document.documentElement.clientHeight;
}

/** The part of the window above an on-screen keyboard, if one is open. A pinch zoom does not count as one. */
export function areaAboveKeyboard(): { top: number; height: number } | undefined {
  const view = window.visualViewport;
  const isOpen = view && Math.abs(view.scale - 1) < 0.01 && view.height < windowHeight() - MIN_KEYBOARD_HEIGHT;
  return isOpen ? { top: view.offsetTop, height: view.height } : undefined;
}

export function visibleArea(): { top: number; height: number } {
  return areaAboveKeyboard() ?? { top: 0, height: innerHeight };
}

/** Calls `listener` when the visible area moves or changes its size, and tells it whether a keyboard has opened. */
export function onVisibleAreaChange(listener: (hasShrunk: boolean) => void, signal: AbortSignal): void {
  let lastHeight = visibleArea().height;
  const onChange = () => {
    const { height } = visibleArea();
    const hasShrunk = height < lastHeight - MIN_KEYBOARD_HEIGHT;
    lastHeight = height;
    listener(hasShrunk);
  };
  for (const name of ["resize", "scroll"]) window.visualViewport?.addEventListener(name, onChange, { signal });
}

/** Scrolls a control to just below a part that is pinned to the top, if that part or a keyboard covers it. */
export function uncover(control: HTMLElement, pinned: Element): void {
  const cover = pinned.getBoundingClientRect();
  const box = control.getBoundingClientRect();
  const { top, height } = visibleArea();
  const isClear = box.top >= cover.bottom && box.bottom <= top + height;
  if (isClear || cover.height + MIN_ROOM > height) return;
  const { scrollMarginTop } = control.style;
  control.style.scrollMarginTop = `${cover.height + CLEARANCE}px`;
  control.scrollIntoView({ block: "start" });
  control.style.scrollMarginTop = scrollMarginTop;
}
