// Drawing a look that is being edited. Each object is for one thread at a time, and its calls make no garbage once
// they have run for a frame. A returned span lasts until the same is asked for again.
#nullable enable
using System;
using System.Numerics;
using static Likeness.Interop;
using static Likeness.NativeMethods;

namespace Likeness
{
    /// <summary>The target weights that one character is drawn with.</summary>
    public sealed unsafe class Weights : NativeObject
    {
        private readonly SampleBuffer _samples = new SampleBuffer();
        private readonly Copies<float> _values = new Copies<float>();

        public Weights() : base(Create()) { }

        /// <summary>Adds to a target or an alias, such as "jawOpen", for the next update alone.</summary>
        public void Add(string name, float weight) => Check(likeness_weights_add(Handle, name, weight));

        /// <summary>The look's weights, plus the clips' and what was added, plus correctives.</summary>
        public void Update(Look look, ReadOnlySpan<ClipSample> clips = default)
        {
            using SampleBuffer samples = _samples.Fill(clips);
            fixed (NativeClipSample* first = samples.Items)
            {
                Check(likeness_weights_update(Handle, Of(look, nameof(look)), first, clips.Length));
            }
        }

        /// <summary>One for each target of the node's mesh.</summary>
        public ReadOnlySpan<float> OfNode(int node)
        {
            using var lease = new Lease(Handle);
            Check(likeness_weights_of_node(Handle, node, out float* values, out nint count, out _));
            return _values.Keep(node, values, (int)count);
        }

        private static NativeHandle Create()
        {
            Check(likeness_weights_create(out var weights));
            return weights;
        }
    }

    public enum NormalMode { Unit, Unnormalized, Recomputed }

    /// <summary>Where each attribute lies in a vertex, in bytes. All are floats. No other byte is written.</summary>
    public readonly struct VertexLayout
    {
        internal readonly NativeVertexLayout Native;

        public unsafe VertexLayout(int stride, int? position = 0, int? normal = null, int? tangent = null,
            int? uv = null, int? color = null, NormalMode normals = NormalMode.Unit) => Native = new NativeVertexLayout
            {
                Size = sizeof(NativeVertexLayout),
                Stride = stride,
                Position = position ?? -1,
                Normal = normal ?? -1,
                Tangent = tangent ?? -1,
                Uv = uv ?? -1,
                Color = color ?? -1,
                NormalMode = (int)normals,
            };

        /// <summary>For an array of Vector3.</summary>
        public static VertexLayout Positions => new VertexLayout(12);

        /// <summary>For another array of Vector3.</summary>
        public static VertexLayout Normals => new VertexLayout(12, position: null, normal: 0);
    }

    public readonly struct VertexRange
    {
        public int First { get; }
        public int Count { get; }
    }

    /// <summary>Keeps one vertex buffer up to date, redoing only what changed weights move.</summary>
    public sealed unsafe class Blender : NativeObject
    {
        private readonly Copies<VertexRange> _ranges = new Copies<VertexRange>();

        public Blender(Model model, int mesh, in VertexLayout layout) : base(Create(model, mesh, layout)) { }

        /// <summary>Writes base + sum of weight * delta, and keeps no state. Safe from many threads.</summary>
        public static void Blend<T>(Model model, int mesh, ReadOnlySpan<float> weights, in VertexLayout layout,
            Span<T> vertices) where T : unmanaged
        {
            fixed (float* firstWeight = weights)
            fixed (T* first = vertices)
            {
                Check(likeness_blend(Of(model, nameof(model)), mesh, firstWeight, weights.Length, layout.Native, first,
                    ByteCount<T>(vertices)));
            }
        }

        /// <summary>Returns the ranges written. The vertices must still hold the last result: call Invalidate before
        /// passing any others.</summary>
        public ReadOnlySpan<VertexRange> Update<T>(ReadOnlySpan<float> weights, Span<T> vertices) where T : unmanaged
        {
            using var lease = new Lease(Handle);
            fixed (float* firstWeight = weights)
            fixed (T* first = vertices)
            {
                Check(likeness_blender_update(Handle, firstWeight, weights.Length, first, ByteCount<T>(vertices),
                    out int* ranges, out nint count));
                return _ranges.Keep(0, (VertexRange*)ranges, (int)count);
            }
        }

        /// <summary>Makes the next update write every vertex.</summary>
        public void Invalidate() => Check(likeness_blender_invalidate(Handle));

        private static NativeHandle Create(Model model, int mesh, in VertexLayout layout)
        {
            Check(likeness_blender_create(Of(model, nameof(model)), mesh, layout.Native, out var blender));
            return blender;
        }
    }

    /// <summary>Keeps a material's texture painted with its layers, such as make-up and tattoos.</summary>
    public sealed unsafe class Compositor : NativeObject
    {
        /// <summary>A result longer than longestSide pixels is halved until it fits.</summary>
        public Compositor(Model model, int material, int longestSide = 8192)
            : base(Create(model, material, longestSide)) { }

        /// <summary>Changed in place by Update. Null while no layer shows: keep the material's own texture.</summary>
        public Pixels? Pixels { get; private set; }

        /// <summary>The linear factor to draw with.</summary>
        public Vector4 BaseColor { get; private set; }

        /// <summary>Repaints what differs from the last look, and returns the part to upload.</summary>
        public PixelRect Update(Look look)
        {
            using var lease = new Lease(Handle);
            var now = new NativeComposite { Size = sizeof(NativeComposite) };
            Check(likeness_compositor_update(Handle, Of(look, nameof(look)), ref now));
            BaseColor = now.BaseColor;
            int row = 4 * now.Width;
            if (Pixels == null || Pixels.Width != now.Width || Pixels.Height != now.Height)
            {
                Pixels = row == 0 ? null : new Pixels(now.Width, now.Height, Copy(now.Rgba, row * now.Height));
            }
            else if (now.Changed.Width > 0)
            {
                new ReadOnlySpan<byte>(now.Rgba + now.Changed.Y * row, now.Changed.Height * row)
                    .CopyTo(Pixels.Rgba.AsSpan(now.Changed.Y * row));
            }
            return now.Changed;
        }

        private static NativeHandle Create(Model model, int material, int longestSide)
        {
            Check(likeness_compositor_create(Of(model, nameof(model)), material, longestSide, out var compositor));
            return compositor;
        }
    }
}
