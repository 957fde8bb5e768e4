// Reactions on their way in.

#nullable enable

using System;
using Presence.Interop;
using static Presence.Interop.Native;

namespace Presence
{
    /// <summary>Who is inside a reaction.</summary>
    public enum ReactionShape : uint
    {
        /// <summary>All within its radius.</summary>
        Sphere = PRESENCE_REACTION_SHAPE_SPHERE,

        /// <summary>All within a box of three sizes.</summary>
        Box = PRESENCE_REACTION_SHAPE_BOX,

        /// <summary>The members of every level volume with its <see cref="ReactionRows.VolumeTag"/>.</summary>
        Volume = PRESENCE_REACTION_SHAPE_VOLUME,

        /// <summary>Those of whom you say so, with <see cref="Reactions.Report"/>.</summary>
        None = PRESENCE_REACTION_SHAPE_NONE,
    }

    /// <summary>A reaction's flags.</summary>
    [Flags]
    public enum ReactionFlags : uint
    {
        /// <summary>No flag.</summary>
        None = 0,

        /// <summary>Nobody is inside.</summary>
        Disabled = PRESENCE_REACTION_DISABLED,

        /// <summary>It fires for each human, and not only for the first one in and the last one out.</summary>
        EachHuman = PRESENCE_REACTION_EACH_HUMAN,
    }

    /// <summary>Rows for <see cref="Reactions.Set"/>. Every default is zero, unless stated.</summary>
    public ref struct ReactionRows
    {
        /// <summary>The number of rows, if it is not the length of the columns. See <see cref="Column"/>.</summary>
        public int? Count;

        /// <summary>Without <see cref="Ids"/>, row <c>i</c> has the id <c>FirstId + i</c>.</summary>
        public ulong FirstId;

        /// <summary>Any 64-bit values.</summary>
        public Column Ids;

        /// <summary>Any id. Reactions with the same one share the states of their @ and # targets.</summary>
        public Column Owner;

        /// <summary>The owner's position. The default is NaN, so a reaction that was never placed is nowhere.</summary>
        public Column X;

        /// <summary>See <see cref="X"/>.</summary>
        public Column Y;

        /// <summary>See <see cref="X"/>.</summary>
        public Column Z;

        /// <summary>The owner's quaternion. Give all four columns or none. The default is 0, 0, 0, 1.</summary>
        public Column RotationX;

        /// <summary>See <see cref="RotationX"/>.</summary>
        public Column RotationY;

        /// <summary>See <see cref="RotationX"/>.</summary>
        public Column RotationZ;

        /// <summary>See <see cref="RotationX"/>.</summary>
        public Column RotationW;

        /// <summary>The owner's scale. The default is 1, 1, 1.</summary>
        public Column ScaleX;

        /// <summary>See <see cref="ScaleX"/>.</summary>
        public Column ScaleY;

        /// <summary>See <see cref="ScaleX"/>.</summary>
        public Column ScaleZ;

        /// <summary>Its <see cref="ReactionShape"/>.</summary>
        public Column Shape;

        /// <summary>Of a sphere.</summary>
        public Column Radius;

        /// <summary>A box's whole lengths along its own axes, each above 0.</summary>
        public Column SizeX;

        /// <summary>See <see cref="SizeX"/>.</summary>
        public Column SizeY;

        /// <summary>See <see cref="SizeX"/>.</summary>
        public Column SizeZ;

        /// <summary>From the owner to the shape's centre, in the owner's frame.</summary>
        public Column OffsetX;

        /// <summary>See <see cref="OffsetX"/>.</summary>
        public Column OffsetY;

        /// <summary>See <see cref="OffsetX"/>.</summary>
        public Column OffsetZ;

        /// <summary>A box's own quaternion, in the owner's frame. Give all four columns or none.</summary>
        public Column TurnX;

        /// <summary>See <see cref="TurnX"/>.</summary>
        public Column TurnY;

        /// <summary>See <see cref="TurnX"/>.</summary>
        public Column TurnZ;

        /// <summary>See <see cref="TurnX"/>.</summary>
        public Column TurnW;

        /// <summary>Of a box or a sphere, as <see cref="SensorRows.Realm"/>.</summary>
        public Column Realm;

        /// <summary>
        /// Of a box or a sphere, as <see cref="SensorRows.Allow"/>. Only interactors count in any case.
        /// </summary>
        public Column Allow;

        /// <summary>Its <see cref="ReactionFlags"/>.</summary>
        public Column Flags;

        /// <summary>
        /// What every row fires on entering, such as <c>!Raise @Barrier</c>. With null, known rows keep theirs.
        /// </summary>
        public string? EnterTags;

        /// <summary>Likewise on leaving.</summary>
        public string? LeaveTags;

        /// <summary>
        /// For <see cref="ReactionShape.Volume"/>: one name, or "" for no volumes. With null, known rows keep theirs.
        /// </summary>
        public string? VolumeTag;

        internal readonly unsafe int Send<TCall>(TCall call)
            where TCall : struct, IRowsCall<PresenceReactions>
        {
            fixed (byte* ids = Ids, owner = Owner, x = X, y = Y, z = Z, rotationX = RotationX, rotationY = RotationY,
                rotationZ = RotationZ, rotationW = RotationW, scaleX = ScaleX, scaleY = ScaleY, scaleZ = ScaleZ,
                shape = Shape, radius = Radius, sizeX = SizeX, sizeY = SizeY, sizeZ = SizeZ, offsetX = OffsetX,
                offsetY = OffsetY, offsetZ = OffsetZ, turnX = TurnX, turnY = TurnY, turnZ = TurnZ, turnW = TurnW,
                realm = Realm, allow = Allow, flags = Flags)
            {
                var columns = new ColumnChecker(Count, stackalloc ulong[27]);
                var raw = new PresenceReactions
                {
                    struct_size = (uint)sizeof(PresenceReactions),
                    first_id = FirstId,
                    ids = columns.Add(Ids, ids, nameof(Ids)),
                    owner = columns.Add(Owner, owner, nameof(Owner)),
                    x = columns.Add(X, x, nameof(X)),
                    y = columns.Add(Y, y, nameof(Y)),
                    z = columns.Add(Z, z, nameof(Z)),
                    rotation_x = columns.Add(RotationX, rotationX, nameof(RotationX)),
                    rotation_y = columns.Add(RotationY, rotationY, nameof(RotationY)),
                    rotation_z = columns.Add(RotationZ, rotationZ, nameof(RotationZ)),
                    rotation_w = columns.Add(RotationW, rotationW, nameof(RotationW)),
                    scale_x = columns.Add(ScaleX, scaleX, nameof(ScaleX)),
                    scale_y = columns.Add(ScaleY, scaleY, nameof(ScaleY)),
                    scale_z = columns.Add(ScaleZ, scaleZ, nameof(ScaleZ)),
                    shape = columns.Add(Shape, shape, nameof(Shape)),
                    radius = columns.Add(Radius, radius, nameof(Radius)),
                    size_x = columns.Add(SizeX, sizeX, nameof(SizeX)),
                    size_y = columns.Add(SizeY, sizeY, nameof(SizeY)),
                    size_z = columns.Add(SizeZ, sizeZ, nameof(SizeZ)),
                    offset_x = columns.Add(OffsetX, offsetX, nameof(OffsetX)),
                    offset_y = columns.Add(OffsetY, offsetY, nameof(OffsetY)),
                    offset_z = columns.Add(OffsetZ, offsetZ, nameof(OffsetZ)),
                    turn_x = columns.Add(TurnX, turnX, nameof(TurnX)),
                    turn_y = columns.Add(TurnY, turnY, nameof(TurnY)),
                    turn_z = columns.Add(TurnZ, turnZ, nameof(TurnZ)),
                    turn_w = columns.Add(TurnW, turnW, nameof(TurnW)),
                    realm = columns.Add(Realm, realm, nameof(Realm)),
                    allow = columns.Add(Allow, allow, nameof(Allow)),
                    flags = columns.Add(Flags, flags, nameof(Flags)),
                    count = columns.RowCount,
                };
                return call.Invoke(&raw);
            }
        }
    }
}
