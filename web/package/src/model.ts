import type { ColorSlot, Material, Mesh, ModelNode, Part, Pixels, Slider } from "./data.js";
import * as describe from "./describe.js";
import { Blender, Compositor } from "./drawing.js";
import { type AddOn, Clip, Handle } from "./handle.js";
import { Look } from "./look.js";
import { lines, type Native, whole } from "./native.js";

/** Meshes, materials and controls. Immutable. */
export class Model extends Handle {
  /** Of loading it. */
  readonly warnings: readonly string[];
  readonly sliders: readonly Slider[];
  readonly colors: readonly ColorSlot[];
  readonly parts: readonly Part[];
  readonly nodes: readonly ModelNode[];
  readonly materials: readonly Material[];
  readonly clips: readonly { name: string; duration: number }[];
  /** It faces -Z, as VRM 0.x does. */
  readonly facesBackward: boolean;

  /** @internal */
  constructor(native: Native, address: number) {
    super(native, address);
    const counts = native.describe(describe.modelLayout, "model_get_info", address);
    const all = <T>(count: number, read: (native: Native, model: number, index: number) => T): T[] =>
      describe.each(count, (index) => read(native, address, index));
    this.warnings = lines(counts.warnings);
    this.sliders = all(counts.sliders, describe.readSlider);
    this.colors = all(counts.colors, describe.readColor);
    this.parts = all(counts.parts, describe.readPart);
    this.nodes = all(counts.nodes, describe.readNode);
    this.materials = all(counts.materials, describe.readMaterial);
    this.clips = describe.each(counts.clips, (clip) =>
      native.describe({ duration: "float", name: "text" }, "model_get_clip", address, clip),
    );
    this.facesBackward = counts.facesBackward;
  }

  /** A model that also has those add-ons, and keeps this one's indices. Seeds depend on their order. */
  with(...addOns: AddOn[]): Model {
    const { native } = this;
    return native.scoped(() => {
      const items = native.words(addOns.map((addOn) => this.peer(addOn)));
      return new Model(native, native.result("model_with", this.address, items, addOns.length));
    });
  }

  /** At the model's defaults. */
  createLook(): Look {
    return new Look(this.native, this.native.result("look_create", this.address));
  }

  /** One of `source`'s clips, retargeted to this model, for Look.export(). Both must be humanoids. Clips that are
   * exported together need names that differ. */
  retarget(source: Model, clip: number, name?: string): Clip {
    const { native } = this;
    return native.scoped(() => {
      const values = [this.peer(source), whole(clip, "clip"), this.address, name === undefined ? 0 : native.text(name)];
      return new Clip(native, native.result("clip_create", ...values));
    });
  }

  /** An add-on's mesh is fitted when it is first read, so read only those that are worn. */
  readMesh(mesh: number): Mesh {
    return describe.readMesh(this.native, this.address, whole(mesh, "mesh"));
  }

  decodeImage(image: number): Pixels {
    const { native } = this;
    const [width = 0, height = 0, rgba = 0] = native.results(
      3,
      "model_decode_image",
      this.address,
      whole(image, "image"),
    );
    return { width, height, rgba: native.takeBytes(rgba) };
  }

  createBlender(mesh: number): Blender {
    return Blender.create(this, whole(mesh, "mesh"));
  }

  /** A result longer than `longestSide` pixels is halved until it fits. */
  createCompositor(material: number, longestSide = 8192): Compositor {
    const values = [this.address, whole(material, "material"), whole(longestSide, "longestSide")];
    return new Compositor(this.native, this.native.result("compositor_create", ...values));
  }
}
