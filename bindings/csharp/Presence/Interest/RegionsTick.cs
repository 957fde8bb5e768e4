// Regions and workers. docs/regions.md has their rules.

#nullable enable

using System;
using System.Runtime.InteropServices;
using Presence.Interop;

namespace Presence
{
    /// <summary>
    /// A cell of <see cref="InterestSettings.CellSize"/> in one realm. Lists of them ascend by realm, then by cell.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Region
    {
        private readonly PresenceRegion raw;

        /// <summary>Names a region and its owner, for <see cref="Interest.SetRegionWorkers"/>.</summary>
        public Region(Int3 cell, ulong worker, ulong realm = 0) =>
            raw = new PresenceRegion { realm = realm, cell = cell, worker = worker };

        /// <summary>As a human's.</summary>
        public ulong Realm => raw.realm;

        /// <summary>Its number along each axis. That of the up axis is 0 in a planar world.</summary>
        public Int3 Cell => raw.cell;

        /// <summary>In the list of crowded regions, how many it holds. Otherwise 0.</summary>
        public int Entities => (int)raw.entities;

        /// <summary>
        /// Its owner, or <see cref="IdSource.NoId"/>. In unsubscribes, the worker that it was subscribed at.
        /// </summary>
        public ulong Worker => raw.worker;
    }

    /// <summary>
    /// What a tick found for the regions of all clients together. Handle the opened, unsubscribes, subscribes, closed
    /// and resync, in that order. It lasts as a <see cref="TickResult"/> does.
    /// </summary>
    public readonly unsafe struct RegionsTick
    {
        private readonly Mirrors lists;
        private readonly Lease lease;
        private readonly PresenceRegionsTick raw;

        internal RegionsTick(Mirrors lists, Lease lease, in PresenceRegionsTick raw)
        {
            this.lists = lists;
            this.lease = lease;
            this.raw = raw;
        }

        /// <summary>Workers to open a link to, ascending.</summary>
        public ReadOnlySpan<ulong> Opened => lists.Opened.Read(lease, raw.opened, raw.opened_count);

        /// <summary>Regions that are no longer needed, or have another owner.</summary>
        public ReadOnlySpan<Region> Unsubscribes =>
            lists.Unsubscribes.Read(lease, raw.unsubscribes, raw.unsubscribe_count);

        /// <summary>Regions that are newly needed, or have another owner.</summary>
        public ReadOnlySpan<Region> Subscribes => lists.Subscribes.Read(lease, raw.subscribes, raw.subscribe_count);

        /// <summary>Workers whose link to close, ascending.</summary>
        public ReadOnlySpan<ulong> Closed => lists.Closed.Read(lease, raw.closed, raw.closed_count);

        /// <summary>All subscribed regions, if <see cref="IsResync"/>.</summary>
        public ReadOnlySpan<Region> Resync => lists.Resync.Read(lease, raw.resync, raw.resync_count);

        /// <summary>
        /// A warning, once a second: regions that hold over <see cref="InterestSettings.PartitionWarnEntities"/>.
        /// </summary>
        public ReadOnlySpan<Region> Crowded => lists.Crowded.Read(lease, raw.crowded, raw.crowded_count);

        /// <summary>Whether <see cref="Resync"/> is the full set, even an empty one.</summary>
        public bool IsResync => raw.is_resync != 0;

        internal sealed class Mirrors
        {
            internal readonly Mirror<ulong> Opened = new(), Closed = new();
            internal readonly Mirror<Region> Unsubscribes = new(), Subscribes = new(), Resync = new(), Crowded = new();
        }
    }
}
