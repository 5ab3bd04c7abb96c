// What survives a reload: the user's folder, in IndexedDB, and the work in hand, in localStorage, which is written at
// once. A browser may refuse either, as in a private window, and the creator then goes on without.
import { showNotice } from "./cover.js";
import { filesBelow, uploadsFolder, userFolder, writeFile } from "./files.js";
import type { FileSystem } from "./program.js";

/** Two creators on one origin keep apart. */
const name = `likeness:${new URL(".", location.href).pathname}`;
const table = "files";

/** Users keep this, so a new form needs a new version, and a reader of the old. */
export interface Work {
  version: 1;
  /** The path of the model that was open, or nothing for the bundled character. */
  model: string;
  /** By the same. */
  presets: Record<string, string | undefined>;
}

let warned = false;

function warnOnce(): void {
  if (!warned) showNotice("This browser is not keeping your work. Save a preset before you leave.");
  warned = true;
}

export function readWork(): Work {
  try {
    return { version: 1, model: "", presets: {}, ...(JSON.parse(localStorage.getItem(name) ?? "{}") as Partial<Work>) };
  } catch {
    return { version: 1, model: "", presets: {} };
  }
}

/** The bundled character's look is also kept while another model is open. */
export function writeWork(model: string, preset: string): void {
  const work: Work = { version: 1, model, presets: { "": readWork().presets[""], [model]: preset } };
  try {
    localStorage.setItem(name, JSON.stringify(work));
  } catch {
    warnOnce();
  }
}

function finished<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => {
      resolve(request.result);
    };
    request.onerror = () => {
      reject(request.error ?? new Error("IndexedDB failed"));
    };
  });
}

/** It writes only what this tab changed, so that it never undoes what another saved. */
export class StoredFolder {
  readonly #stamps = new Map<string, string>();
  #database: IDBDatabase | undefined;

  constructor(private readonly files: FileSystem) {}

  /** Of what was uploaded, only the folder of `model` is kept. */
  async restore(model: string): Promise<void> {
    const uploadOf = (path: string): string | undefined =>
      path.startsWith(`${uploadsFolder}/`) ? path.slice(uploadsFolder.length).split("/")[1] : undefined;
    try {
      const opening = indexedDB.open(name);
      opening.onupgradeneeded = () => opening.result.createObjectStore(table);
      this.#database = await finished(opening);
      const store = this.#database.transaction(table, "readwrite").objectStore(table);
      for (const path of (await finished(store.getAllKeys())) as string[]) {
        if (uploadOf(path) === undefined || uploadOf(path) === uploadOf(model)) {
          writeFile(this.files, path, (await finished(store.get(path))) as Uint8Array);
          this.#stamps.set(path, this.#stampOf(path));
        } else {
          store.delete(path);
        }
      }
    } catch {
      warnOnce();
    }
  }

  saveChanges(): void {
    const present = new Map(filesBelow(this.files, userFolder).map((path) => [path, this.#stampOf(path)]));
    const changed = [...new Set([...present.keys(), ...this.#stamps.keys()])].filter(
      (path) => present.get(path) !== this.#stamps.get(path),
    );
    // One at a time, so that a large model which does not fit costs no look its place.
    for (const path of changed) {
      const stamp = present.get(path);
      if (stamp === undefined) this.#stamps.delete(path);
      else this.#stamps.set(path, stamp);
      this.#write(path, stamp === undefined ? undefined : this.files.readFile(path));
    }
  }

  #write(path: string, bytes: Uint8Array | undefined): void {
    try {
      const transaction = this.#database?.transaction(table, "readwrite");
      if (transaction === undefined) return;
      transaction.onabort = warnOnce;
      if (bytes === undefined) transaction.objectStore(table).delete(path);
      else transaction.objectStore(table).put(bytes, path);
    } catch {
      warnOnce();
    }
  }

  #stampOf(path: string): string {
    const { ino, mtime, size } = this.files.stat(path);
    return [ino, mtime.getTime(), size].join();
  }
}
