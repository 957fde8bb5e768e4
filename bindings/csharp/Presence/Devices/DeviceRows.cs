// Devices on their way in.

#nullable enable

using System;
using Presence.Interop;
using static Presence.Interop.Native;

namespace Presence
{
    /// <summary>A device's flags.</summary>
    [Flags]
    public enum DeviceFlags : uint
    {
        /// <summary>No flag.</summary>
        None = 0,

        /// <summary>
        /// It is a motion sensor, which counts everyone in one grid cell. That is fixed until it is removed.
        /// </summary>
        Motion = PRESENCE_DEVICE_MOTION,

        /// <summary>Another world is its authority. It counts nobody, and shows what it is told.</summary>
        Replica = PRESENCE_DEVICE_REPLICA,
    }

    /// <summary>Rows for <see cref="Devices.Set"/>. Every default is zero, unless stated.</summary>
    public ref struct DeviceRows
    {
        /// <summary>The number of rows, if it is not the length of the columns. See <see cref="Column"/>.</summary>
        public int? Count;

        /// <summary>Without <see cref="Ids"/>, row <c>i</c> has the id <c>FirstId + i</c>.</summary>
        public ulong FirstId;

        /// <summary>Any 64-bit values.</summary>
        public Column Ids;

        /// <summary>Its position. The default is NaN, so a device that was never placed is nowhere.</summary>
        public Column X;

        /// <summary>See <see cref="X"/>.</summary>
        public Column Y;

        /// <summary>See <see cref="X"/>.</summary>
        public Column Z;

        /// <summary>The radius in metres, cut toward zero and clamped to 0..250. The default is 2.</summary>
        public Column Setting;

        /// <summary>As <see cref="SensorRows.Kinds"/>. A motion sensor ignores it, and the three masks.</summary>
        public Column Kinds;

        /// <summary>As <see cref="SensorRows.Allow"/>.</summary>
        public Column Allow;

        /// <summary>As <see cref="SensorRows.Require"/>.</summary>
        public Column Require;

        /// <summary>As <see cref="SensorRows.Deny"/>.</summary>
        public Column Deny;

        /// <summary>As <see cref="SensorRows.Realm"/>.</summary>
        public Column Realm;

        /// <summary>Its <see cref="DeviceFlags"/>.</summary>
        public Column Flags;

        /// <summary>
        /// The edge of the grid cells, of which a motion sensor watches the one that it is in. The default is 2.
        /// </summary>
        public Column CellSize;

        /// <summary>What a replica shows from the next tick on. It is unsigned.</summary>
        public Column Quantity;

        internal readonly unsafe int Send<TCall>(TCall call)
            where TCall : struct, IRowsCall<PresenceDevices>
        {
            fixed (byte* ids = Ids, x = X, y = Y, z = Z, setting = Setting, kinds = Kinds, allow = Allow,
                require = Require, deny = Deny, realm = Realm, flags = Flags, cellSize = CellSize, quantity = Quantity)
            {
                var columns = new ColumnChecker(Count, stackalloc ulong[13]);
                var raw = new PresenceDevices
                {
                    struct_size = (uint)sizeof(PresenceDevices),
                    first_id = FirstId,
                    ids = columns.Add(Ids, ids, nameof(Ids)),
                    x = columns.Add(X, x, nameof(X)),
                    y = columns.Add(Y, y, nameof(Y)),
                    z = columns.Add(Z, z, nameof(Z)),
                    setting = columns.Add(Setting, setting, nameof(Setting)),
                    kinds = columns.Add(Kinds, kinds, nameof(Kinds)),
                    allow = columns.Add(Allow, allow, nameof(Allow)),
                    require = columns.Add(Require, require, nameof(Require)),
                    deny = columns.Add(Deny, deny, nameof(Deny)),
                    realm = columns.Add(Realm, realm, nameof(Realm)),
                    flags = columns.Add(Flags, flags, nameof(Flags)),
                    cell_size = columns.Add(CellSize, cellSize, nameof(CellSize)),
                    quantity = columns.Add(Quantity, quantity, nameof(Quantity)),
                    count = columns.RowCount,
                };
                return call.Invoke(&raw);
            }
        }
    }
}
