// The calls that app/platform/web/exports.cpp and window_system.cpp give the page.
import type { FileSystem, Program } from "./program.js";

/** In the order of Input::Kind. */
const inputKinds = ["move", "button", "wheel", "key", "character"] as const;

export interface Point {
  x: number;
  y: number;
}

export class Creator {
  /** Page.answer() sets it. */
  answer = "";

  constructor(private readonly program: Program) {}

  get files(): FileSystem {
    return this.program.FS;
  }

  /** Opens a model, or with no path the bundled character, and then applies a preset if there is one. */
  start(model: string, preset: string): void {
    this.ask("start", model, preset);
  }

  /** Draws a frame if one is needed. */
  step(): void {
    this.call("step");
  }

  /** A model is open, with all that it wears. */
  get isReady(): boolean {
    return this.call("is_ready") !== 0;
  }

  /** The program could not open a model, and says why in its own window. */
  get hasFailedToOpen(): boolean {
    return this.call("has_failed_to_open") !== 0;
  }

  /** Takes a preset or a share code, as one step of undo. Returns warnings. */
  setLook(look: string, fromStranger: boolean): string[] {
    return this.lines(this.ask("set_look", look, Number(fromStranger)));
  }

  exportAvatar(format: string, profile: string): { bytes: Uint8Array<ArrayBuffer>; warnings: string[] } {
    const path = "/tmp/avatar";
    const warnings = this.lines(this.ask("export", format, profile, path));
    const bytes = this.files.readFile(path);
    this.files.unlink(path);
    return { bytes, warnings };
  }

  /** In the canvas's pixels, with how many make a CSS pixel. */
  resize(width: number, height: number, density: number): void {
    this.call("resize", width, height, density);
  }

  input(
    kind: (typeof inputKinds)[number],
    details: { code?: number; down?: boolean; modifiers?: number; amount?: Point },
  ): void {
    const { code = 0, down = false, modifiers = 0, amount = { x: 0, y: 0 } } = details;
    this.call("input", inputKinds.indexOf(kind), code, Number(down), modifiers, amount.x, amount.y);
  }

  /** Whether a list there can scroll up or down. */
  scrollsAt(point: Point): boolean {
    return this.call("scrolls_at", point.x, point.y) !== 0;
  }

  /** The list that scrollsAt() last found. */
  scroll(pixels: number): void {
    this.call("scroll", pixels);
  }

  drop(path: string, point: Point): void {
    this.call("drop", path, point.x, point.y);
  }

  /** Answers Page.chooseFiles(). */
  choose(path: string): void {
    this.call("choose", path);
  }

  private lines(text: string): string[] {
    return text.split("\n").filter((line) => line !== "");
  }

  private call(name: string, ...values: (string | number)[]): number {
    const types = values.map((value) => (typeof value === "string" ? "string" : "number"));
    return this.program.ccall(`likeness_page_${name}`, "number", types, values);
  }

  /** Throws the program's message if it refuses. */
  private ask(name: string, ...values: (string | number)[]): string {
    if (this.call(name, ...values) === 0) throw new Error(this.answer);
    return this.answer;
  }
}
