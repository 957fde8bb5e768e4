// NPC senses, both kinds of veto, and safe zones.

#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;
using static Presence.Tests.Check;

namespace Presence.Tests
{
    internal static class SensesTests
    {
        public static void An_NPC_senses_remembers_loses_and_forgets()
        {
            using World world = WithGuard();
            world.Senses.Set(new NpcRows { ForwardX = 1, Cone = 0 });
            world.Move(2, -3);
            Same("0:1", Look(world).Sensed);
            world.Senses.MakeNoise(new ulong[] { 2 });
            Same("0:2", Look(world).Sensed);
            world.Move(1, 99);
            Same("0:1", Look(world).Lost);
            NpcMemory[] known = Scenes.All<NpcMemory>(memories => world.Senses.CopyMemories(0, memories));
            Same("(1, (2, 0, 0), 0.25, Seen, Lost) (2, (-3, 0, 0), 0, Heard)",
                known.Select(memory => (memory.Target, memory.Position, memory.Age, memory.Flags)));
            world.Senses.Remove(new ulong[] { 0 });
            Same("0:1 0:2", Look(world).Forgotten);
        }

        public static void A_veto_gets_the_candidates_of_its_kinds_until_it_is_cleared()
        {
            using World world = WithGuard();
            Candidate[] asked = Array.Empty<Candidate>();
            world.Senses.SetVeto(
                (candidates, vetoes) =>
                {
                    asked = candidates.ToArray();
                    vetoes[0] = true;
                    Refused(Status.Busy, "in use", () => world.GetCount(7));
                },
                npcKinds: 1 << 1,
                targetKinds: 1 << 3);
            GC.Collect();
            Same("0:1", Look(world).Sensed);
            Same("(0, 2, (1, 0, 0), (3, 0, 0), Seen, 1, 3)",
                asked.Select(it => (it.Npc, it.Target, it.From, it.To, it.Flags, it.NpcKind, it.TargetKind)));
            world.Senses.ClearVeto();
            Same("0:2", Look(world).Sensed);
        }

        public static void A_veto_that_throws_keeps_what_it_had_set_and_loses_no_event()
        {
            using World world = WithGuard();
            List<string> log = world.Record();
            world.Senses.SetVeto((_, vetoes) => vetoes[0] = vetoes[1] = vetoes[2] = true);
            True(Throws<AggregateException>(() => world.Tick(0)).InnerException is IndexOutOfRangeException);
            Same("+7:0 +7:1 +7:2", log);
            Same("0:1 0:2", world.Senses.GetLastTick().Sensed);

            world.Move(3, 2);
            world.Move(4, 2);
            world.Senses.SetVeto((_, vetoes) => True(!(vetoes[2] = true)));
            Throws<AggregateException>(() => world.Tick(0));
            Same("0:4", world.Senses.GetLastTick().Sensed);
        }

        public static void A_veto_that_disposes_of_the_world_lets_the_tick_finish()
        {
            using World world = WithGuard();
            List<string> log = world.Record();
            world.Senses.SetVeto((_, _) => world.Dispose());
            world.Tick(0);
            Same("+7:0 +7:1 +7:2", log);
            Throws<ObjectDisposedException>(() => world.GetCount(7));
        }

        public static void Polled_candidates_wait_until_they_are_resolved()
        {
            using World world = WithGuard();
            world.Senses.SetVeto(null);
            TickResult tick = world.Tick(0);
            SensesTick waiting = world.Senses.GetLastTick();
            Throws<PresenceException>(() => world.Tick(0));
            Throws<PresenceException>(() => world.Senses.Resolve(new bool[1]));
            Same("1 2", waiting.Candidates.ToArray().Select(candidate => candidate.Target));
            world.Senses.Resolve(new[] { true, false });
            Throws<InvalidOperationException>(() => _ = waiting.Candidates, "out of date");
            Same("0:2", world.Senses.GetLastTick().Sensed);
            Same("3", tick.Counts);
        }

        public static void A_safe_zone_hides_those_within_it()
        {
            using World world = WithGuard();
            world.Senses.SetZones(new SafeZoneRows { FirstId = 6, X = 4, Radius = 1.5, Kinds = 8 });
            Same("0:1", Look(world).Sensed);
            Same("(6, (4, 0, 0), 1.5, 0, 8)", Scenes.All<SafeZone>(world.Senses.CopyZones)
                .Select(zone => (zone.Id, zone.Position, zone.Radius, zone.Realm, zone.Kinds)));
            world.Senses.RemoveZones(new ulong[] { 6 });
            Same("0:2", Look(world).Sensed);
        }

        private static World WithGuard()
        {
            World world = Scenes.Door(1, 2, 3);
            world.SetHumans(new HumanRows { Kind = new ulong[] { 1, 2, 3 } });
            world.Senses.Set(new NpcRows { Interval = 0 });
            return world;
        }

        private static SensesTick Look(World world)
        {
            world.Tick(0.25);
            return world.Senses.GetLastTick();
        }
    }
}
