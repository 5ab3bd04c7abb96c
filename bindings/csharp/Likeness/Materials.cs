// glTF's metallic-roughness materials. Plain data.
#nullable enable
using System.Numerics;
using static Likeness.Interop;

namespace Likeness
{
    public enum AlphaMode { Opaque, Mask, Blend }

    public enum Wrap { Repeat, Clamp, Mirror }

    /// <summary>Its colours are linear.</summary>
    public sealed class MaterialData
    {
        internal MaterialData(in NativeMaterialInfo info, TextureUse?[] textures)
        {
            Name = Text(info.Name);
            BaseColor = info.BaseColor;
            Emissive = info.Emissive;
            Metallic = info.Metallic;
            Roughness = info.Roughness;
            NormalScale = info.NormalScale;
            OcclusionStrength = info.OcclusionStrength;
            Transmission = info.Transmission;
            AlphaMode = (AlphaMode)info.AlphaMode;
            AlphaCutoff = info.AlphaCutoff;
            DoubleSided = info.DoubleSided != 0;
            Unlit = info.Unlit != 0;
            BaseColorTexture = textures[0];
            MetallicRoughnessTexture = textures[1];
            NormalTexture = textures[2];
            OcclusionTexture = textures[3];
            EmissiveTexture = textures[4];
        }

        public string Name { get; }
        public Vector4 BaseColor { get; }
        public Vector3 Emissive { get; }
        public float Metallic { get; }
        public float Roughness { get; }
        public float NormalScale { get; }
        public float OcclusionStrength { get; }
        public float Transmission { get; }
        public AlphaMode AlphaMode { get; }
        public float AlphaCutoff { get; }
        public bool DoubleSided { get; }
        public bool Unlit { get; }
        public TextureUse? BaseColorTexture { get; }
        public TextureUse? MetallicRoughnessTexture { get; }
        public TextureUse? NormalTexture { get; }
        public TextureUse? OcclusionTexture { get; }
        public TextureUse? EmissiveTexture { get; }
    }

    /// <summary>UVs are scaled, then rotated, then offset.</summary>
    public sealed class TextureUse
    {
        internal TextureUse(in NativeTextureInfo info)
        {
            Image = info.Image;
            UvSet = info.UvSet;
            WrapU = (Wrap)info.WrapU;
            WrapV = (Wrap)info.WrapV;
            Nearest = info.Nearest != 0;
            Scale = info.Scale;
            Offset = info.Offset;
            Rotation = info.Rotation;
        }

        public int Image { get; }
        public int UvSet { get; }
        public Wrap WrapU { get; }
        public Wrap WrapV { get; }
        public bool Nearest { get; }
        public Vector2 Scale { get; }
        public Vector2 Offset { get; }

        /// <summary>In radians.</summary>
        public float Rotation { get; }
    }

    public sealed class Pixels
    {
        internal Pixels(int width, int height, byte[] rgba)
        {
            Width = width;
            Height = height;
            Rgba = rgba;
        }

        public int Width { get; }
        public int Height { get; }

        /// <summary>In rows from the top, with straight alpha.</summary>
        public byte[] Rgba { get; }
    }

    /// <summary>In pixels from the top left. It is empty if its width is 0.</summary>
    public readonly struct PixelRect
    {
        public int X { get; }
        public int Y { get; }
        public int Width { get; }
        public int Height { get; }
    }
}
