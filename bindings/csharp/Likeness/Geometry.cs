// Plain data in glTF's space: metres, right-handed, +Y up, facing +Z, counter-clockwise triangles, and UVs from the
// top left. A Matrix4x4 is as System.Numerics has it, with the translation in M41 to M43.
#nullable enable
using System;
using System.Collections.Generic;
using System.Numerics;
using static Likeness.Interop;

namespace Likeness
{
    public sealed class Node
    {
        internal Node(in NativeNodeInfo info)
        {
            Name = Text(info.Name);
            Parent = Index(info.Parent);
            Mesh = Index(info.Mesh);
            Skin = Index(info.Skin);
            Transform = info.Transform;
        }

        public string Name { get; }
        public int? Parent { get; }
        public int? Mesh { get; }
        public int? Skin { get; }

        /// <summary>Relative to the parent.</summary>
        public Matrix4x4 Transform { get; }
    }

    public sealed class SkinData
    {
        internal unsafe SkinData(in NativeSkinInfo info)
        {
            Joints = Copy(info.Joints, info.JointCount);
            InverseBinds = Copy(info.InverseBinds, info.JointCount);
        }

        /// <summary>Nodes.</summary>
        public int[] Joints { get; }

        public Matrix4x4[] InverseBinds { get; }
    }

    /// <summary>The shape before blending. Each array is by vertex, or is empty if the mesh lacks it.</summary>
    public sealed class MeshData
    {
        internal unsafe MeshData(in NativeMeshInfo info, Primitive[] primitives)
        {
            Name = Text(info.Name);
            Positions = Copy(info.Positions, info.VertexCount);
            Normals = Copy(info.Normals, info.VertexCount);
            Tangents = Copy(info.Tangents, info.VertexCount);
            Uvs = Copy(info.Uvs, info.VertexCount);
            SecondUvs = Copy(info.SecondUvs, info.VertexCount);
            Colors = Copy(info.Colors, info.VertexCount);
            Joints = Copy(info.Joints, 4 * info.VertexCount);
            JointWeights = Copy(info.JointWeights, info.VertexCount);
            Primitives = primitives;
        }

        public string Name { get; }
        public Vector3[] Positions { get; }
        public Vector3[] Normals { get; }
        public Vector4[] Tangents { get; }
        public Vector2[] Uvs { get; }
        public Vector2[] SecondUvs { get; }

        /// <summary>Linear RGBA.</summary>
        public Vector4[] Colors { get; }

        /// <summary>Four for each vertex, into the joints of the node's skin.</summary>
        public ushort[] Joints { get; }

        public Vector4[] JointWeights { get; }
        public IReadOnlyList<Primitive> Primitives { get; }
    }

    public enum Topology { Points, Lines, Triangles }

    /// <summary>The faces of a mesh that share a material: one draw.</summary>
    public sealed class Primitive
    {
        internal unsafe Primitive(in NativePrimitiveInfo info)
        {
            Topology = (Topology)info.Topology;
            Material = Index(info.Material);
            Indices = Copy(info.Indices, info.IndexCount);
        }

        public Topology Topology { get; }
        public int? Material { get; }
        public int[] Indices { get; }
    }

    /// <summary>What a blend shape adds at weight 1. Each array goes with Vertices, or is empty.</summary>
    public sealed class MorphTarget
    {
        internal unsafe MorphTarget(in NativeTargetInfo info)
        {
            Name = Text(info.Name);
            Vertices = Copy(info.Vertices, info.VertexCount);
            Positions = Copy(info.Positions, info.VertexCount);
            Normals = Copy(info.Normals, info.VertexCount);
            Tangents = Copy(info.Tangents, info.VertexCount);
        }

        public string Name { get; }

        /// <summary>Those that it moves, ascending.</summary>
        public int[] Vertices { get; }

        public Vector3[] Positions { get; }
        public Vector3[] Normals { get; }
        public Vector3[] Tangents { get; }

        /// <summary>Writes a delta for every vertex of the mesh, as engines want. Normals may be left out.</summary>
        public void Spread(Span<Vector3> positions, Span<Vector3> normals = default)
        {
            Spread(Positions, positions, nameof(positions));
            if (!normals.IsEmpty)
            {
                Spread(Normals, normals, nameof(normals));
            }
        }

        private void Spread(Vector3[] sparse, Span<Vector3> dense, string name)
        {
            if (Vertices.Length > 0 && Vertices[Vertices.Length - 1] >= dense.Length)
            {
                throw new ArgumentException("It must have room for every vertex of the mesh.", name);
            }
            dense.Clear();
            for (int i = 0; i < sparse.Length; ++i)
            {
                dense[Vertices[i]] = sparse[i];
            }
        }
    }
}
