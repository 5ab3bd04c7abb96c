// The mouse, and fingers as a mouse. A finger does nothing until it shows what it means: a tap clicks, a long press is
// the right button, a stroke along a list scrolls it, any other stroke drags, and two fingers zoom and move the view.
import type { Creator, Point } from "./creator.js";
import { modifiersOf } from "./keyboard.js";

const [left, right, middle] = [0, 1, 2];
/** In CSS pixels. */
const slop = 7;
const longPressMilliseconds = 550;
const nowhere = { x: -3.4e38, y: -3.4e38 };
/** What one notch of the wheel scales the view by. */
const zoomStep = 0.85;

export function pointOf(canvas: HTMLCanvasElement, event: MouseEvent): Point {
  const density = canvas.width / canvas.clientWidth;
  return { x: event.clientX * density, y: event.clientY * density };
}

export class Pointer {
  readonly #fingers = new Map<number, Point>();
  #gesture: "undecided" | "scroll" | "drag" | "pinch" | "over" = "over";
  #longPress = 0;
  /** Of a scroll that goes on after the finger has left, in pixels a millisecond. */
  #speed = 0;
  #movedAt = 0;

  constructor(
    private readonly creator: Creator,
    private readonly canvas: HTMLCanvasElement,
    onRelease: () => void,
  ) {
    for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel", "pointerleave"] as const) {
      canvas.addEventListener(type, (event) => {
        if (type === "pointerdown") canvas.setPointerCapture(event.pointerId);
        if (event.pointerType === "mouse") this.#mouse(event);
        else this.#finger(event);
        if (type === "pointerup") onRelease();
      });
    }
    canvas.addEventListener("contextmenu", (event) => {
      event.preventDefault();
    });
    const turnWheel = (event: WheelEvent): void => {
      event.preventDefault();
      const notch = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 100 : 3;
      creator.input("wheel", { amount: { x: 0, y: -event.deltaY / notch } });
    };
    canvas.addEventListener("wheel", turnWheel, { passive: false });
  }

  /** Call it on each frame. */
  glide(now: number): void {
    if (this.#gesture === "over" && this.#speed !== 0) {
      const passed = Math.max(0, now - this.#movedAt);
      const slowing = 250;
      const kept = Math.exp(-passed / slowing);
      this.creator.scroll(this.#speed * slowing * (1 - kept));
      this.#speed = Math.abs(this.#speed * kept) < 0.05 ? 0 : this.#speed * kept;
      this.#movedAt = now;
    }
  }

  #move(amount: Point): void {
    this.creator.input("move", { amount });
  }

  #button(code: number, down: boolean, modifiers = 0): void {
    this.creator.input("button", { code, down, modifiers });
  }

  #mouse(event: PointerEvent): void {
    this.#move(event.type === "pointerleave" ? nowhere : pointOf(this.canvas, event));
    // A second button's press comes as a move.
    const code = [left, middle, right][event.button];
    if (code !== undefined && event.type !== "pointerleave") {
      this.#button(code, (event.buttons & (1 << code)) !== 0, modifiersOf(event));
    }
  }

  #finger(event: PointerEvent): void {
    const [now, before] = [pointOf(this.canvas, event), this.#fingers.get(event.pointerId)];
    if (event.type === "pointerdown") {
      this.#land(event.pointerId, now);
    } else if (before !== undefined && event.type === "pointermove") {
      this.#slide(event, before, now);
    } else if (before !== undefined) {
      this.#fingers.delete(event.pointerId);
      if (this.#gesture === "undecided" && event.type === "pointerup") this.#click(before, left);
      if (event.timeStamp - this.#movedAt > 100) this.#speed = 0;
      this.#end();
    }
  }

  #land(id: number, point: Point): void {
    const wasGliding = this.#speed !== 0;
    this.#speed = 0;
    this.#fingers.set(id, point);
    if (this.#fingers.size > 1) this.#end();
    if (this.#fingers.size === 2) {
      this.#gesture = "pinch";
      this.#move(this.#spread().centre);
      this.#button(middle, true);
    } else if (this.#fingers.size === 1) {
      // A touch that stops a list presses nothing in it.
      this.#gesture = wasGliding && this.creator.scrollsAt(point) ? "scroll" : "undecided";
      this.#longPress = setTimeout(() => {
        if (this.#gesture === "undecided" && this.creator.scrollsAt(point)) {
          this.#click(point, right);
          this.#end();
        }
      }, longPressMilliseconds);
    }
  }

  #slide(event: PointerEvent, before: Point, now: Point): void {
    const [across, down] = [now.x - before.x, now.y - before.y];
    if (this.#gesture === "undecided") {
      if (Math.hypot(across, down) < (slop * this.canvas.width) / this.canvas.clientWidth) return;
      this.#gesture = Math.abs(down) > Math.abs(across) && this.creator.scrollsAt(before) ? "scroll" : "drag";
      if (this.#gesture === "drag") {
        this.#move(before);
        this.#button(left, true);
      }
    }
    const earlier = this.#spread();
    this.#fingers.set(event.pointerId, now);
    if (this.#gesture === "scroll") {
      this.creator.scroll(down);
      this.#speed = down / Math.max(8, event.timeStamp - this.#movedAt);
      this.#movedAt = event.timeStamp;
    } else if (this.#gesture === "drag") {
      this.#move(now);
    } else if (this.#gesture === "pinch") {
      const { centre, width } = this.#spread();
      this.#move(centre);
      this.creator.input("wheel", { amount: { x: 0, y: Math.log(earlier.width / width) / Math.log(zoomStep) } });
    }
  }

  #click(point: Point, code: number): void {
    this.#move(point);
    this.#button(code, true);
    this.#button(code, false);
  }

  #end(): void {
    clearTimeout(this.#longPress);
    if (this.#gesture === "drag" || this.#gesture === "pinch")
      this.#button(this.#gesture === "drag" ? left : middle, false);
    // Nothing stays lit under a finger that has gone.
    this.#move(nowhere);
    this.#gesture = "over";
  }

  #spread(): { centre: Point; width: number } {
    const [first = nowhere, second = first] = this.#fingers.values();
    const centre = { x: (first.x + second.x) / 2, y: (first.y + second.y) / 2 };
    return { centre, width: Math.max(1, Math.hypot(first.x - second.x, first.y - second.y)) };
  }
}
