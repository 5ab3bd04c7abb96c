#nullable enable
using System;
using System.Collections.Generic;
using System.Numerics;
using static Likeness.Interop;
using static Likeness.NativeMethods;

namespace Likeness
{
    /// <summary>An animation of one model. Immutable.</summary>
    public sealed unsafe class Clip : NativeObject
    {
        private Clip(NativeHandle handle) : base(handle)
        {
            var info = new NativeClipInfo { Size = sizeof(NativeClipInfo) };
            using var lease = new Lease(handle);
            Check(likeness_clip_get_info(handle, ref info));
            Name = Text(info.Name);
            Duration = info.Duration;
        }

        public string Name { get; }

        /// <summary>In seconds.</summary>
        public float Duration { get; }

        /// <summary>One of a model's clips. For another humanoid, it is retargeted. Clips that are finished together
        /// need names that differ.</summary>
        public static Clip FromModel(Model source, int index, Model? forModel = null, string? name = null)
        {
            Check(likeness_clip_create(Of(source, nameof(source)), index, (forModel ?? source).Handle, name,
                out var clip));
            return new Clip(clip);
        }

        /// <summary>"idle", "walk", "wave" or a still pose, with arms that clear the look's body.</summary>
        public static Clip FromLibrary(Look look, string name)
        {
            Check(likeness_clip_from_library(Of(look, nameof(look)), name, out var clip));
            return new Clip(clip);
        }
    }

    /// <summary>A clip at a time in seconds. It holds beyond its ends, so loop the time yourself.</summary>
    public readonly struct ClipSample
    {
        public ClipSample(Clip clip, float time, float weight = 1) => (Clip, Time, Weight) = (clip, time, weight);

        public Clip Clip { get; }
        public float Time { get; }
        public float Weight { get; }
    }

    /// <summary>One character's joints at one moment, for one thread at a time. Its calls make no garbage once they
    /// have run for a frame. A returned span is a copy, which lasts until the same is asked for again.</summary>
    public sealed unsafe class SkeletonPose : NativeObject
    {
        private readonly SampleBuffer _samples = new SampleBuffer();
        private readonly Copies<Matrix4x4> _matrices = new Copies<Matrix4x4>();

        /// <summary>Fitted to the look as it is now, in its bind pose. Make another when the look changes.</summary>
        public SkeletonPose(Look look) : base(Create(look)) { }

        /// <summary>By node, relative to its parent.</summary>
        public ReadOnlySpan<Matrix4x4> GetLocal() => Matrices(0, 0);

        /// <summary>By node.</summary>
        public ReadOnlySpan<Matrix4x4> GetWorld() => Matrices(1, 0);

        /// <summary>By joint: from a blended mesh to the scene, for a shader.</summary>
        public ReadOnlySpan<Matrix4x4> GetSkinning(int skin) => Matrices(2, skin);

        /// <summary>By joint, fitted to the look.</summary>
        public ReadOnlySpan<Matrix4x4> GetInverseBinds(int skin) => Matrices(3, skin);

        /// <summary>A mix of clips. With weights that sum to less than 1, the bind pose makes up the rest.</summary>
        public void Sample(ReadOnlySpan<ClipSample> clips)
        {
            using SampleBuffer samples = _samples.Fill(clips);
            fixed (NativeClipSample* first = samples.Items)
            {
                Check(likeness_pose_sample(Handle, first, clips.Length));
            }
        }

        /// <summary>After sampling, turns the head, by its share from 0 to 1, and the eyes. Where targets move the
        /// eyes, it adds them to the weights.</summary>
        public void LookAt(Vector3 point, float head = 0.5f, Weights? weights = null) =>
            Check(likeness_pose_look_at(Handle, point, head, weights?.Handle ?? NativeHandle.Null));

        /// <summary>Carries a mesh node's blended vertices into the scene. The two spans may be the same.</summary>
        public void Skin<T>(int node, in VertexLayout layout, ReadOnlySpan<T> blended, Span<T> posed)
            where T : unmanaged
        {
            fixed (T* from = blended, to = posed)
            {
                nint size = ByteCount(blended.Slice(0, Math.Min(blended.Length, posed.Length)));
                Check(likeness_pose_skin(Handle, node, layout.Native, from, to, size));
            }
        }

        private static NativeHandle Create(Look look)
        {
            Check(likeness_pose_create(Of(look, nameof(look)), out var pose));
            return pose;
        }

        private ReadOnlySpan<Matrix4x4> Matrices(int kind, int skin)
        {
            using var lease = new Lease(Handle);
            Check(likeness_pose_get_matrices(Handle, kind, skin, out float* matrices, out nint count));
            return _matrices.Keep((4 * skin) + kind, (Matrix4x4*)matrices, (int)count);
        }
    }

    /// <summary>Samples in their native form, with their clips leased until it is disposed. It can then be filled
    /// again.</summary>
    internal sealed class SampleBuffer : IDisposable
    {
        private readonly List<Lease> _leases = new List<Lease>();

        public NativeClipSample[] Items { get; private set; } = Array.Empty<NativeClipSample>();

        public unsafe SampleBuffer Fill(ReadOnlySpan<ClipSample> clips)
        {
            Items = Items.Length < clips.Length ? new NativeClipSample[clips.Length] : Items;
            try
            {
                for (int i = 0; i < clips.Length; ++i)
                {
                    _leases.Add(new Lease(NativeObject.Of(clips[i].Clip, nameof(clips))));
                    Items[i] = new NativeClipSample
                    {
                        Size = sizeof(NativeClipSample),
                        Time = clips[i].Time,
                        Weight = clips[i].Weight,
                        Clip = _leases[i].Address,
                    };
                }
            }
            catch
            {
                Dispose();
                throw;
            }
            return this;
        }

        public void Dispose()
        {
            _leases.ForEach(lease => lease.Dispose());
            _leases.Clear();
        }
    }
}
