// Drawing a look that is being edited.
import type { Pixels } from "./data.js";
import { meshLayout } from "./describe.js";
import { Handle } from "./handle.js";
import type { Look } from "./look.js";
import type { Model } from "./model.js";
import { type Native, none } from "./native.js";

const floatsPerVertex = 6;

/** Keeps one mesh's vertices up to date, redoing only what changed weights move. */
export class Blender extends Handle {
  /** A position and a unit normal for each vertex: six numbers. Changed in place by update(). */
  readonly vertices: Float32Array;
  readonly #blended: number;

  private constructor(native: Native, address: number, vertexCount: number) {
    const blended = native.allocate(4 * floatsPerVertex * vertexCount);
    super(native, address, native.invoke.bind(native, "free", blended));
    this.#blended = blended;
    this.vertices = new Float32Array(floatsPerVertex * vertexCount);
  }

  /** @internal */
  static create(model: Model, mesh: number): Blender {
    const { native } = model;
    const { vertexCount } = native.describe(meshLayout, "model_get_mesh", model.address, mesh);
    return native.scoped(() => {
      const layout = native.struct(4 * floatsPerVertex, 0, 12, none, none, none, 0);
      return new Blender(native, native.result("blender_create", model.address, mesh, layout), vertexCount);
    });
  }

  /** Takes a weight for each target, as from Look.weightsOf(). Returns false if no vertex changed. */
  update(weights: ArrayLike<number>): boolean {
    const { native } = this;
    return native.scoped(() => {
      const [given] = native.bytes(Float32Array.from(weights));
      const values = [this.address, given, weights.length, this.#blended, this.vertices.byteLength];
      const [ranges = 0, count = 0] = native.results(2, "blender_update", ...values);
      const blended = new Float32Array(native.module.HEAPU8.buffer, this.#blended, this.vertices.length);
      for (let range = ranges; range < ranges + 8 * count; range += 8) {
        const first = floatsPerVertex * native.wordAt(range);
        this.vertices.set(blended.subarray(first, first + floatsPerVertex * native.wordAt(range + 4)), first);
      }
      return count > 0;
    });
  }
}

/** Keeps a material's texture painted with its layers, such as make-up and tattoos. */
export class Compositor extends Handle {
  /** sRGB, changed in place by update(). Undefined while no layer shows: keep the material's own texture. */
  pixels: Pixels | undefined;
  /** The linear RGBA factor to draw with. */
  baseColor: number[] = [1, 1, 1, 1];

  /** Repaints what differs from the last look. Returns true if `pixels` changed. */
  update(look: Look): boolean {
    const { native } = this;
    const layout = {
      width: "number",
      height: "number",
      left: "number",
      top: "number",
      columns: "number",
      rows: "number",
      baseColor: 4,
      rgba: "number",
    } as const;
    const now = native.describe(layout, "compositor_update", this.address, this.peer(look));
    const { width, height, top, rows, rgba } = now;
    this.baseColor = now.baseColor;
    if (width !== (this.pixels?.width ?? 0) || height !== (this.pixels?.height ?? 0)) {
      this.pixels =
        width === 0 ? undefined : { width, height, rgba: new Uint8Array(native.copy(rgba, 4 * width * height)) };
      return true;
    }
    const first = 4 * width * top;
    this.pixels?.rgba.set(native.module.HEAPU8.subarray(rgba + first, rgba + first + 4 * width * rows), first);
    return now.columns > 0;
  }
}
