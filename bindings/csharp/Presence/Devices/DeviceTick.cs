// What a tick found for the devices.

#nullable enable

using System;
using System.Runtime.InteropServices;
using Presence.Interop;
using static Presence.Interop.Native;

namespace Presence
{
    /// <summary>
    /// A device whose quantity differs from that of the tick before. It is triggered while that is above 0.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct DeviceChange
    {
        private readonly PresenceDeviceChange raw;

        /// <summary>Its id.</summary>
        public ulong Device => raw.device;

        /// <summary>Its quantity now.</summary>
        public uint Quantity => (uint)raw.quantity;

        /// <summary>Its quantity at the tick before, or 0 if it is new.</summary>
        public uint Before => (uint)raw.before;
    }

    /// <summary>What a <see cref="DeviceUpdate"/> is about.</summary>
    [Flags]
    public enum DeviceUpdateFlags : uint
    {
        /// <summary>No update has this.</summary>
        None = 0,

        /// <summary>The setting was written.</summary>
        Setting = PRESENCE_UPDATE_SETTING,
    }

    /// <summary>What an authority has to send to a device's replicas.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct DeviceUpdate
    {
        private readonly PresenceDeviceUpdate raw;

        /// <summary>Its id.</summary>
        public ulong Device => raw.device;

        /// <summary>What changed.</summary>
        public DeviceUpdateFlags Flags => (DeviceUpdateFlags)raw.flags;

        /// <summary>Its radius.</summary>
        public byte Setting => raw.setting;
    }

    /// <summary>A board with power has gone on or off.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Signal
    {
        private readonly PresenceSignal raw;

        /// <summary>Its id.</summary>
        public ulong Board => raw.board;

        /// <summary>Whether any of its devices is triggered.</summary>
        public bool IsOn => raw.is_on != 0;
    }

    /// <summary>
    /// What a tick found for the devices. The lists ascend by id, and last as those of a <see cref="TickResult"/> do.
    /// </summary>
    public readonly unsafe struct DeviceTick
    {
        private readonly Mirrors lists;
        private readonly Lease lease;
        private readonly PresenceDeviceTick raw;

        internal DeviceTick(Mirrors lists, Lease lease, in PresenceDeviceTick raw)
        {
            this.lists = lists;
            this.lease = lease;
            this.raw = raw;
        }

        /// <summary>The quantities that changed.</summary>
        public ReadOnlySpan<DeviceChange> Changes => lists.Changes.Read(lease, raw.changes, raw.change_count);

        /// <summary>The authorities whose setting was written before that tick.</summary>
        public ReadOnlySpan<DeviceUpdate> Updates => lists.Updates.Read(lease, raw.updates, raw.update_count);

        /// <summary>The boards that now differ from what they were last told.</summary>
        public ReadOnlySpan<Signal> BoardSignals =>
            lists.BoardSignals.Read(lease, raw.board_signals, raw.board_signal_count);

        internal sealed class Mirrors
        {
            internal readonly Mirror<DeviceChange> Changes = new();
            internal readonly Mirror<DeviceUpdate> Updates = new();
            internal readonly Mirror<Signal> BoardSignals = new();
        }
    }
}
