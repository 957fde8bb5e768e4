// What interest management knows of humans.

#nullable enable

using System;
using Presence.Interop;
using static Presence.Interop.Native;

namespace Presence
{
    /// <summary>An entity's flags.</summary>
    [Flags]
    public enum EntityFlags : uint
    {
        /// <summary>No flag.</summary>
        None = 0,

        /// <summary>It is in the set of every client that is authorised for it, wherever it is.</summary>
        Always = PRESENCE_ENTITY_ALWAYS,

        /// <summary>It is a focus of its owner.</summary>
        Focus = PRESENCE_ENTITY_FOCUS,
    }

    /// <summary>
    /// Rows for <see cref="Interest.SetEntities"/>. Every human is an entity, and has the defaults until it is named
    /// here.
    /// </summary>
    public ref struct EntityRows
    {
        /// <summary>The number of rows, if it is not the length of the columns. See <see cref="Column"/>.</summary>
        public int? Count;

        /// <summary>Without <see cref="Ids"/>, row <c>i</c> has the id <c>FirstId + i</c>.</summary>
        public ulong FirstId;

        /// <summary>Humans that exist.</summary>
        public Column Ids;

        /// <summary>How far it is relevant, or 0 for <see cref="InterestSettings.Radius"/>.</summary>
        public Column Radius;

        /// <summary>How far it is in the far tier, or 0.</summary>
        public Column FarTierRadius;

        /// <summary>Lengths in a second. A fast entity is updated more often.</summary>
        public Column Speed;

        /// <summary>Its <see cref="Presence.Priority"/>.</summary>
        public Column Priority;

        /// <summary>The human that it rides on, which must exist. The default is <see cref="IdSource.NoId"/>.</summary>
        public Column Carrier;

        /// <summary>
        /// The client that always has it, which need not exist. The default is <see cref="IdSource.NoId"/>.
        /// </summary>
        public Column Owner;

        /// <summary>Its <see cref="EntityFlags"/>.</summary>
        public Column Flags;

        internal readonly unsafe int Send<TCall>(TCall call)
            where TCall : struct, IRowsCall<PresenceEntities>
        {
            fixed (byte* ids = Ids, radius = Radius, farTierRadius = FarTierRadius, speed = Speed, priority = Priority,
                carrier = Carrier, owner = Owner, flags = Flags)
            {
                var columns = new ColumnChecker(Count, stackalloc ulong[8]);
                var raw = new PresenceEntities
                {
                    struct_size = (uint)sizeof(PresenceEntities),
                    first_id = FirstId,
                    ids = columns.Add(Ids, ids, nameof(Ids)),
                    radius = columns.Add(Radius, radius, nameof(Radius)),
                    far_tier_radius = columns.Add(FarTierRadius, farTierRadius, nameof(FarTierRadius)),
                    speed = columns.Add(Speed, speed, nameof(Speed)),
                    priority = columns.Add(Priority, priority, nameof(Priority)),
                    carrier = columns.Add(Carrier, carrier, nameof(Carrier)),
                    owner = columns.Add(Owner, owner, nameof(Owner)),
                    flags = columns.Add(Flags, flags, nameof(Flags)),
                    count = columns.RowCount,
                };
                return call.Invoke(&raw);
            }
        }
    }
}
