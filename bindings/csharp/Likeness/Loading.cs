#nullable enable
using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using static Likeness.Interop;
using static Likeness.NativeMethods;

namespace Likeness
{
    public sealed class LoadOptions
    {
        /// <summary>Saves over half the memory, until the model finishes or exports a look.</summary>
        public bool Compact { get; set; }

        /// <summary>Serves the buffers, images and controls beside a model in memory, by path. It returns null for
        /// a file that is not there.</summary>
        public Func<string, byte[]?>? ReadFile { get; set; }
    }

    /// <summary>Clothes, hair, a prop or layers, for <see cref="Model.With"/>. Immutable.</summary>
    public sealed class AddOn : NativeObject
    {
        private AddOn(NativeHandle handle) : base(handle) { }

        /// <summary>With no controls of its own, its part is named after the stem of its name.</summary>
        public static unsafe AddOn Load(ReadOnlySpan<byte> bytes, string name, LoadOptions? options = null)
        {
            using var loading = new Loading(options);
            fixed (byte* first = bytes)
            {
                IntPtr error = likeness_add_on_load(first, bytes.Length, name, loading.Options, out var handle);
                return new AddOn(loading.Result(error, handle));
            }
        }
    }

    /// <summary>The native options of one load. An exception must not unwind through native code, so one from
    /// ReadFile waits here until the call returns.</summary>
    internal sealed unsafe class Loading : IDisposable
    {
        private static readonly NativeRead Callback = Read;
        private readonly Func<string, byte[]?>? _read;
        private GCHandle _self;
        private GCHandle _file;
        private ExceptionDispatchInfo? _thrown;

        public Loading(LoadOptions? options)
        {
            _read = options?.ReadFile;
            _self = GCHandle.Alloc(this);
            Options = new NativeLoadOptions
            {
                Size = sizeof(NativeLoadOptions),
                Compact = options?.Compact == true ? 1 : 0,
                ReadFile = _read == null ? IntPtr.Zero : Marshal.GetFunctionPointerForDelegate(Callback),
                User = GCHandle.ToIntPtr(_self),
            };
        }

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate int NativeRead(IntPtr user, IntPtr path, IntPtr* bytes, nint* size);

        public NativeLoadOptions Options { get; }

        public NativeHandle Result(IntPtr error, NativeHandle made)
        {
            if (_thrown != null)
            {
                likeness_free(error);
                made.Dispose();
                _thrown.Throw();
            }
            Check(error);
            return made;
        }

        public void Dispose()
        {
            Unpin();
            _self.Free();
        }

        [MonoPInvokeCallback(typeof(NativeRead))]
        private static int Read(IntPtr user, IntPtr path, IntPtr* bytes, nint* size)
        {
            var self = (Loading)GCHandle.FromIntPtr(user).Target;
            try
            {
                self.Unpin();
                byte[]? file = self._thrown == null ? self._read!(Text(path)) : null;
                if (file == null)
                {
                    return 0;
                }
                self._file = GCHandle.Alloc(file, GCHandleType.Pinned);
                *bytes = self._file.AddrOfPinnedObject();
                *size = file.Length;
                return 1;
            }
            catch (Exception exception)
            {
                self._thrown = ExceptionDispatchInfo.Capture(exception);
                return 0;
            }
        }

        private void Unpin()
        {
            if (_file.IsAllocated)
            {
                _file.Free();
            }
        }

        /// <summary>Ahead-of-time compilers, such as Unity's, look for an attribute of this name.</summary>
        [AttributeUsage(AttributeTargets.Method)]
        private sealed class MonoPInvokeCallbackAttribute : Attribute
        {
            public MonoPInvokeCallbackAttribute(Type type) => Type = type;

            public Type Type { get; }
        }
    }
}
