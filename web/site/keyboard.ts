// Keys, text and the clipboard. The program numbers keys and modifiers as GLFW does.
import { showNotice } from "./cover.js";
import type { Creator } from "./creator.js";

const control = 2;
const letterV = "V".charCodeAt(0);
const namedKeys: Partial<Record<string, number>> = {
  " ": 32,
  Escape: 256,
  Enter: 257,
  Tab: 258,
  Backspace: 259,
  Insert: 260,
  Delete: 261,
  ArrowRight: 262,
  ArrowLeft: 263,
  ArrowDown: 264,
  ArrowUp: 265,
  PageUp: 266,
  PageDown: 267,
  Home: 268,
  End: 269,
  F1: 290,
};
/** A phone's keyboard sends no Backspace to an empty field, so the hidden one always holds this. */
const filler = " ";

/** Command counts as Control. */
export function modifiersOf(event: KeyboardEvent | MouseEvent): number {
  const isAltGraph = event.getModifierState("AltGraph");
  const commands = (event.ctrlKey && !isAltGraph) || event.metaKey;
  return Number(event.shiftKey) | (commands ? control : 0) | (event.altKey && !isAltGraph ? 4 : 0);
}

/** By the Latin letter on it, or else by its place, as on a Russian keyboard. */
function codeOf(event: KeyboardEvent): number {
  const letter = /^[a-z]$/i.exec(event.key)?.[0] ?? /^(?:Key|Digit)(\w)$/.exec(event.code)?.[1];
  return namedKeys[event.key] ?? letter?.toUpperCase().charCodeAt(0) ?? 0;
}

export class Keyboard {
  readonly #held = new Map<string, number>();
  #pasted: string | undefined;
  #wantsText = false;

  constructor(
    private readonly creator: Creator,
    private readonly canvas: HTMLCanvasElement,
    private readonly field: HTMLTextAreaElement,
  ) {
    addEventListener("keydown", this.#press.bind(this));
    addEventListener("keyup", (event) => {
      // macOS reports no release of a key that was pressed with Command.
      for (const place of event.key === "Meta" ? [...this.#held.keys()] : [event.code])
        this.#release(place, modifiersOf(event));
    });
    addEventListener("blur", () => {
      for (const place of [...this.#held.keys()]) this.#release(place, 0);
    });
    addEventListener("paste", (event) => {
      event.preventDefault();
      this.#paste(event.clipboardData?.getData("text/plain") ?? "");
    });
    field.addEventListener("input", (event) => {
      if (!(event as InputEvent).isComposing) this.#takeText();
    });
    field.addEventListener("compositionend", this.#takeText.bind(this));
  }

  wantText(wanted: boolean): void {
    if (wanted !== this.#wantsText) {
      this.#wantsText = wanted;
      this.focus();
    }
  }

  /** Call it on each touch too: iOS shows its keyboard only then. */
  focus(): void {
    if (this.#wantsText && this.field.value === "") this.field.value = filler;
    (this.#wantsText ? this.field : this.canvas).focus({ preventScroll: true });
  }

  writeClipboard(text: string): void {
    // The clipboard is missing from a page that is not served securely.
    Promise.resolve()
      .then(() => navigator.clipboard.writeText(text))
      .catch(() => prompt("Copy this:", text));
  }

  /** The program cannot wait for the browser to answer, so it gets nothing now, and then the keys that paste. */
  readClipboard(): string {
    const pasted = this.#pasted;
    this.#pasted = undefined;
    if (pasted === undefined) {
      Promise.resolve()
        .then(() => navigator.clipboard.readText())
        .catch(() => prompt("Paste it here:"))
        .then((text) => {
          if (text !== null) this.#paste(text);
        }, showNotice);
    }
    return pasted ?? "";
  }

  #paste(text: string): void {
    if (text.trim() === "") {
      showNotice("There is no text on the clipboard.");
      return;
    }
    this.#pasted = text;
    this.#tap(letterV, control);
  }

  #tap(code: number, modifiers: number): void {
    this.creator.input("key", { code, down: true, modifiers });
    this.creator.input("key", { code, down: false });
  }

  #press(event: KeyboardEvent): void {
    const [code, modifiers] = [codeOf(event), modifiersOf(event)];
    const commands = (modifiers & control) !== 0;
    // Pasting needs the browser's own event. Reloading, zooming and its other keys stay the browser's.
    const isBrowsers = commands
      ? code === letterV || (!/[ACDEGIKLMOPSXYZ]/.test(String.fromCharCode(code)) && code < 256)
      : event.altKey;
    if (event.isComposing || isBrowsers || (event.ctrlKey && event.key === "Tab")) return;
    this.#held.set(event.code, code);
    this.creator.input("key", { code, down: true, modifiers });
    const types = !commands && event.key.length === 1;
    if (code !== 0 && !(types && this.#wantsText)) event.preventDefault();
    if (types && !this.#wantsText) this.creator.input("character", { code: event.key.charCodeAt(0) });
  }

  #release(place: string, modifiers: number): void {
    this.creator.input("key", { code: this.#held.get(place) ?? 0, down: false, modifiers });
    this.#held.delete(place);
  }

  #takeText(): void {
    const { value } = this.field;
    this.field.value = filler;
    if (value === "") this.#tap(namedKeys.Backspace ?? 0, 0);
    for (const letter of value.slice(filler.length)) {
      if (letter === "\n") this.#tap(namedKeys.Enter ?? 0, 0);
      else this.creator.input("character", { code: letter.codePointAt(0) ?? 0 });
    }
  }
}
