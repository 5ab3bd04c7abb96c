#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace Likeness
{
    public enum Profile { Desktop, Mobile, Crowd }

    [Flags]
    public enum LiveFace { None = 0, Arkit = 1, Visemes = 2, Blinks = 4 }

    public enum RigNames { Keep, Mixamo, Unreal }

    public enum ExportFormat { Glb, Vrm }

    /// <summary>Whatever is null is the profile's. The four numbers are ceilings.</summary>
    public sealed class FinishOptions
    {
        public const int NoCeiling = -1;

        public Profile Profile { get; set; }
        public int? Triangles { get; set; }
        public int? Draws { get; set; }
        public int? Joints { get; set; }
        public int? TextureSize { get; set; }
        public LiveFace? Face { get; set; }
        public RigNames Rig { get; set; }
        public bool TPose { get; set; }

        /// <summary>Saves encoding the images that it paints. Only Model.DecodeImage can then read them.</summary>
        public bool RawImages { get; set; }

        /// <summary>Globs of more sliders, targets or joints that stay live.</summary>
        public List<string> Keep { get; } = new List<string>();

        /// <summary>To carry over beside the model's own.</summary>
        public List<Clip> Clips { get; } = new List<Clip>();

        internal unsafe NativeFinishOptions ToNative(Arguments arguments)
        {
            const int noFace = 8;
            return new NativeFinishOptions
            {
                Size = sizeof(NativeFinishOptions),
                Profile = (int)Profile,
                Triangles = Ceiling(Triangles, nameof(Triangles)),
                Draws = Ceiling(Draws, nameof(Draws)),
                Joints = Ceiling(Joints, nameof(Joints)),
                TextureSize = Ceiling(TextureSize, nameof(TextureSize)),
                Face = Face == LiveFace.None ? noFace : (int)(Face ?? 0),
                Rig = (int)Rig,
                TPose = TPose ? 1 : 0,
                RawImages = RawImages ? 1 : 0,
                Keep = arguments.Array(Keep.Select(arguments.Text).ToArray()),
                KeepCount = Keep.Count,
                Clips = arguments.Array(Clips.Select(arguments.Handle).ToArray()),
                ClipCount = Clips.Count,
            };
        }

        private static int Ceiling(int? value, string name) => value <= 0 && value != NoCeiling
            ? throw new ArgumentOutOfRangeException(name, value, "It must be above 0, NoCeiling or null.")
            : value ?? 0;
    }
}
