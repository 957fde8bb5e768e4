// Senses: what each NPC knows of. docs/senses.md has their rules.

#nullable enable

using System;
using System.Runtime.InteropServices;
using Presence.Interop;
using static Presence.Interop.Native;

namespace Presence
{
    /// <summary>
    /// Gets all of a tick's candidates, and sets the item of <paramref name="vetoes"/> for each that is not to be
    /// recorded.
    /// </summary>
    /// <remarks>
    /// <see cref="World.Tick"/> calls it once at most, on the calling thread, and a call on the same world is refused
    /// meanwhile. If it throws, the tick goes on with the vetoes that it had set.
    /// </remarks>
    public delegate void Veto(ReadOnlySpan<Candidate> candidates, Span<bool> vetoes);

    /// <summary>A world's NPCs, the veto on what they sense, and the safe zones.</summary>
    public sealed unsafe class Senses
    {
        // The delegate must live as long as its address is in use.
        private static readonly Signature Callback = OnVeto;

        private readonly World world;
        private readonly SensesTick.Mirrors lists = new();
        private volatile Veto? veto;

        internal Senses(World world) => this.world = world;

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void Signature(void* context, void* candidates, void* vetoes, ulong count);

        /// <summary>
        /// Adds the NPCs that are new and updates the others, by the rules of <see cref="World.SetHumans"/>.
        /// </summary>
        public void Set(in NpcRows rows) => world.Check(rows.Send(new SetCall { World = world.Handle }));

        /// <summary>Removes NPCs, but not their humans. The next tick reports their records as forgotten.</summary>
        public void Remove(ReadOnlySpan<ulong> ids)
        {
            fixed (ulong* first = ids)
            {
                world.Check(presence_senses_remove(world.Handle, first, (uint)ids.Length));
            }
        }

        /// <summary>Says that some humans made a noise, which can be heard for up to a second.</summary>
        public void MakeNoise(ReadOnlySpan<ulong> humans)
        {
            fixed (ulong* first = humans)
            {
                world.Check(presence_senses_make_noise(world.Handle, first, (uint)humans.Length));
            }
        }

        /// <summary>Gives you a veto from the next tick on. Set it again after loading a saved game.</summary>
        /// <param name="callback">With null you poll: read the candidates after each tick, and resolve them.</param>
        /// <param name="npcKinds">Unless it is 0, only the NPCs with the bit of their kind in it.</param>
        /// <param name="targetKinds">Likewise for the targets.</param>
        public void SetVeto(Veto? callback, ulong npcKinds = 0, ulong targetKinds = 0)
        {
            var raw = new PresenceVeto
            {
                struct_size = (uint)sizeof(PresenceVeto),
                npc_kinds = npcKinds,
                target_kinds = targetKinds,
                callback = callback == null ? null : (void*)Marshal.GetFunctionPointerForDelegate(Callback),
                context = world.Handle.Context,
            };
            world.Check(presence_senses_set_veto(world.Handle, &raw));
            veto = callback;
        }

        /// <summary>Takes the veto away.</summary>
        public void ClearVeto()
        {
            world.Check(presence_senses_set_veto(world.Handle, null));
            veto = null;
        }

        /// <summary>
        /// Answers all of the last tick's candidates: false lets one be recorded. That completes the tick, so call
        /// <see cref="GetLastTick"/> again. While any candidate waits, ticks are refused.
        /// </summary>
        public void Resolve(ReadOnlySpan<bool> vetoes)
        {
            using (world.SensesResults.Change())
            {
                fixed (bool* first = vetoes)
                {
                    int status = presence_senses_resolve(world.Handle, (byte*)first, (ulong)vetoes.Length);
                    world.SensesResults.EndAfter(status);
                    world.Check(status);
                }
            }
        }

        /// <summary>Gives what the last successful tick found.</summary>
        public SensesTick GetLastTick()
        {
            Lease lease = world.SensesResults.Current;
            var raw = new PresenceSensesTick { struct_size = (uint)sizeof(PresenceSensesTick) };
            world.Check(presence_senses_get_last_tick(world.Handle, &raw));
            return new SensesTick(lists, lease, raw);
        }

        /// <summary>
        /// Lists what an NPC knew at the last tick, ascending by target, in the manner of
        /// <see cref="World.CopyMembers"/>.
        /// </summary>
        public int CopyMemories(ulong npc, Span<NpcMemory> memories)
        {
            uint count;
            fixed (NpcMemory* first = memories)
            {
                world.Check(presence_senses_copy_memories(
                    world.Handle, npc, (PresenceMemory*)first, (uint)memories.Length, &count));
            }
            return (int)count;
        }

        /// <summary>
        /// Adds the safe zones that are new and updates the others, by the rules of <see cref="World.SetHumans"/>.
        /// </summary>
        public void SetZones(in SafeZoneRows rows) => world.Check(rows.Send(new SetZonesCall { World = world.Handle }));

        /// <summary>Removes safe zones. Unknown ids are ignored.</summary>
        public void RemoveZones(ReadOnlySpan<ulong> ids)
        {
            fixed (ulong* first = ids)
            {
                world.Check(presence_senses_remove_zones(world.Handle, first, (uint)ids.Length));
            }
        }

        /// <summary>
        /// Lists the safe zones that exist now, ascending by id, in the manner of <see cref="World.CopyMembers"/>.
        /// </summary>
        public int CopyZones(Span<SafeZone> zones)
        {
            uint count;
            fixed (SafeZone* first = zones)
            {
                world.Check(presence_senses_copy_zones(
                    world.Handle, (PresenceSafeZone*)first, (uint)zones.Length, &count));
            }
            return (int)count;
        }

        [MonoPInvokeCallback(typeof(Signature))]
        private static void OnVeto(void* context, void* candidates, void* vetoes, ulong count)
        {
            World world = OwnerHandle.OwnerOf<World>(context);
            try
            {
                int length = checked((int)count);
                var answers = new Span<bool>(vetoes, length);
                world.Senses.veto?.Invoke(new ReadOnlySpan<Candidate>(candidates, length), answers);
            }
            catch (Exception exception)
            {
                world.Faults.Add(exception);
            }
        }

        private struct SetCall : IRowsCall<PresenceNpcs>
        {
            internal WorldHandle World;

            public int Invoke(PresenceNpcs* rows) => presence_senses_set(World, rows);
        }

        private struct SetZonesCall : IRowsCall<PresenceSafeZones>
        {
            internal WorldHandle World;

            public int Invoke(PresenceSafeZones* rows) => presence_senses_set_zones(World, rows);
        }
    }
}
