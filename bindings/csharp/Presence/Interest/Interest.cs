// Interest management: which entities each client hears about. docs/interest.md has its rules.

#nullable enable

using System;
using Presence.Interop;
using static Presence.Interop.Native;

namespace Presence
{
    /// <summary>A world's clients, what each of them holds, and the regions that they need.</summary>
    public sealed unsafe class Interest
    {
        private readonly World world;
        private readonly InterestTick.Mirrors lists = new();
        private readonly RegionsTick.Mirrors regionLists = new();

        internal Interest(World world) => this.world = world;

        /// <summary>Uses some settings, as corrected, from now on. Those with an error are refused.</summary>
        public void Configure(InterestSettings settings)
        {
            PresenceInterestSettings raw = (settings ?? throw new ArgumentNullException(nameof(settings))).Raw;
            world.Check(presence_interest_configure(world.Handle, &raw));
        }

        /// <summary>Gives a copy of the settings in use.</summary>
        public InterestSettings GetSettings()
        {
            PresenceInterestSettings raw = InterestSettings.Blank;
            world.Check(presence_interest_get_settings(world.Handle, &raw));
            return new InterestSettings(raw);
        }

        /// <summary>Gives humans their values for interest management. Removing a human ends them.</summary>
        public void SetEntities(in EntityRows rows) =>
            world.Check(rows.Send(new SetEntitiesCall { World = world.Handle }));

        /// <summary>
        /// Adds the clients that are new and updates the others, by the rules of <see cref="World.SetHumans"/>.
        /// </summary>
        public void SetClients(in ClientRows rows) =>
            world.Check(rows.Send(new SetClientsCall { World = world.Handle }));

        /// <summary>Removes clients. The next tick despawns all that they held.</summary>
        public void RemoveClients(ReadOnlySpan<ulong> ids)
        {
            fixed (ulong* first = ids)
            {
                world.Check(presence_interest_remove_clients(world.Handle, first, (uint)ids.Length));
            }
        }

        /// <summary>
        /// Replaces the foci that you have given a client, which must exist, by the first
        /// <see cref="InterestSettings.MaxFoci"/> of these, and gives how many that is.
        /// </summary>
        public int SetFoci(ulong client, ReadOnlySpan<Focus> foci)
        {
            uint taken;
            fixed (Focus* first = foci)
            {
                var raw = (PresenceFocus*)first;
                world.Check(presence_interest_set_foci(world.Handle, client, raw, (uint)foci.Length, &taken));
            }
            return (int)taken;
        }

        /// <summary>
        /// Replaces the entities that a client, which must exist, has wherever they are, by the first
        /// <see cref="InterestSettings.MaxExplicitPerClient"/> different ids of these, and gives how many that is.
        /// </summary>
        public int SetExplicit(ulong client, ReadOnlySpan<ulong> ids)
        {
            uint taken;
            fixed (ulong* first = ids)
            {
                world.Check(presence_interest_set_explicit(world.Handle, client, first, (uint)ids.Length, &taken));
            }
            return (int)taken;
        }

        /// <summary>
        /// Passes on a point that a client, which must exist, wants to see, and says whether it was taken. Any values
        /// are safe: a hint that is bad or comes too soon is dropped.
        /// </summary>
        public bool Hint(ulong client, Double3 point)
        {
            uint taken;
            world.Check(presence_interest_hint(world.Handle, client, (double*)&point, &taken));
            return taken != 0;
        }

        /// <summary>Takes away a client's hint.</summary>
        public void ClearHint(ulong client) => world.Check(presence_interest_hint(world.Handle, client, null, null));

        /// <summary>Gives what the last successful tick found for the clients.</summary>
        public InterestTick GetLastTick()
        {
            Lease lease = world.Results.Current;
            var raw = new PresenceInterestTick { struct_size = (uint)sizeof(PresenceInterestTick) };
            world.Check(presence_interest_get_last_tick(world.Handle, &raw));
            return new InterestTick(lists, lease, raw);
        }

        /// <summary>
        /// Lists a client's set at the last tick, ascending, in the manner of <see cref="World.CopyMembers"/>.
        /// </summary>
        public int CopyMembers(ulong client, Span<ulong> entities)
        {
            uint count;
            fixed (ulong* first = entities)
            {
                world.Check(presence_interest_copy_members(world.Handle, client, first, (uint)entities.Length, &count));
            }
            return (int)count;
        }

        /// <summary>
        /// Lists a client's far tier at the last tick, ascending, in the manner of <see cref="World.CopyMembers"/>.
        /// </summary>
        public int CopyFar(ulong client, Span<ulong> entities)
        {
            uint count;
            fixed (ulong* first = entities)
            {
                world.Check(presence_interest_copy_far(world.Handle, client, first, (uint)entities.Length, &count));
            }
            return (int)count;
        }

        /// <summary>Gives what the last tick's interest management cost.</summary>
        public InterestStats GetStats()
        {
            var raw = new PresenceInterestStats { struct_size = (uint)sizeof(PresenceInterestStats) };
            world.Check(presence_interest_get_stats(world.Handle, &raw));
            return new InterestStats(raw);
        }

        /// <summary>Says which worker owns each of some regions. The last write to a region wins.</summary>
        public void SetRegionWorkers(ReadOnlySpan<Region> regions)
        {
            fixed (Region* first = regions)
            {
                var raw = (PresenceRegion*)first;
                world.Check(presence_interest_set_region_workers(world.Handle, raw, (uint)regions.Length));
            }
        }

        /// <summary>Gives what the last successful tick found for the regions.</summary>
        public RegionsTick GetLastRegionsTick()
        {
            Lease lease = world.Results.Current;
            var raw = new PresenceRegionsTick { struct_size = (uint)sizeof(PresenceRegionsTick) };
            world.Check(presence_interest_get_last_regions_tick(world.Handle, &raw));
            return new RegionsTick(regionLists, lease, raw);
        }

        /// <summary>
        /// Lists the regions that were subscribed at the last tick, in the manner of <see cref="World.CopyMembers"/>.
        /// </summary>
        public int CopyRegions(Span<Region> regions)
        {
            uint count;
            fixed (Region* first = regions)
            {
                world.Check(presence_interest_copy_regions(
                    world.Handle, (PresenceRegion*)first, (uint)regions.Length, &count));
            }
            return (int)count;
        }

        /// <summary>
        /// Lists the workers that had a link at the last tick, in the manner of <see cref="World.CopyMembers"/>.
        /// </summary>
        public int CopyLinks(Span<ulong> workers)
        {
            uint count;
            fixed (ulong* first = workers)
            {
                world.Check(presence_interest_copy_links(world.Handle, first, (uint)workers.Length, &count));
            }
            return (int)count;
        }

        private struct SetEntitiesCall : IRowsCall<PresenceEntities>
        {
            internal WorldHandle World;

            public int Invoke(PresenceEntities* rows) => presence_interest_set_entities(World, rows);
        }

        private struct SetClientsCall : IRowsCall<PresenceClients>
        {
            internal WorldHandle World;

            public int Invoke(PresenceClients* rows) => presence_interest_set_clients(World, rows);
        }
    }
}
