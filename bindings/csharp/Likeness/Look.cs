#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;
using System.Text;
using static Likeness.Interop;
using static Likeness.NativeMethods;

namespace Likeness
{
    /// <summary>One character's sliders, colours and parts. Many threads may read it while none changes it.</summary>
    public sealed unsafe class Look : NativeObject
    {
        private const int ExactForm = 0, ShortForm = 1, BytesForm = 2;

        /// <summary>At the model's defaults.</summary>
        public Look(Model model) : base(Create(model)) { }

        private Look(NativeHandle handle) : base(handle) { }

        /// <summary>A slider. Setting it never clamps.</summary>
        public float this[string slider]
        {
            get
            {
                Check(likeness_look_get_slider(Handle, slider, out float value));
                return value;
            }
            set => Check(likeness_look_set_slider(Handle, slider, value));
        }

        /// <summary>A child of two looks of one model. The index says which of that seed's siblings.</summary>
        public static Look Inherit(Look first, Look second, ulong seed, ulong index = 0, Rules? rules = null)
        {
            Check(likeness_look_inherit(Of(first, nameof(first)), Of(second, nameof(second)), seed, index,
                rules?.Handle ?? NativeHandle.Null, out var child));
            return new Look(child);
        }

        /// <summary>The same look on a model: its own for a copy, or one with other add-ons.</summary>
        public Look CopyTo(Model model)
        {
            Check(likeness_look_copy(Handle, Of(model, nameof(model)), out var copy));
            return new Look(copy);
        }

        public Rgb GetColor(string name)
        {
            Check(likeness_look_get_color(Handle, name, out Rgb color));
            return color;
        }

        public void SetColor(string name, Rgb color) => Check(likeness_look_set_color(Handle, name, color));

        public string GetPart(string name)
        {
            using var lease = new Lease(Handle);
            Check(likeness_look_get_part(Handle, name, out IntPtr choice));
            return Text(choice);
        }

        /// <summary>Whatever shares a place with the choice comes off.</summary>
        public void SetPart(string name, string choice) => Check(likeness_look_set_part(Handle, name, choice));

        /// <summary>Returns warnings of what the model lacks, which is kept for WritePreset. Merging leaves whatever
        /// the preset does not mention.</summary>
        public IReadOnlyList<string> ReadPreset(ReadOnlySpan<byte> file, bool merge = false)
        {
            fixed (byte* first = file)
            {
                Check(likeness_look_read_preset(Handle, first, file.Length, merge ? 1 : 0, out var warnings));
                return TakeLines(warnings);
            }
        }

        public IReadOnlyList<string> ReadPreset(string json, bool merge = false) =>
            ReadPreset(Encoding.UTF8.GetBytes(json), merge);

        public string WritePreset()
        {
            Check(likeness_look_write_preset(Handle, out var text));
            return TakeText(text);
        }

        /// <summary>Reads either form, and returns warnings. Sanitize a stranger's look afterwards.</summary>
        public IReadOnlyList<string> ReadCode(string code) => ReadCode(ExactForm, Encoding.UTF8.GetBytes(code));

        public IReadOnlyList<string> ReadCodeBytes(ReadOnlySpan<byte> code) => ReadCode(BytesForm, code);

        /// <summary>Exactly what differs from the defaults, as one line of text.</summary>
        public string WriteCode() => TakeText(WriteCode(ExactForm));

        /// <summary>About a quarter of that, with sliders rounded by up to 0.005.</summary>
        public string WriteShortCode() => TakeText(WriteCode(ShortForm));

        /// <summary>The short code as bytes, for a network.</summary>
        public byte[] WriteCodeBytes() => TakeBytes(WriteCode(BytesForm));

        /// <summary>The same on every platform. Strength runs from 0, no change, through 1, a new person, to 2. With a
        /// group, only its sliders change. Locks are names that must not change.</summary>
        public void Randomize(ulong seed, ulong index = 0, Rules? rules = null, float strength = 1,
            string? group = null, IEnumerable<string>? locks = null)
        {
            using var arguments = new Arguments();
            IntPtr[] names = (locks ?? Enumerable.Empty<string>()).Select(arguments.Text).ToArray();
            Check(likeness_look_randomize(Handle, new NativeRandomOptions
            {
                Size = sizeof(NativeRandomOptions),
                Strength = strength,
                Seed = seed,
                Index = index,
                Rules = arguments.Handle(rules),
                Group = arguments.Text(group),
                Locks = arguments.Array(names),
                LockCount = names.Length,
            }));
        }

        /// <summary>Moves it inside the model's ranges and the rules, and returns a line for each change. Call it on
        /// every look from a stranger.</summary>
        public IReadOnlyList<string> Sanitize(Rules? rules = null)
        {
            Check(likeness_look_sanitize(Handle, rules?.Handle ?? NativeHandle.Null, out var changes));
            return TakeLines(changes);
        }

        /// <summary>False for a name that Weights.Add would take and an update of this look would ignore.</summary>
        public bool Binds(string name)
        {
            Check(likeness_look_binds(Handle, name, out int binds));
            return binds != 0;
        }

        /// <summary>False for a node that the chosen parts hide.</summary>
        public bool IsVisible(int node)
        {
            Check(likeness_look_is_visible(Handle, node, out int visible));
            return visible != 0;
        }

        /// <summary>A material's linear factor, with the look's colour in it.</summary>
        public Vector4 GetBaseColor(int? material)
        {
            Check(likeness_look_get_base_color(Handle, material ?? -1, out Vector4 color));
            return color;
        }

        /// <summary>For each primitive of a node's mesh, its indices less the faces that clothes cover.</summary>
        public int[][] GetVisibleIndices(int node, MeshData mesh)
        {
            var indices = new int[mesh.Primitives.Sum(primitive => primitive.Indices.Length)];
            var counts = new int[mesh.Primitives.Count];
            fixed (int* firstIndex = indices, firstCount = counts)
            {
                Check(likeness_look_get_indices(Handle, node, firstIndex, indices.Length, firstCount, counts.Length));
            }
            int end = 0;
            return counts.Select(count => indices.AsSpan((end += count) - count, count).ToArray()).ToArray();
        }

        /// <summary>A light character for play: a model with one mesh, and at most one skin, whose joints are its
        /// first nodes. This is slow enough to want a thread of its own.</summary>
        public Model Finish(FinishOptions? options = null)
        {
            using var arguments = new Arguments();
            Check(likeness_finish(Handle, (options ?? new FinishOptions()).ToNative(arguments), out var finished));
            return new Model(finished);
        }

        /// <summary>The same as a file. Each of meta is "KEY=VALUE", with a key of VRM 1.0's meta.</summary>
        public (byte[] Bytes, IReadOnlyList<string> Warnings) Export(ExportFormat format = ExportFormat.Glb,
            FinishOptions? options = null, params string[] meta)
        {
            using var arguments = new Arguments();
            Check(likeness_export(Handle, (options ?? new FinishOptions()).ToNative(arguments), (int)format,
                meta.Select(arguments.Text).ToArray(), meta.Length, out var bytes, out var warnings));
            return (TakeBytes(bytes), TakeLines(warnings));
        }

        private static NativeHandle Create(Model model)
        {
            Check(likeness_look_create(Of(model, nameof(model)), out var look));
            return look;
        }

        private string[] ReadCode(int form, ReadOnlySpan<byte> code)
        {
            fixed (byte* first = code)
            {
                Check(likeness_look_read_code(Handle, form, first, code.Length, out var warnings));
                return TakeLines(warnings);
            }
        }

        private NativeHandle WriteCode(int form)
        {
            Check(likeness_look_write_code(Handle, form, out var code));
            return code;
        }
    }

    /// <summary>What a character may be. Immutable.</summary>
    public sealed class Rules : NativeObject
    {
        private Rules(NativeHandle handle) : base(handle) { }

        public static unsafe Rules Load(ReadOnlySpan<byte> file)
        {
            fixed (byte* first = file)
            {
                Check(likeness_rules_load(first, file.Length, out var rules));
                return new Rules(rules);
            }
        }

        public static Rules Parse(string json) => Load(Encoding.UTF8.GetBytes(json));
    }
}
