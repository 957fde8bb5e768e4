// Reactions: what a designer has written for enter and leave. docs/reactions.md has their rules and grammar.

#nullable enable

using System;
using Presence.Interop;
using static Presence.Interop.Native;

namespace Presence
{
    /// <summary>A world's reactions, their level volumes, and the states of their targets.</summary>
    /// <remarks>A text with a NUL or half of a surrogate pair is refused, as one that breaks the grammar is.</remarks>
    public sealed unsafe class Reactions
    {
        /// <summary>
        /// The bit of a human's access that marks it as an interactor. Nobody else sets a reaction off.
        /// </summary>
        public const ulong Interactor = PRESENCE_INTERACTOR;

        private readonly World world;
        private readonly ReactionTick.Mirrors lists = new();

        internal Reactions(World world) => this.world = world;

        /// <summary>
        /// Gives the key of a name, which has no mark. It is the same in any letter case, machine and version.
        /// </summary>
        public static ulong GetKey(string name)
        {
            using var text = new Utf8Text(name, nameof(name));
            ulong key;
            fixed (byte* bytes = text)
            {
                PresenceException.Check(presence_reactions_get_key(bytes, &key));
            }
            return key;
        }

        /// <summary>
        /// Adds the ids that are new and updates the others, by the rules of <see cref="World.SetHumans"/>. If a text
        /// is refused, the exception gives the line, the column and what was expected.
        /// </summary>
        public void Set(in ReactionRows rows)
        {
            using var enterText = new Utf8Text(rows.EnterTags, nameof(rows.EnterTags));
            using var leaveText = new Utf8Text(rows.LeaveTags, nameof(rows.LeaveTags));
            using var volumeText = new Utf8Text(rows.VolumeTag, nameof(rows.VolumeTag));
            fixed (byte* enter = enterText, leave = leaveText, volume = volumeText)
            {
                var call = new SetCall { World = world.Handle, Enter = enter, Leave = leave, Volume = volume };
                world.Check(rows.Send(call));
            }
        }

        /// <summary>Removes reactions. Whoever is inside leaves at the next tick, which fires the leave tags.</summary>
        public void Remove(ReadOnlySpan<ulong> ids)
        {
            fixed (ulong* first = ids)
            {
                world.Check(presence_reactions_remove(world.Handle, first, (uint)ids.Length));
            }
        }

        /// <summary>
        /// Says that humans have entered or left reactions of <see cref="ReactionShape.None"/>. In each pair, the
        /// sensor is the reaction.
        /// </summary>
        public void Report(ReadOnlySpan<Pair> pairs, bool isInside)
        {
            fixed (Pair* first = pairs)
            {
                var raw = (PresencePair*)first;
                world.Check(presence_reactions_report(world.Handle, raw, (uint)pairs.Length, isInside ? 1u : 0u));
            }
        }

        /// <summary>
        /// Adds or updates level volumes, which are sensors with ids of their own. Every row gets the
        /// <paramref name="tags"/>, such as <c>Pool, Water</c>. With null, known rows keep theirs.
        /// </summary>
        public void SetVolumes(in SensorRows rows, string? tags = null)
        {
            using var text = new Utf8Text(tags, nameof(tags));
            fixed (byte* bytes = text)
            {
                world.Check(rows.Send(new SetVolumesCall { World = world.Handle, Tags = bytes }));
            }
        }

        /// <summary>As <see cref="World.SetParts"/>, for a level volume.</summary>
        public void SetVolumeParts(ulong volume, ReadOnlySpan<Shape> parts)
        {
            using var raw = new RawShapes(parts);
            world.Check(presence_reactions_set_volume_parts(world.Handle, volume, raw.First, raw.Count));
        }

        /// <summary>Removes level volumes, and their tags. Unknown ids are ignored.</summary>
        public void RemoveVolumes(ReadOnlySpan<ulong> ids)
        {
            fixed (ulong* first = ids)
            {
                world.Check(presence_reactions_remove_volumes(world.Handle, first, (uint)ids.Length));
            }
        }

        /// <summary>Gives what the last successful tick fired.</summary>
        public ReactionTick GetLastTick()
        {
            Lease lease = world.Results.Current;
            var raw = new PresenceReactionTick { struct_size = (uint)sizeof(PresenceReactionTick) };
            world.Check(presence_reactions_get_last_tick(world.Handle, &raw));
            return new ReactionTick(lists, lease, raw);
        }

        /// <summary>
        /// Gives a target, such as <c>@Generator</c>, a state of one word, as a verb does. "" takes its state away.
        /// </summary>
        public void SetState(ulong owner, string target, string state)
        {
            using var targetText = new Utf8Text(target, nameof(target));
            using var stateText = new Utf8Text(state, nameof(state));
            fixed (byte* targetBytes = targetText, stateBytes = stateText)
            {
                world.Check(presence_reactions_set_state(world.Handle, owner, targetBytes, stateBytes));
            }
        }

        /// <summary>Gives the key of a target's state, or 0 if it has none.</summary>
        public ulong GetState(ulong owner, string target)
        {
            using var text = new Utf8Text(target, nameof(target));
            ulong key;
            fixed (byte* bytes = text)
            {
                world.Check(presence_reactions_get_state(world.Handle, owner, bytes, &key));
            }
            return key;
        }

        /// <summary>
        /// Takes away the states of the @ and # targets of owners that are gone. Call it after the tick that fired
        /// their leave tags.
        /// </summary>
        public void ClearStates(ReadOnlySpan<ulong> owners)
        {
            fixed (ulong* first = owners)
            {
                world.Check(presence_reactions_clear_states(world.Handle, first, (uint)owners.Length));
            }
        }

        private struct SetCall : IRowsCall<PresenceReactions>
        {
            internal WorldHandle World;
            internal byte* Enter, Leave, Volume;

            public int Invoke(PresenceReactions* rows)
            {
                rows->enter_tags = Enter;
                rows->leave_tags = Leave;
                rows->volume_tag = new PaddedPointer(Volume);
                return presence_reactions_set(World, rows);
            }
        }

        private struct SetVolumesCall : IRowsCall<PresenceSensors>
        {
            internal WorldHandle World;
            internal byte* Tags;

            public int Invoke(PresenceSensors* rows) => presence_reactions_set_volumes(World, rows, Tags);
        }
    }
}
