// What NPCs sensed, and what they remember.

#nullable enable

using System;
using System.Runtime.InteropServices;
using Presence.Interop;
using static Presence.Interop.Native;

namespace Presence
{
    /// <summary>How an NPC knows of a target.</summary>
    [Flags]
    public enum SensedFlags : uint
    {
        /// <summary>No flag.</summary>
        None = 0,

        /// <summary>It was within the range and the cone.</summary>
        Seen = PRESENCE_SENSED_SEEN,

        /// <summary>It was within the listen range, and noisy.</summary>
        Heard = PRESENCE_SENSED_HEARD,

        /// <summary>It has been reported lost since it was last sensed.</summary>
        Lost = PRESENCE_SENSED_LOST,
    }

    /// <summary>A record that an NPC is about to make or refresh, with all that a line of sight needs.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Candidate
    {
        private readonly PresenceCandidate raw;

        /// <summary>The NPC's id.</summary>
        public ulong Npc => raw.npc;

        /// <summary>The target's id.</summary>
        public ulong Target => raw.target;

        /// <summary>Where the NPC was at the tick.</summary>
        public Double3 From => raw.from;

        /// <summary>Where the target was.</summary>
        public Double3 To => raw.to;

        /// <summary>Whether it was seen, heard or both.</summary>
        public SensedFlags Flags => (SensedFlags)raw.flags;

        /// <summary>The NPC's kind.</summary>
        public int NpcKind => (int)raw.npc_kind;

        /// <summary>The target's kind.</summary>
        public int TargetKind => (int)raw.target_kind;
    }

    /// <summary>What an NPC knows of one target.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct NpcMemory
    {
        private readonly PresenceMemory raw;

        /// <summary>The target's id.</summary>
        public ulong Target => raw.target;

        /// <summary>Where it was when it was last sensed.</summary>
        public Double3 Position => raw.position;

        /// <summary>Seconds since then.</summary>
        public double Age => raw.age;

        /// <summary>How it is known.</summary>
        public SensedFlags Flags => (SensedFlags)raw.flags;
    }

    /// <summary>
    /// What a tick found for the NPCs. In each pair, the sensor is the NPC and the human is the target. It lasts as a
    /// <see cref="TickResult"/> does, but only until <see cref="Senses.Resolve"/> succeeds.
    /// </summary>
    public readonly unsafe struct SensesTick
    {
        private readonly Mirrors lists;
        private readonly Lease lease;
        private readonly PresenceSensesTick raw;

        internal SensesTick(Mirrors lists, Lease lease, in PresenceSensesTick raw)
        {
            this.lists = lists;
            this.lease = lease;
            this.raw = raw;
        }

        /// <summary>What waits for <see cref="Senses.Resolve"/>. Until then, the other lists are empty.</summary>
        public ReadOnlySpan<Candidate> Candidates => lists.Candidates.Read(lease, raw.candidates, raw.candidate_count);

        /// <summary>Known targets that went beyond the lost range, or were removed. Apply these first.</summary>
        public ReadOnlySpan<Pair> Lost => lists.Lost.Read(lease, raw.lost, raw.lost_count);

        /// <summary>Records that have ended. Apply these second.</summary>
        public ReadOnlySpan<Pair> Forgotten => lists.Forgotten.Read(lease, raw.forgotten, raw.forgotten_count);

        /// <summary>Records that were made, and lost targets that were sensed again.</summary>
        public ReadOnlySpan<Pair> Sensed => lists.Sensed.Read(lease, raw.sensed, raw.sensed_count);

        internal sealed class Mirrors
        {
            internal readonly Mirror<Candidate> Candidates = new();
            internal readonly Mirror<Pair> Lost = new(), Forgotten = new(), Sensed = new();
        }
    }
}
