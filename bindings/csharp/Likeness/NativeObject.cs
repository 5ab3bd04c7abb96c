#nullable enable
using System;

namespace Likeness
{
    /// <summary>Owns native memory until it is disposed. Objects may be disposed in any order, and nothing that one
    /// returns points into native memory.</summary>
    public abstract class NativeObject : IDisposable
    {
        private protected NativeObject(NativeHandle handle) => Handle = handle;

        /// <summary>Of the native library, as "MAJOR.MINOR.PATCH".</summary>
        public static string Version => Interop.Text(NativeMethods.likeness_version());

        internal NativeHandle Handle { get; }

        public void Dispose() => Handle.Dispose();

        internal static NativeHandle Of(NativeObject? required, string name) =>
            required?.Handle ?? throw new ArgumentNullException(name);
    }
}
