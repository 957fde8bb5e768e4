// What holds for the whole process: the library's version, and where it gets its memory.

#nullable enable

using System;
using System.Runtime.InteropServices;
using Presence.Interop;
using static Presence.Interop.Native;

namespace Presence
{
    /// <summary>
    /// Where all worlds and probes get their native memory. Any threads may call it at once, the library's own and the
    /// finalizer's among them. It must not call the library.
    /// </summary>
    public unsafe interface IAllocator
    {
        /// <summary>
        /// Gives <paramref name="size"/> bytes at a multiple of <paramref name="alignment"/>, which is a power of two
        /// up to 64. Null refuses, and so does an exception.
        /// </summary>
        void* Allocate(nuint size, nuint alignment);

        /// <summary>
        /// Takes back a block, with the size and the alignment that it was asked for. An exception is dropped.
        /// </summary>
        void Release(void* block, nuint size, nuint alignment);
    }

    /// <summary>The native library.</summary>
    public static unsafe class Library
    {
        private static readonly object Gate = new object();
        private static GCHandle allocatorInUse;

        // The delegates must live as long as their addresses are in use.
        private static readonly AllocateSignature AllocateCallback = OnAllocate;
        private static readonly ReleaseSignature ReleaseCallback = OnRelease;

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void* AllocateSignature(void* context, nuint size, nuint alignment);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void ReleaseSignature(void* context, void* block, nuint size, nuint alignment);

        /// <summary>
        /// The version of the loaded library's C ABI. The minor grows with every addition, and the major stays 1.
        /// </summary>
        public static Version AbiVersion => ToVersion(presence_abi_version());

        /// <summary>The least <see cref="AbiVersion"/> that has all that this assembly can call.</summary>
        public static Version NeededAbiVersion => ToVersion(PRESENCE_ABI_VERSION);

        private static Version ToVersion(uint packed) => new((int)(packed >> 16), (int)(packed & 0xFFFF));

        /// <summary>
        /// Sets the allocator. Null brings back the system's. It is refused while any world or probe exists.
        /// </summary>
        public static void SetAllocator(IAllocator? allocator)
        {
            lock (Gate)
            {
                GCHandle spare = allocator == null ? default : GCHandle.Alloc(allocator);
                try
                {
                    var raw = new PresenceAllocator
                    {
                        struct_size = (uint)sizeof(PresenceAllocator),
                        allocate = (void*)Marshal.GetFunctionPointerForDelegate(AllocateCallback),
                        release = (void*)Marshal.GetFunctionPointerForDelegate(ReleaseCallback),
                        context = (void*)GCHandle.ToIntPtr(spare),
                    };
                    PresenceException.Check(presence_set_allocator(allocator == null ? null : &raw));
                    (allocatorInUse, spare) = (spare, allocatorInUse);
                }
                finally
                {
                    if (spare.IsAllocated)
                    {
                        spare.Free();
                    }
                }
            }
        }

        [MonoPInvokeCallback(typeof(AllocateSignature))]
        private static void* OnAllocate(void* context, nuint size, nuint alignment)
        {
            try
            {
                return OwnerHandle.OwnerOf<IAllocator>(context).Allocate(size, alignment);
            }
            catch (Exception)
            {
                return null;
            }
        }

        [MonoPInvokeCallback(typeof(ReleaseSignature))]
        private static void OnRelease(void* context, void* block, nuint size, nuint alignment)
        {
            try
            {
                OwnerHandle.OwnerOf<IAllocator>(context).Release(block, size, alignment);
            }
            catch (Exception)
            {
                // Releasing cannot fail in C, and the caller may be the finalizer, so there is nobody to tell.
            }
        }
    }
}
