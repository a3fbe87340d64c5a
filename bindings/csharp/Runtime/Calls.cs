#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace NavCircle
{
    /// <summary>Input was refused, and nothing has changed.</summary>
    public sealed class NavCircleException : Exception
    {
        internal NavCircleException(Status status, string message) : base(message) => Status = status;

        /// <summary>The sort of error, whose number is the same in every language.</summary>
        public Status Status { get; }
    }

    internal abstract class Handle : SafeHandle
    {
        protected Handle() : base(IntPtr.Zero, true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected abstract void Free();

        protected override bool ReleaseHandle()
        {
            Free();
            return true;
        }
    }

    internal static unsafe partial class Native
    {
    #if UNITY_IOS && !UNITY_EDITOR
        private const string Library = "__Internal";
    #else
        private const string Library = "navcircle_c";
    #endif

        /// <summary>Throws an error, and returns any other status.</summary>
        internal static Status Check(Status status) =>
            status < 0 ? throw new NavCircleException(status, Text(navc_last_message())) : status;

        internal static bool Found(Status status) => Check(status) == Status.Ok;

        /// <summary>What a call wrote, once its status has been checked.</summary>
        internal static T Result<T>(Status status, T result)
        {
            Check(status);
            return result;
        }

        internal static int Number(Status status, nuint count) => (int)Result(status, count);

        internal static string Text(Status status, byte* text) => Text((byte*)Result(status, (IntPtr)text));

        internal static string Text(byte* text) => Marshal.PtrToStringUTF8((IntPtr)text);

        internal static nuint Size(int value) =>
            value >= 0 ? (nuint)value : throw new ArgumentOutOfRangeException(null, value, "It must not be negative.");

        /// <summary>Debian's Mono has a read-only span that cannot be fixed directly.</summary>
        internal static ref T First<T>(ReadOnlySpan<T> items) => ref MemoryMarshal.GetReference(items);

        internal static byte[] Take(BytesHandle bytes)
        {
            using (bytes)
            {
                Check(navc_bytes_view(bytes, out var first, out var count));
                return new ReadOnlySpan<byte>(first, checked((int)count)).ToArray();
            }
        }

        internal delegate int Lister<T>(Span<T> items);

        /// <summary>A whole list, even if another thread makes it longer meanwhile.</summary>
        internal static T[] All<T>(Lister<T> list)
        {
            var items = Array.Empty<T>();
            for (int count; (count = list(items)) != items.Length;) items = new T[count];
            return items;
        }
    }

    /// <summary>Holds arrays still until it is disposed of, and makes no garbage.</summary>
    internal readonly unsafe ref struct Pins
    {
        [ThreadStatic] private static List<GCHandle>? held;

        private readonly int first;

        private Pins(int first) => this.first = first;

        public static Pins Begin() => new((held ??= new List<GCHandle>()).Count);

        public T* Of<T>(T[]? items, out nuint count) where T : unmanaged
        {
            count = (nuint)(items?.Length ?? 0);
            if (count == 0) return null;
            var pin = GCHandle.Alloc(items, GCHandleType.Pinned);
            held!.Add(pin);
            return (T*)pin.AddrOfPinnedObject();
        }

        public byte* Of(string? text) => text == null ? null : Of(Encoding.UTF8.GetBytes(text + '\0'), out _);

        public IntPtr Of(SafeHandle handle)
        {
            var added = false;
            handle.DangerousAddRef(ref added);
            held!.Add(GCHandle.Alloc(handle));
            return handle.DangerousGetHandle();
        }

        public void Dispose()
        {
            for (var index = first; index < held!.Count; index++)
            {
                (held[index].Target as SafeHandle)?.DangerousRelease();
                held[index].Free();
            }
            held.RemoveRange(first, held.Count - first);
        }
    }
}
