// Reads off, drags and zooms figures. The server computed every number; this only picks among them.
import { find, make, on } from "./dom.js";
import { liveOf } from "./live.js";
import { hideTip, showTip } from "./notices.js";

/** @typedef {{start: number, end: number, stops: string, params: string[], at: number}} Track */
/** @typedef {{track?: Track, upright?: Track, rate?: number}} Interaction */

const spot = make("div", { className: "spot", hidden: true });
const sweep = make("div", { className: "sweep", hidden: true });
find(document, ".overlays").append(spot, sweep);

/** The read-out that the keyboard is at. */
let cursor = -1;

/**
 * @param {HTMLElement} figure
 * @returns {Interaction}
 */
export function interactionOf(figure) {
  return JSON.parse(figure.dataset.figure || "{}");
}

/**
 * @param {HTMLElement} figure
 * @returns {[number, number, string][]}
 */
function readoutsOf(figure) {
  return [...(figure.dataset.readouts ?? "").matchAll(/^(-?\d+) (-?\d+) (.*)$/gm)].map(([, x, y, text]) => [Number(x), Number(y), text]);
}

/** Where the figure's own pixels lie in the window. @param {HTMLElement} figure */
function placeOf(figure) {
  /** @type {SVGSVGElement} */
  const svg = find(figure, "svg");
  const box = svg.getBoundingClientRect();
  return { box, scale: box.width / svg.viewBox.baseVal.width };
}

/**
 * @param {HTMLElement} figure
 * @param {[number, number, string]} readout
 */
function read(figure, [x, y, text]) {
  const { box, scale } = placeOf(figure);
  const [left, top] = [box.left + x * scale, box.top + y * scale];
  Object.assign(spot.style, { left: `${left}px`, top: `${top}px` });
  spot.hidden = false;
  showTip(text, left, top);
}

function stopReading() {
  spot.hidden = true;
  hideTip();
}

/**
 * @param {Track} track
 * @param {number} x in the figure's pixels
 * @param {number} [steps] to move from the nearest stop
 */
function stopAt(track, x, steps = 0) {
  const stops = track.stops.split(" ");
  const index = Math.round(((x - track.start) / (track.end - track.start)) * (stops.length - 1)) + steps;
  return stops[Math.max(0, Math.min(index, stops.length - 1))];
}

/** A pointer that has moved fewer pixels than this is clicking. */
const leastSweep = 6;

/**
 * Returns the values of a track's two parameters between two pixels, or none if they would be equal.
 * @param {Track} track
 * @param {number} from
 * @param {number} to
 */
function endsOf(track, from, to) {
  const [low, high] = [stopAt(track, from), stopAt(track, to)].sort((a, b) => Number(a) - Number(b));
  return low === high ? {} : { [track.params[0]]: low, [track.params[1]]: high };
}

/** @param {Track} track @param {number} [middle] */
function thirdOf(track, middle = (track.start + track.end) / 2) {
  const reach = (track.end - track.start) / 6;
  return endsOf(track, middle - reach, middle + reach);
}

/**
 * Follows a pointer until it is lifted. `end` gets no event if the gesture is cancelled.
 * @param {(event: PointerEvent) => void} move
 * @param {(event?: PointerEvent) => void} end
 */
function follow(move, end) {
  const gesture = new AbortController();
  /** @param {PointerEvent} event */
  const finish = (event) => {
    gesture.abort();
    end(event.type === "pointerup" ? event : undefined);
  };
  addEventListener("pointermove", move, gesture);
  addEventListener("pointerup", finish, gesture);
  addEventListener("pointercancel", finish, gesture);
  // The browser would otherwise drag a link that the gesture starts on.
  addEventListener("dragstart", (event) => event.preventDefault(), gesture);
}

/**
 * @param {HTMLElement} figure
 * @param {Track} track
 * @param {PointerEvent} down
 */
function startDrag(figure, track, down) {
  const { box, scale } = placeOf(figure);
  let last = "";
  /** @param {PointerEvent} event */
  const move = (event) => {
    const stop = stopAt(track, (event.clientX - box.left) / scale);
    if (stop !== last) liveOf(figure)?.set({ [track.params[0]]: stop });
    last = stop;
  };
  figure.setPointerCapture(down.pointerId);
  follow(move, (up) => up && move(up));
  // A finger may be starting to scroll.
  if (down.pointerType === "mouse") move(down);
}

/**
 * @param {HTMLElement} figure
 * @param {Track} track
 * @param {Track | undefined} upright
 * @param {PointerEvent} down
 */
function startSweep(figure, track, upright, down) {
  const { box, scale } = placeOf(figure);
  const xOf = (/** @type {PointerEvent} */ event) => (event.clientX - box.left) / scale;
  const yOf = (/** @type {PointerEvent} */ event) => (event.clientY - box.top) / scale;
  /** @param {PointerEvent} event */
  const sweptTo = (event) => {
    const width = Math.abs(event.clientX - down.clientX);
    const height = Math.abs(event.clientY - down.clientY);
    return { width, height, across: width > leastSweep, up: upright !== undefined && height > leastSweep };
  };
  /** @param {PointerEvent} event */
  const move = (event) => {
    const { width, height, across, up } = sweptTo(event);
    sweep.hidden = !across && !up;
    if (sweep.hidden) return;
    // Capturing only now leaves a click to the link under it.
    figure.setPointerCapture(down.pointerId);
    Object.assign(sweep.style, {
      left: `${across ? Math.min(down.clientX, event.clientX) : box.left}px`,
      width: `${across ? width : box.width}px`,
      top: `${up ? Math.min(down.clientY, event.clientY) : box.top}px`,
      height: `${up ? height : box.height}px`,
    });
  };
  follow(move, (event) => {
    sweep.hidden = true;
    if (!event) return;
    const { across, up } = sweptTo(event);
    const ends = {
      ...(across && endsOf(track, xOf(down), xOf(event))),
      ...(up && upright && endsOf(upright, yOf(down), yOf(event))),
    };
    if (Object.keys(ends).length > 0) liveOf(figure)?.set(ends);
  });
}

on("pointermove", "[data-figure]", (figure, event) => {
  const readouts = readoutsOf(figure);
  const { box, scale } = placeOf(figure);
  if (readouts.length === 0 || figure.hasPointerCapture(event.pointerId) || event.clientY > box.bottom) return stopReading();
  const [x, y] = [(event.clientX - box.left) / scale, (event.clientY - box.top) / scale];
  const distance = (/** @type {[number, number, string]} */ [rx, ry]) => Math.hypot(rx - x, (ry - y) / 2);
  read(figure, readouts.reduce((best, readout) => (distance(readout) < distance(best) ? readout : best)));
});
on("pointerout", "[data-figure]", stopReading);
on("focusout", "[data-figure]", stopReading);
on("focusin", "[data-figure]", (figure) => {
  cursor = -1;
  const readouts = readoutsOf(figure);
  if (readouts.length === 0 || !figure.matches(":focus-visible")) return;
  const { track } = interactionOf(figure);
  const x = track?.params.length === 1 ? track.at : -Infinity;
  cursor = readouts.reduce((best, [at], i) => (Math.abs(at - x) < Math.abs(readouts[best][0] - x) ? i : best), 0);
  // Taking the focus may scroll the page, which hides a tip.
  requestAnimationFrame(() => requestAnimationFrame(() => figure === document.activeElement && read(figure, readoutsOf(figure)[cursor] ?? readouts[0])));
});
addEventListener("scroll", () => (spot.hidden = true), { passive: true });

on("pointerdown", "[data-figure]", (figure, down) => {
  // The tracks are kept from the start of the gesture, whatever frames arrive during it.
  const { track, upright } = interactionOf(figure);
  const target = down.target instanceof Element ? down.target : figure;
  if (!track || down.button !== 0 || target.closest(".player")) return;
  stopReading();
  if (track.params.length === 2) startSweep(figure, track, upright, down);
  else if (!target.closest("a")) startDrag(figure, track, down);
});

on("keydown", "[data-figure]", (figure, event) => {
  if (event.target !== figure || event.altKey || event.ctrlKey || event.metaKey) return;
  const readouts = readoutsOf(figure);
  const { track, upright } = interactionOf(figure);
  const steps = ({ ArrowLeft: -1, ArrowRight: 1 }[event.key] ?? 0) * (event.shiftKey ? 10 : 1);
  if (steps && track?.params.length === 1) {
    liveOf(figure)?.set({ [track.params[0]]: stopAt(track, track.at, 2 * steps) });
  } else if (steps && readouts.length > 0) {
    cursor = (((Math.max(cursor, steps > 0 ? -1 : 0) + steps) % readouts.length) + readouts.length) % readouts.length;
    read(figure, readouts[cursor]);
  } else if ((event.key === "+" || event.key === "=") && track?.params.length === 2) {
    stopReading();
    liveOf(figure)?.set({ ...thirdOf(track, readouts[cursor]?.[0]), ...(upright && thirdOf(upright)) });
  } else {
    return;
  }
  event.preventDefault();
});
