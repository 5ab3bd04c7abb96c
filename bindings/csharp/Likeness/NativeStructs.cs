// The structs of likeness.h. An int of -1 is LIKENESS_NONE.
#nullable enable
#pragma warning disable CS0649 // The library fills them.
using System;
using System.Numerics;

namespace Likeness
{
    internal unsafe struct NativeLoadOptions
    {
        public int Size;
        public int Compact;
        public IntPtr ReadFile, User;
    }

    internal unsafe struct NativeModelInfo
    {
        public int Size;
        public int SliderCount, ColorCount, PartCount, NodeCount, MeshCount, SkinCount, MaterialCount;
        public int ImageCount, ClipCount, FacesBackward;
        public IntPtr Warnings;
    }

    internal unsafe struct NativeSliderInfo
    {
        public int Size;
        public float Min, Max, DefaultValue;
        public int Hidden, Expression;
        public IntPtr Name, Label, Group, LowLabel, HighLabel;
    }

    internal unsafe struct NativeColorInfo
    {
        public int Size;
        public int Hidden, PaletteCount;
        public Rgb* Palette;
        public IntPtr Name, Label;
    }

    internal unsafe struct NativePartInfo
    {
        public int Size;
        public int ChoiceCount;
        public IntPtr Name, Label, DefaultChoice;
    }

    internal unsafe struct NativeChoiceInfo
    {
        public int Size;
        public int Icon;
        public IntPtr Name, Label;
    }

    internal unsafe struct NativeNodeInfo
    {
        public int Size;
        public int Parent, Mesh, Skin;
        public Matrix4x4 Transform;
        public IntPtr Name;
    }

    internal unsafe struct NativeMeshInfo
    {
        public int Size;
        public int VertexCount, IndexCount, PrimitiveCount, TargetCount;
        public IntPtr Name;
        public Vector3* Positions, Normals;
        public Vector4* Tangents;
        public Vector2* Uvs, SecondUvs;
        public Vector4* Colors;
        public ushort* Joints;
        public Vector4* JointWeights;
    }

    internal unsafe struct NativePrimitiveInfo
    {
        public int Size;
        public int Topology, Material, IndexCount;
        public int* Indices;
    }

    internal unsafe struct NativeTargetInfo
    {
        public int Size;
        public int VertexCount;
        public IntPtr Name;
        public int* Vertices;
        public Vector3* Positions, Normals, Tangents;
    }

    internal unsafe struct NativeSkinInfo
    {
        public int Size;
        public int JointCount;
        public int* Joints;
        public Matrix4x4* InverseBinds;
    }

    internal unsafe struct NativeMaterialInfo
    {
        public int Size;
        public Vector4 BaseColor;
        public Vector3 Emissive;
        public float Metallic, Roughness, NormalScale, OcclusionStrength, Transmission;
        public int AlphaMode;
        public float AlphaCutoff;
        public int DoubleSided, Unlit;
        public IntPtr Name;
    }

    internal struct NativeTextureInfo
    {
        public int Size;
        public int Image, UvSet, WrapU, WrapV, Nearest;
        public Vector2 Scale;
        public float Rotation;
        public Vector2 Offset;
    }

    internal unsafe struct NativeImageInfo
    {
        public int Size;
        public int ByteCount;
        public byte* Bytes;
        public IntPtr Name;
    }

    internal unsafe struct NativeClipInfo
    {
        public int Size;
        public float Duration;
        public IntPtr Name;
    }

    internal unsafe struct NativeRandomOptions
    {
        public int Size;
        public float Strength;
        public ulong Seed, Index;
        public IntPtr Rules, Group, Locks;
        public nint LockCount;
    }

    internal unsafe struct NativeClipSample
    {
        public int Size;
        public float Time, Weight;
        public IntPtr Clip;
    }

    internal struct NativeVertexLayout
    {
        public int Size;
        public int Stride, Position, Normal, Tangent, Uv, Color, NormalMode;
    }

    internal unsafe struct NativeComposite
    {
        public int Size;
        public int Width, Height;
        public PixelRect Changed;
        public Vector4 BaseColor;
        public byte* Rgba;
    }

    internal unsafe struct NativeFinishOptions
    {
        public int Size;
        public int Profile, Triangles, Draws, Joints, TextureSize, Face, Rig, TPose, RawImages;
        public IntPtr Keep;
        public nint KeepCount;
        public IntPtr Clips;
        public nint ClipCount;
    }
}
