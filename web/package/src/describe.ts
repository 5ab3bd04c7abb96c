// Reads a model's structs as plain data. Each layout follows likeness.h.
import type { ColorSlot, Material, Mesh, ModelNode, Part, Slider } from "./data.js";
import { toHex } from "./data.js";
import type { Native } from "./native.js";

export function each<T>(count: number, read: (index: number) => T): T[] {
  return Array.from({ length: count }, (_, index) => read(index));
}

function named<T>(names: readonly [T, ...T[]], value: number): T {
  return names[value] ?? names[0];
}

export const modelLayout = {
  sliders: "number",
  colors: "number",
  parts: "number",
  nodes: "number",
  meshes: "number",
  skins: "number",
  materials: "number",
  images: "number",
  clips: "number",
  facesBackward: "flag",
  warnings: "text",
} as const;

export const meshLayout = {
  vertexCount: "number",
  indexCount: "number",
  primitiveCount: "number",
  targetCount: "number",
  name: "text",
  positions: "number",
  normals: "number",
  tangents: "number",
  uvs: "number",
  secondUvs: "number",
  colors: "number",
  joints: "number",
  jointWeights: "number",
} as const;

export function readSlider(native: Native, model: number, slider: number): Slider {
  const layout = {
    min: "float",
    max: "float",
    defaultValue: "float",
    hidden: "flag",
    expression: "flag",
    name: "text",
    label: "text",
    group: "text",
    lowLabel: "text",
    highLabel: "text",
  } as const;
  return native.describe(layout, "model_get_slider", model, slider);
}

export function readColor(native: Native, model: number, color: number): ColorSlot {
  const layout = { hidden: "flag", count: "number", palette: "number", name: "text", label: "text" } as const;
  const { count, palette, ...slot } = native.describe(layout, "model_get_color", model, color);
  return { ...slot, palette: each(count, (index) => toHex(new Uint8Array(native.copy(palette + 3 * index, 3)))) };
}

export function readPart(native: Native, model: number, part: number): Part {
  const layout = { count: "number", name: "text", label: "text", defaultChoice: "text" } as const;
  const { count, ...slot } = native.describe(layout, "model_get_part", model, part);
  const choice = { icon: "index", name: "text", label: "text" } as const;
  return { ...slot, choices: each(count, (index) => native.describe(choice, "model_get_choice", model, part, index)) };
}

export function readNode(native: Native, model: number, node: number): ModelNode {
  const layout = { parent: "index", mesh: "index", skin: "index", transform: 16, name: "text" } as const;
  return native.describe(layout, "model_get_node", model, node);
}

function readTextures(native: Native, model: number, material: number): Material["textures"] {
  const layout = {
    image: "index",
    uvSet: "number",
    wrapU: "number",
    wrapV: "number",
    nearest: "flag",
    scale: 2,
    rotation: "float",
    offset: 2,
  } as const;
  const wraps = ["repeat", "clamp", "mirror"] as const;
  const textures: Material["textures"] = {};
  (["baseColor", "metallicRoughness", "normal", "occlusion", "emissive"] as const).forEach((use, index) => {
    const { image, wrapU, wrapV, ...rest } = native.describe(layout, "model_get_texture", model, material, index);
    if (image !== undefined) textures[use] = { ...rest, image, wrapU: named(wraps, wrapU), wrapV: named(wraps, wrapV) };
  });
  return textures;
}

export function readMaterial(native: Native, model: number, material: number): Material {
  const layout = {
    baseColor: 4,
    emissive: 3,
    metallic: "float",
    roughness: "float",
    normalScale: "float",
    occlusionStrength: "float",
    transmission: "float",
    alphaMode: "number",
    alphaCutoff: "float",
    doubleSided: "flag",
    unlit: "flag",
    name: "text",
  } as const;
  const read = native.describe(layout, "model_get_material", model, material);
  const alphaMode = named(["opaque", "mask", "blend"] as const, read.alphaMode);
  return { ...read, alphaMode, textures: readTextures(native, model, material) };
}

export function readMesh(native: Native, model: number, mesh: number): Mesh {
  const read = native.describe(meshLayout, "model_get_mesh", model, mesh);
  const floats = (address: number, width: number): Float32Array | undefined =>
    address === 0 ? undefined : new Float32Array(native.copy(address, 4 * width * read.vertexCount));
  const layout = { topology: "number", material: "index", count: "number", indices: "number" } as const;
  return {
    name: read.name,
    vertexCount: read.vertexCount,
    positions: floats(read.positions, 3) ?? new Float32Array(),
    normals: floats(read.normals, 3),
    uvs: floats(read.uvs, 2),
    colors: floats(read.colors, 4),
    joints: read.joints === 0 ? undefined : new Uint16Array(native.copy(read.joints, 8 * read.vertexCount)),
    jointWeights: floats(read.jointWeights, 4),
    primitives: each(read.primitiveCount, (index) => {
      const primitive = native.describe(layout, "model_get_primitive", model, mesh, index);
      return {
        topology: named(["points", "lines", "triangles"] as const, primitive.topology),
        material: primitive.material,
        indices: new Uint32Array(native.copy(primitive.indices, 4 * primitive.count)),
      };
    }),
  };
}
