// Interest management: its settings, its lists and its regions.

#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;
using static Presence.Tests.Check;

namespace Presence.Tests
{
    internal static class InterestTests
    {
        public static void Settings_start_as_the_librarys_defaults()
        {
            var it = new InterestSettings();
            Same("120 16 1 1024 4 64 32 3 10 30 60 5 12 4 0.5 30 80 2 8 16 64 4 12 1 2000", new[]
            {
                it.Radius, it.ExitMargin, it.LingerSeconds, it.MaxRadius, it.EvalHz, it.CellSize, it.SubscribeMargin,
                it.RegionLingerSeconds, it.LinkLingerSeconds, it.ResyncSeconds, it.HintMaxDistance, it.HintMaxHz,
                it.MaxFocusSpeed, it.MaxTravelPerUpdate, it.FocusLeadSeconds, it.NearRadius, it.FarRadius,
                it.PartitionWarnFilterMs, it.MaxFoci, it.MaxExplicitPerClient, it.FarMaxEntities, it.MidDivisor,
                it.FarDivisor, it.ClientLoadRadiusCells, it.PartitionWarnEntities,
            });
            True(it.High == null && it.Low == null && it.Background == null && !it.NotPlanar);
        }

        public static void Settings_come_back_as_they_were_configured()
        {
            using var world = new World();
            var tiers = new Tiers { NearRadius = 5, FarRadius = 6, NearDivisor = 7, MidDivisor = 8, FarDivisor = 9 };
            world.Interest.Configure(new() { LingerSeconds = 0, UpAxis = UpAxis.Z, NotPlanar = true, Low = tiers });
            InterestSettings used = world.Interest.GetSettings();
            Equal((0.0, UpAxis.Z, true, false), (used.LingerSeconds, used.UpAxis, used.NotPlanar, used.High.HasValue));
            tiers = used.TiersFor(Priority.Low);
            Equal((5.0, 6.0), (tiers.NearRadius, tiers.FarRadius));
            Equal((7, 8, 9), (tiers.NearDivisor, tiers.MidDivisor, tiers.FarDivisor));
            Equal(9, used.Low!.Value.FarDivisor);
            Refused(Status.InvalidArgument, "radius", () => world.Interest.Configure(new() { Radius = 0 }));
        }

        public static void Settings_are_validated_and_give_what_follows_from_them()
        {
            var bad = new InterestSettings { Radius = -1, MaxFoci = 0 };
            SettingsIssue[] issues = bad.Validate(out InterestSettings used);
            Same("(Error, radius) (Warning, max_foci)", issues.Select(issue => (issue.Severity, issue.Field)));
            True(issues[0].Message.Contains("120", StringComparison.Ordinal));
            Equal((120.0, 1), (used.Radius, used.MaxFoci));

            var settings = new InterestSettings();
            Same("", settings.Validate(out _));
            Same("cell_size", settings.Validate(out _, ghostBand: 100).Select(issue => issue.Field));
            InterestDerived it = settings.Derive(64, margin: 1);
            Equal((136.0, 168.0, 0.25, false), (it.ExitRadius, it.SubscribeRadius, it.EvalInterval, it.IsLeadShort));
            Equal((3, 4, 392, 8.75), (it.NearCells, it.ChunkRing, it.MaxContainerRows, it.ChunkLoadLeadSeconds));
            Equal(new Double3(50, 0, 10), settings.LeadOffset(new Double3(100, 7, 20)));
            Equal(4, settings.CapForSpeed(12, 10, 0.1));
        }

        public static void Each_client_gets_its_own_lists()
        {
            using World world = WithClients(0, 1000, 10, 500);
            Interest interest = world.Interest;
            interest.SetEntities(new EntityRows { FirstId = 3, FarTierRadius = 600 });
            InterestTick tick = Step(world);
            Same("20 21", tick.Clients);
            Same("0 2", tick.Spawns[0]);
            Same("1", tick.Spawns[1]);
            Same("0 2 1", tick.Updates.All);
            Same("3", tick.FarEnters[1]);
            Same("0 2", Scenes.All<ulong>(entities => interest.CopyMembers(20, entities)));
            Same("3", Scenes.All<ulong>(entities => interest.CopyFar(20, entities)));
            Equal((2L, 5L), (interest.GetStats().Evaluations, interest.GetStats().Members));
            Throws<IndexOutOfRangeException>(() => _ = tick.Spawns[2]);

            world.RemoveHuman(2);
            interest.RemoveClients(new ulong[] { 21 });
            tick = Step(world);
            Same("2 1", tick.Despawns.All);
            Same("HumanRemoved", tick.DespawnReasons[0]);
            Same("SensorRemoved", tick.DespawnReasons[1]);
            Same("3", tick.FarUpdates[0]);
            Same("3", tick.FarLeaves[1]);
        }

        public static void Foci_explicit_ids_and_hints_widen_a_set()
        {
            using World world = WithClients(0, 9000, 2000, 3000, 4000);
            Interest interest = world.Interest;
            interest.Configure(new() { LingerSeconds = 0 });
            interest.SetClients(new ClientRows { FirstId = 20, HintMode = HintMode.Free });
            Equal(1, interest.SetFoci(20, new[] { new Focus(new(1500, 0, 0), halfSize: new(450, 0, 0)) }));
            Equal(2, interest.SetExplicit(20, new ulong[] { 3, 3, 77 }));
            True(interest.Hint(20, new Double3(4000, 0, 0)) && !interest.Hint(20, default));
            Same("0 2 3 4", Step(world).Spawns[0]);
            interest.ClearHint(20);
            Same("4", Step(world).Despawns[0]);
        }

        public static void Regions_are_subscribed_at_their_owners()
        {
            using World world = WithClients(500, 501);
            Interest interest = world.Interest;
            interest.Configure(
                new() { CellSize = 1000, PartitionWarnEntities = 1, LinkLingerSeconds = 0, ResyncSeconds = 2 });
            world.SetHumans(new HumanRows { Count = 2, Z = -500, Realm = 3 });
            static IEnumerable<object> Shown(ReadOnlySpan<Region> regions) =>
                regions.ToArray().Select(it => (object)(it.Realm, it.Cell, it.Worker, it.Entities));

            interest.SetRegionWorkers(new[] { new Region(new Int3(0, 0, -1), worker: 8, realm: 3) });
            Step(world);
            RegionsTick tick = interest.GetLastRegionsTick();
            Same("8", tick.Opened);
            Same("(3, (0, 0, -1), 8, 0)", Shown(tick.Subscribes));
            Same("(3, (0, 0, -1), 8, 2)", Shown(tick.Crowded));
            Same("(3, (0, 0, -1), 8, 0)", Shown(Scenes.All<Region>(interest.CopyRegions)));
            Same("8", Scenes.All<ulong>(interest.CopyLinks));

            interest.SetRegionWorkers(new[] { new Region(new Int3(0, 0, -1), worker: 9, realm: 3) });
            Step(world);
            tick = interest.GetLastRegionsTick();
            Same("(3, (0, 0, -1), 8, 0)", Shown(tick.Unsubscribes));
            Same("8", tick.Closed);
            True(tick.IsResync);
            Same("(3, (0, 0, -1), 9, 0)", Shown(tick.Resync));
        }

        /// <summary>Clients 20 and 21 play the first two humans.</summary>
        private static World WithClients(params float[] humans)
        {
            World world = Scenes.Door(humans);
            world.Interest.SetClients(new ClientRows { FirstId = 20, Pawn = new ulong[] { 0, 1 } });
            return world;
        }

        private static InterestTick Step(World world)
        {
            world.Tick(1);
            return world.Interest.GetLastTick();
        }
    }
}
