#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using static Likeness.Interop;
using static Likeness.NativeMethods;

namespace Likeness
{
    /// <summary>Meshes, materials and controls. Immutable, and safe from many threads.</summary>
    public sealed unsafe class Model : NativeObject
    {
        internal Model(NativeHandle handle) : base(handle)
        {
            using var lease = new Lease(handle);
            var info = new NativeModelInfo { Size = sizeof(NativeModelInfo) };
            Check(likeness_model_get_info(handle, ref info));
            Warnings = Lines(Text(info.Warnings));
            Sliders = Each(info.SliderCount, ReadSlider);
            Colors = Each(info.ColorCount, ReadColor);
            Parts = Each(info.PartCount, ReadPart);
            Nodes = Each(info.NodeCount, ReadNode);
            Skins = Each(info.SkinCount, ReadSkin);
            Materials = Each(info.MaterialCount, ReadMaterial);
            ClipNames = Each(info.ClipCount, ReadClipName);
            MeshCount = info.MeshCount;
            ImageCount = info.ImageCount;
            FacesBackward = info.FacesBackward != 0;
        }

        /// <summary>Of loading or finishing it.</summary>
        public IReadOnlyList<string> Warnings { get; }

        public IReadOnlyList<Slider> Sliders { get; }
        public IReadOnlyList<ColorSlot> Colors { get; }
        public IReadOnlyList<Part> Parts { get; }
        public IReadOnlyList<Node> Nodes { get; }
        public IReadOnlyList<SkinData> Skins { get; }
        public IReadOnlyList<MaterialData> Materials { get; }
        public IReadOnlyList<string> ClipNames { get; }
        public int MeshCount { get; }
        public int ImageCount { get; }

        /// <summary>It faces -Z, as VRM 0.x does.</summary>
        public bool FacesBackward { get; }

        /// <summary>Opens glTF, GLB, VRM or a packed model. Its name is for messages, and for ReadFile.</summary>
        public static Model Load(ReadOnlySpan<byte> bytes, string name = "model", LoadOptions? options = null)
        {
            using var loading = new Loading(options);
            fixed (byte* first = bytes)
            {
                IntPtr error = likeness_model_load(first, bytes.Length, name, loading.Options, out var handle);
                return new Model(loading.Result(error, handle));
            }
        }

        /// <summary>Opens one from the disk, with its controls and the folder NAME.add-ons beside it.</summary>
        public static Model Open(string path, LoadOptions? options = null)
        {
            using var loading = new Loading(options);
            IntPtr error = likeness_model_open(path, loading.Options, out var handle);
            return new Model(loading.Result(error, handle));
        }

        /// <summary>A model that also has those add-ons. It shares this one's meshes and keeps its indices.</summary>
        public Model With(params AddOn[] addOns)
        {
            using var arguments = new Arguments();
            Check(likeness_model_with(Handle, addOns.Select(arguments.Handle).ToArray(), addOns.Length, out var made));
            return new Model(made);
        }

        /// <summary>A copy. An add-on's mesh is fitted when it is first read, so read only those worn.</summary>
        public MeshData ReadMesh(int mesh)
        {
            using var lease = new Lease(Handle);
            NativeMeshInfo info = MeshInfo(mesh);
            return new MeshData(info, Each(info.PrimitiveCount, primitive =>
            {
                var its = new NativePrimitiveInfo { Size = sizeof(NativePrimitiveInfo) };
                Check(likeness_model_get_primitive(Handle, mesh, primitive, ref its));
                return new Primitive(its);
            }));
        }

        /// <summary>A copy of a mesh's blend shapes. A finished model has only its live ones.</summary>
        public IReadOnlyList<MorphTarget> ReadTargets(int mesh)
        {
            using var lease = new Lease(Handle);
            return Each(MeshInfo(mesh).TargetCount, target =>
            {
                var info = new NativeTargetInfo { Size = sizeof(NativeTargetInfo) };
                Check(likeness_model_get_target(Handle, mesh, target, ref info));
                return new MorphTarget(info);
            });
        }

        /// <summary>Its PNG, JPEG or WebP. Empty if its file was missing, or finishing did not encode it.</summary>
        public byte[] ReadImage(int image)
        {
            using var lease = new Lease(Handle);
            var info = new NativeImageInfo { Size = sizeof(NativeImageInfo) };
            Check(likeness_model_get_image(Handle, image, ref info));
            return Copy(info.Bytes, info.ByteCount);
        }

        public Pixels DecodeImage(int image)
        {
            Check(likeness_model_decode_image(Handle, image, out int width, out int height, out var rgba));
            return new Pixels(width, height, TakeBytes(rgba));
        }

        /// <summary>The node of one of VRM 1.0's bones, such as "leftUpperArm", if the model has it.</summary>
        public int? FindBone(string bone)
        {
            Check(likeness_model_find_bone(Handle, bone, out int node));
            return Index(node);
        }

        internal NativeMeshInfo MeshInfo(int mesh)
        {
            var info = new NativeMeshInfo { Size = sizeof(NativeMeshInfo) };
            Check(likeness_model_get_mesh(Handle, mesh, ref info));
            return info;
        }

        private Slider ReadSlider(int slider)
        {
            var info = new NativeSliderInfo { Size = sizeof(NativeSliderInfo) };
            Check(likeness_model_get_slider(Handle, slider, ref info));
            return new Slider(info);
        }

        private ColorSlot ReadColor(int color)
        {
            var info = new NativeColorInfo { Size = sizeof(NativeColorInfo) };
            Check(likeness_model_get_color(Handle, color, ref info));
            return new ColorSlot(info);
        }

        private Part ReadPart(int part)
        {
            var info = new NativePartInfo { Size = sizeof(NativePartInfo) };
            Check(likeness_model_get_part(Handle, part, ref info));
            return new Part(info, Each(info.ChoiceCount, choice =>
            {
                var its = new NativeChoiceInfo { Size = sizeof(NativeChoiceInfo) };
                Check(likeness_model_get_choice(Handle, part, choice, ref its));
                return new Choice(its);
            }));
        }

        private Node ReadNode(int node)
        {
            var info = new NativeNodeInfo { Size = sizeof(NativeNodeInfo) };
            Check(likeness_model_get_node(Handle, node, ref info));
            return new Node(info);
        }

        private SkinData ReadSkin(int skin)
        {
            var info = new NativeSkinInfo { Size = sizeof(NativeSkinInfo) };
            Check(likeness_model_get_skin(Handle, skin, ref info));
            return new SkinData(info);
        }

        private MaterialData ReadMaterial(int material)
        {
            const int textureUses = 5;
            var info = new NativeMaterialInfo { Size = sizeof(NativeMaterialInfo) };
            Check(likeness_model_get_material(Handle, material, ref info));
            return new MaterialData(info, Each(textureUses, use =>
            {
                var its = new NativeTextureInfo { Size = sizeof(NativeTextureInfo) };
                Check(likeness_model_get_texture(Handle, material, use, ref its));
                return Index(its.Image) == null ? null : new TextureUse(its);
            }));
        }

        private string ReadClipName(int clip)
        {
            var info = new NativeClipInfo { Size = sizeof(NativeClipInfo) };
            Check(likeness_model_get_clip(Handle, clip, ref info));
            return Text(info.Name);
        }
    }
}
