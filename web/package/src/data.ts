// Plain data, in glTF's space: metres, right-handed, +Y up, facing +Z, with UVs from the top left.

/** Its range is for layout: values are not clamped. */
export interface Slider {
  name: string;
  label: string;
  group: string;
  lowLabel: string;
  highLabel: string;
  min: number;
  max: number;
  defaultValue: number;
  /** Panels leave it out. */
  hidden: boolean;
  /** A passing expression, which is no part of who the character is. */
  expression: boolean;
}

export interface ColorSlot {
  name: string;
  label: string;
  hidden: boolean;
  /** As "#rrggbb". */
  palette: string[];
}

/** Choices that exclude each other, such as hairstyles. */
export interface Part {
  name: string;
  label: string;
  defaultChoice: string;
  /** An icon is an image of the model. */
  choices: { name: string; label: string; icon: number | undefined }[];
}

export interface ModelNode {
  name: string;
  parent: number | undefined;
  mesh: number | undefined;
  skin: number | undefined;
  /** Relative to the parent, column by column. */
  transform: number[];
}

/** glTF's metallic-roughness material. Colours are linear. */
export interface Material {
  name: string;
  baseColor: number[];
  emissive: number[];
  metallic: number;
  roughness: number;
  normalScale: number;
  occlusionStrength: number;
  transmission: number;
  alphaMode: "opaque" | "mask" | "blend";
  alphaCutoff: number;
  doubleSided: boolean;
  unlit: boolean;
  textures: Partial<Record<"baseColor" | "metallicRoughness" | "normal" | "occlusion" | "emissive", Texture>>;
}

/** UVs are scaled, then rotated, in radians, and then offset. */
export interface Texture {
  image: number;
  uvSet: number;
  wrapU: "repeat" | "clamp" | "mirror";
  wrapV: "repeat" | "clamp" | "mirror";
  nearest: boolean;
  scale: number[];
  rotation: number;
  offset: number[];
}

/** The shape before blending. An array is undefined if the mesh lacks it. */
export interface Mesh {
  name: string;
  vertexCount: number;
  /** Three numbers for each vertex, like normals. */
  positions: Float32Array;
  normals: Float32Array | undefined;
  /** Two. */
  uvs: Float32Array | undefined;
  /** Four, like the next two. Linear RGBA. */
  colors: Float32Array | undefined;
  joints: Uint16Array | undefined;
  jointWeights: Float32Array | undefined;
  primitives: { topology: "points" | "lines" | "triangles"; material: number | undefined; indices: Uint32Array }[];
}

/** In rows from the top, with straight alpha. */
export interface Pixels {
  width: number;
  height: number;
  rgba: Uint8Array<ArrayBuffer>;
}

export function toHex(rgb: Uint8Array): string {
  return `#${Array.from(rgb, (level) => level.toString(16).padStart(2, "0")).join("")}`;
}
