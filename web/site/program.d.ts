// What Emscripten makes of the creator. app/platform/web defines both directions of this.

/** What the program asks of the page. */
export interface Page {
  setTitle(title: string): void;
  setCursor(cssName: string): void;
  wantText(wanted: boolean): void;
  writeClipboard(text: string): void;
  readClipboard(): string;
  withoutFolders(message: string): string;
  chooseFiles(extensions: string): void;
  /** False until the bundled item behind that choice has been taken. Asking starts its download. */
  hasItem(part: string, choice: string): boolean;
  /** Puts the items that have arrived in place of their stand-ins. False if there are none. */
  takeItems(): boolean;
  /** A character is on the screen, and has this look. `model` is empty for the bundled one. */
  showsLook(model: string, preset: string, code: string): void;
  /** The result of the call under way. */
  answer(text: string): void;
}

export interface FileSystem {
  mkdirTree(path: string): void;
  chdir(path: string): void;
  readdir(path: string): string[];
  stat(path: string): { mode: number; mtime: Date; size: number; ino: number };
  isDir(mode: number): boolean;
  readFile(path: string): Uint8Array<ArrayBuffer>;
  writeFile(path: string, bytes: Uint8Array | string, options?: { canOwn: boolean }): void;
  unlink(path: string): void;
}

export interface Program {
  readonly FS: FileSystem;
  ccall(name: string, result: "number" | null, types: ("string" | "number")[], values: (string | number)[]): number;
}

export default function instantiate(options: {
  page: Page;
  canvas: HTMLCanvasElement;
  wasmBinary: Uint8Array;
  onAbort(cause: unknown): void;
}): Promise<Program>;
