// The bundled character's items. Each starts as a stand-in with its names and no shape, so that codes, seeds and the
// panel are the same as on the desktop, and is downloaded when the program first wants to show it.
import { messageOf, showNotice } from "./cover.js";
import { download, type Item } from "./download.js";

const retryMilliseconds = 5000;
/** Taking items rebuilds the model, so those that were asked for together wait this long for each other. */
const patienceMilliseconds = 2000;

export class Items {
  readonly #standIns = new Map<string, Item>();
  readonly #asked = new Set<Item>();
  readonly #arrived = new Map<Item, Uint8Array>();
  #underWay = 0;
  #firstArrival = 0;

  constructor(items: readonly Item[]) {
    for (const item of items) for (const choice of item.choices) this.#standIns.set(JSON.stringify(choice), item);
  }

  has(part: string, choice: string): boolean {
    const item = this.#standIns.get(JSON.stringify([part, choice]));
    if (item !== undefined && !this.#asked.has(item)) void this.#fetch(item);
    return item === undefined;
  }

  take(write: (name: string, bytes: Uint8Array) => void): boolean {
    const waits = this.#underWay > 0 && performance.now() - this.#firstArrival < patienceMilliseconds;
    if (this.#arrived.size === 0 || waits) return false;
    for (const [item, bytes] of this.#arrived) {
      write(item.name, bytes);
      for (const choice of item.choices) this.#standIns.delete(JSON.stringify(choice));
    }
    this.#arrived.clear();
    return true;
  }

  async #fetch(item: Item): Promise<void> {
    this.#asked.add(item);
    ++this.#underWay;
    try {
      const bytes = await download(item);
      if (this.#arrived.size === 0) this.#firstArrival = performance.now();
      this.#arrived.set(item, bytes);
    } catch (error) {
      showNotice(messageOf(error));
      setTimeout(() => this.#asked.delete(item), retryMilliseconds);
    } finally {
      --this.#underWay;
    }
  }
}
