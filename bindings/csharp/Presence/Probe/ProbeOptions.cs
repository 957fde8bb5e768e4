// How to make a probe. docs/probe.md has the defaults.

#nullable enable

using System;
using Presence.Interop;
using static Presence.Interop.Native;

namespace Presence
{
    /// <summary>
    /// Gets a line, without a line break. <see cref="Probe.Tick"/> calls it on the calling thread, and a call on the
    /// same probe is refused meanwhile.
    /// </summary>
    public delegate void ProbeLog(ReadOnlySpan<char> line);

    /// <summary>
    /// How to make a probe. A number that is 0 means its default, unless <see cref="ExactZeros"/> is set.
    /// </summary>
    public sealed class ProbeOptions
    {
        private PresenceProbeDef raw;

        /// <summary>From one line to the next. With an exact 0, every tick makes one.</summary>
        public double IntervalSeconds { get => raw.interval_seconds; set => raw.interval_seconds = value; }

        /// <summary>Replicas within this of the pawn are near.</summary>
        public double NearRadius { get => raw.near_radius; set => raw.near_radius = value; }

        /// <summary>Where the server lets an entity go: its radius plus its exit margin.</summary>
        public double ExitRadius { get => raw.exit_radius; set => raw.exit_radius = value; }

        /// <summary>How far past that a replica may be before it is beyond.</summary>
        public double SlackDistance { get => raw.slack_distance; set => raw.slack_distance = value; }

        /// <summary>It may be further by the way that the pawn makes in this time.</summary>
        public double SlackSeconds { get => raw.slack_seconds; set => raw.slack_seconds = value; }

        /// <summary>A pawn that is this fast has jumped, and its speed counts as 0.</summary>
        public double JumpSpeed { get => raw.jump_speed; set => raw.jump_speed = value; }

        /// <summary>The edge of a chunk's cell.</summary>
        public double CellSize { get => raw.cell_size; set => raw.cell_size = value; }

        /// <summary>The axis that is up.</summary>
        public UpAxis UpAxis { get; set; }

        /// <summary>Whether chunks are cubes, and not columns along the up axis.</summary>
        public bool NotPlanar { get; set; }

        /// <summary>Whether a 0 means 0. Then give every number.</summary>
        public bool ExactZeros { get; set; }

        /// <summary>What each line starts with, in square brackets. Null means <c>presence-probe</c>.</summary>
        public string? Tag { get; set; }

        /// <summary>Gets each line.</summary>
        public ProbeLog? Log { get; set; }

        /// <summary>Gives all but the tag and the log.</summary>
        internal unsafe PresenceProbeDef ToRaw()
        {
            PresenceProbeDef def = raw;
            def.struct_size = (uint)sizeof(PresenceProbeDef);
            def.up_axis = (uint)UpAxis;
            def.flags = (ExactZeros ? PRESENCE_EXACT_ZEROS : 0) | (NotPlanar ? PRESENCE_NOT_PLANAR : 0);
            return def;
        }
    }
}
