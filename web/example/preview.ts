// Draws a look while it is edited. The exported avatar needs none of this.
import type { Blender, Compositor, Look, Mesh, Model, Pixels, Texture } from "likeness";
import * as THREE from "three";

interface Piece {
  data: Mesh;
  blender: Blender;
  vertices: THREE.InterleavedBuffer;
  object: THREE.Mesh;
}

interface Paint {
  compositor: Compositor;
  material: THREE.MeshStandardMaterial;
}

function textureOf(pixels: Pixels, use: Texture | undefined): THREE.Texture {
  const texture = new THREE.DataTexture(pixels.rgba, pixels.width, pixels.height);
  texture.colorSpace = THREE.SRGBColorSpace;
  texture.wrapS = texture.wrapT = use?.wrapU === "clamp" ? THREE.ClampToEdgeWrapping : THREE.RepeatWrapping;
  texture.magFilter = THREE.LinearFilter;
  texture.minFilter = THREE.LinearMipmapLinearFilter;
  texture.generateMipmaps = texture.needsUpdate = true;
  return texture;
}

export class Preview extends THREE.Group {
  readonly #pieces = new Map<number, Piece>();
  readonly #paints = new Map<number, Paint>();

  constructor(private readonly model: Model) {
    super();
  }

  /** `redress` is for when the parts have changed. */
  show(look: Look, redress: boolean): void {
    this.model.nodes.forEach(({ mesh }, node) => {
      const visible = mesh !== undefined && look.isVisible(node);
      const piece = this.#pieces.get(node) ?? (visible ? this.#addPiece(node, mesh) : undefined);
      if (piece === undefined) return;
      piece.object.visible = visible;
      if (visible && piece.blender.update(look.weightsOf(node))) piece.vertices.needsUpdate = true;
      if (visible && redress) this.#setFaces(piece.object.geometry, look.visibleIndices(node, piece.data));
    });
    for (const [index, { compositor, material }] of this.#paints) {
      const use = this.model.materials[index]?.textures.baseColor;
      if (compositor.update(look) || (use !== undefined && material.map === null)) {
        const pixels = compositor.pixels ?? (use && this.model.decodeImage(use.image));
        material.map?.dispose();
        material.map = pixels === undefined ? null : textureOf(pixels, use);
        material.needsUpdate = true;
      }
      material.color.fromArray(compositor.baseColor);
    }
  }

  #addPiece(node: number, mesh: number): Piece {
    const [data, blender] = [this.model.readMesh(mesh), this.model.createBlender(mesh)];
    const vertices = new THREE.InterleavedBuffer(blender.vertices, 6);
    const geometry = new THREE.BufferGeometry()
      .setAttribute("position", new THREE.InterleavedBufferAttribute(vertices, 3, 0))
      .setAttribute("normal", new THREE.InterleavedBufferAttribute(vertices, 3, 3))
      .setAttribute(
        "color",
        new THREE.BufferAttribute(data.colors ?? new Float32Array(4 * data.vertexCount).fill(1), 4),
      );
    if (data.uvs) geometry.setAttribute("uv", new THREE.BufferAttribute(data.uvs, 2));
    const materials = data.primitives.map(({ material }) => this.#paintOf(material ?? 0).material);
    const piece = { data, blender, vertices, object: new THREE.Mesh(geometry, materials) };
    piece.object.frustumCulled = false;
    this.#pieces.set(node, piece);
    this.add(piece.object);
    return piece;
  }

  #setFaces(geometry: THREE.BufferGeometry, lists: Uint32Array[]): void {
    geometry.clearGroups();
    geometry.setIndex(lists.flatMap((list) => [...list]));
    let start = 0;
    lists.forEach((list, primitive) => {
      geometry.addGroup(start, list.length, primitive);
      start += list.length;
    });
  }

  #paintOf(index: number): Paint {
    const source = this.model.materials[index];
    const paint = this.#paints.get(index) ?? {
      compositor: this.model.createCompositor(index, 1024),
      material: new THREE.MeshStandardMaterial({
        vertexColors: true,
        roughness: source?.roughness ?? 1,
        side: source?.doubleSided ? THREE.DoubleSide : THREE.FrontSide,
        transparent: source?.alphaMode === "blend",
        opacity: source?.baseColor[3] ?? 1,
        alphaTest: source?.alphaMode === "mask" ? source.alphaCutoff : 0,
      }),
    };
    this.#paints.set(index, paint);
    return paint;
  }
}
