#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;
using static Likeness.NativeMethods;

namespace Likeness
{
    internal sealed class NativeHandle : SafeHandle
    {
        /// <summary>For an optional argument that is left out.</summary>
        public static readonly NativeHandle Null = new NativeHandle();

        public NativeHandle() : base(IntPtr.Zero, true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            likeness_free(handle);
            return true;
        }
    }

    /// <summary>Keeps a handle, and so the memory that it has lent, from being freed on another thread.</summary>
    internal readonly struct Lease : IDisposable
    {
        private readonly NativeHandle _handle;

        public Lease(NativeHandle handle)
        {
            bool added = false;
            handle.DangerousAddRef(ref added);
            _handle = handle;
        }

        public IntPtr Address => _handle.DangerousGetHandle();

        public void Dispose() => _handle.DangerousRelease();
    }

    /// <summary>Owns the text and the leases that the arguments of one call point to.</summary>
    internal sealed class Arguments : IDisposable
    {
        private readonly List<IntPtr> _memory = new List<IntPtr>();
        private readonly List<Lease> _leases = new List<Lease>();

        public IntPtr Text(string? text) => Own(Marshal.StringToCoTaskMemUTF8(text));

        public IntPtr Handle(NativeObject? owner)
        {
            if (owner == null)
            {
                return IntPtr.Zero;
            }
            _leases.Add(new Lease(owner.Handle));
            return _leases[_leases.Count - 1].Address;
        }

        public IntPtr Array(IntPtr[] pointers)
        {
            IntPtr array = Own(Marshal.AllocCoTaskMem(IntPtr.Size * (pointers.Length + 1)));
            Marshal.Copy(pointers, 0, array, pointers.Length);
            return array;
        }

        public void Dispose()
        {
            _memory.ForEach(Marshal.FreeCoTaskMem);
            _leases.ForEach(lease => lease.Dispose());
        }

        private IntPtr Own(IntPtr memory)
        {
            _memory.Add(memory);
            return memory;
        }
    }

    /// <summary>An array for each key, used again, so that a call on each frame makes no garbage.</summary>
    internal sealed class Copies<T> where T : unmanaged
    {
        private readonly Dictionary<int, T[]> _arrays = new Dictionary<int, T[]>();

        public unsafe ReadOnlySpan<T> Keep(int key, T* items, int count)
        {
            if (!_arrays.TryGetValue(key, out T[] kept) || kept.Length < count)
            {
                kept = _arrays[key] = new T[count];
            }
            new ReadOnlySpan<T>(items, count).CopyTo(kept);
            return kept.AsSpan(0, count);
        }
    }

    internal static unsafe class Interop
    {
        public static void Check(IntPtr error)
        {
            if (error != IntPtr.Zero)
            {
                var exception = new LikenessException((ErrorCode)likeness_error_code(error),
                    Text(likeness_error_message(error)));
                likeness_free(error);
                throw exception;
            }
        }

        public static string Text(IntPtr text) => Marshal.PtrToStringUTF8(text) ?? "";

        public static string[] Lines(string text) => text.Split('\n', StringSplitOptions.RemoveEmptyEntries);

        public static int? Index(int index) => index == -1 ? null : index;

        public static T[] Copy<T>(T* items, int count) where T : unmanaged =>
            items == null ? System.Array.Empty<T>() : new ReadOnlySpan<T>(items, count).ToArray();

        public static nint ByteCount<T>(ReadOnlySpan<T> items) where T : unmanaged =>
            checked((nint)items.Length * sizeof(T));

        public static T[] Each<T>(int count, Func<int, T> read)
        {
            var items = new T[count];
            for (int i = 0; i < count; ++i)
            {
                items[i] = read(i);
            }
            return items;
        }

        public static byte[] TakeBytes(NativeHandle buffer)
        {
            using (buffer)
            {
                return Copy((byte*)likeness_buffer_data(buffer), checked((int)likeness_buffer_size(buffer)));
            }
        }

        public static string TakeText(NativeHandle buffer) => Encoding.UTF8.GetString(TakeBytes(buffer));

        public static string[] TakeLines(NativeHandle buffer) => Lines(TakeText(buffer));
    }
}
