// Says when arrays that belong to the library may be read.

#nullable enable

using System;
using System.Runtime.InteropServices;
using System.Threading;

namespace Presence.Interop
{
    /// <summary>
    /// Numbers the sets of arrays that a native object gives out, and keeps the calls that free them apart from the
    /// threads that read them. Like the library's own lock, it never waits.
    /// </summary>
    internal sealed class Lifetime
    {
        private const int Changing = -1;

        private readonly SafeHandle handle;
        private readonly string name;
        private long version;
        private int readers;
        private volatile bool isClosed;

        internal Lifetime(SafeHandle handle, string name)
        {
            this.handle = handle;
            this.name = name;
        }

        /// <summary>
        /// The present arrays. Take it before asking for their addresses, so that it is never newer than they are.
        /// </summary>
        internal Lease Current => new Lease(this, Interlocked.Read(ref version));

        /// <summary>Ends the arrays, unless the call that <see cref="Change"/> was for changed nothing.</summary>
        internal void EndAfter(int status)
        {
            if ((Status)status is Status.Ok or Status.Internal)
            {
                Interlocked.Increment(ref version);
            }
        }

        internal void Close() => isClosed = true;

        /// <summary>Keeps readers out during a call that may free the arrays.</summary>
        internal Scope Change()
        {
            if (Interlocked.CompareExchange(ref readers, Changing, 0) != 0)
            {
                throw Busy();
            }
            return Open(Changing);
        }

        /// <summary>Keeps the arrays from being freed, and throws if they have been.</summary>
        internal Scope Read(long wanted)
        {
            int seen;
            do
            {
                seen = Volatile.Read(ref readers);
                if (seen == Changing)
                {
                    throw Busy();
                }
            }
            while (Interlocked.CompareExchange(ref readers, seen + 1, seen) != seen);
            Scope scope = Open(1);
            try
            {
                Require(wanted);
                return scope;
            }
            catch
            {
                scope.Dispose();
                throw;
            }
        }

        internal void Require(long wanted)
        {
            if (isClosed)
            {
                throw new ObjectDisposedException(name);
            }
            // The library has its new arrays a moment before they get their number, so this must be asked first.
            if (Volatile.Read(ref readers) == Changing)
            {
                throw Busy();
            }
            if (wanted != Interlocked.Read(ref version))
            {
                throw new InvalidOperationException($"These results are out of date: the {name} has newer ones.");
            }
        }

        private Scope Open(int share)
        {
            bool isOpen = false;
            try
            {
                handle.DangerousAddRef(ref isOpen);
                return new Scope(this, share);
            }
            finally
            {
                if (!isOpen)
                {
                    Interlocked.Add(ref readers, -share);
                }
            }
        }

        private PresenceException Busy() => new PresenceException(Status.Busy, $"{name} is in use by another call");

        internal readonly ref struct Scope
        {
            private readonly Lifetime lifetime;
            private readonly int share;

            internal Scope(Lifetime lifetime, int share)
            {
                this.lifetime = lifetime;
                this.share = share;
            }

            internal void Dispose()
            {
                Interlocked.Add(ref lifetime.readers, -share);
                lifetime.handle.DangerousRelease();
            }
        }
    }

    /// <summary>The right to read one set of arrays, for as long as they last.</summary>
    internal readonly struct Lease
    {
        internal readonly Lifetime Lifetime;
        internal readonly long Version;

        internal Lease(Lifetime lifetime, long version)
        {
            Lifetime = lifetime;
            Version = version;
        }
    }
}
