import { kindOf, type Native, refuse } from "./native.js";

const forgotten = new FinalizationRegistry<() => void>((free) => {
  free();
});

/** Owns WebAssembly memory. The garbage collector frees it in the end, but cannot see how large it is, so call
 * dispose(). Objects may be disposed in any order, and what they return is always a copy. */
export class Handle {
  /** @internal */
  readonly native: Native;
  #address: number;
  readonly #free: () => void;

  /** @internal `freeMore` must not refer to the object. */
  constructor(native: Native, address: number, freeMore?: () => void) {
    this.native = native;
    this.#address = address;
    this.#free = () => {
      native.invoke("likeness_free", address);
      freeMore?.();
    };
    forgotten.register(this, this.#free, this);
  }

  /** @internal */
  get address(): number {
    return this.#address === 0 ? refuse(`this ${this.constructor.name} has been disposed`) : this.#address;
  }

  dispose(): void {
    if (this.#address !== 0) {
      this.#address = 0;
      forgotten.unregister(this);
      this.#free();
    }
  }

  /** @internal The address of an argument, which must live in the same memory. */
  peer(other: Handle): number {
    if (!(other instanceof Handle)) refuse(`expected an object that Likeness made, not ${kindOf(other)}`);
    return other.native === this.native ? other.address : refuse("expected an object from the same loadLikeness()");
  }
}

/** Clothes, hair, a prop or layers, for Model.with(). Immutable. */
export class AddOn extends Handle {
  declare private readonly kind: "add-on";
}

/** What a character may be. Immutable. */
export class Rules extends Handle {
  declare private readonly kind: "rules";
}

/** An animation of one model. Immutable. */
export class Clip extends Handle {
  declare private readonly kind: "clip";
}
