// A warm frame that uses every system and callback allocates nothing on the managed heap.

#nullable enable

using System;
using static Presence.Tests.Check;

namespace Presence.Tests
{
    internal static class GarbageTests
    {
        public static void The_counter_sees_a_single_small_object()
        {
            long before = GC.GetAllocatedBytesForCurrentThread();
            GC.KeepAlive(new Random(0).ToString());
            True(GC.GetAllocatedBytesForCurrentThread() > before);
        }

        public static void A_warm_frame_makes_no_garbage()
        {
            using var game = new Game();
            for (int frame = 0; frame < 20; frame++)
            {
                game.Frame(frame);
            }
            Array.Clear(game.Seen, 0, game.Seen.Length);
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int frame = 0; frame < 40; frame++)
            {
                game.Frame(frame);
            }
            long garbage = GC.GetAllocatedBytesForCurrentThread() - before;
            Equal(0, garbage);
            Equal(-1, Array.IndexOf(game.Seen, 0));
        }

        private sealed class Game : IDisposable
        {
            /// <summary>What each source gave, so that none is measured while it is idle.</summary>
            internal readonly long[] Seen = new long[22];

            private readonly World world, backup = new World();
            private readonly Probe probe;
            private readonly Double3[] places = new Double3[5000];
            private readonly Shape[] area = { new() { Radius = 50, Rotation = new Double4(0, 0, 0, 1) } };
            private readonly Hit[] hits = new Hit[8];
            private readonly Segment[] segments = new Segment[8];
            private readonly byte[] snapshot = new byte[8 << 20];

            internal Game()
            {
                world = Scenes.Crowd(jobs =>
                {
                    for (int index = 0; index < jobs.Count; index++, Seen[0]++)
                    {
                        jobs.Run(index);
                    }
                });
                probe = new Probe(new ProbeOptions { Log = line => Seen[1] += line.Length });
                world.Left += (_, _) => Seen[2]++;
                world.Entered += _ => Seen[3]++;
                world.Passed += _ => Seen[4]++;
                world.Senses.SetVeto((candidates, _) => Seen[5] += candidates.Length);
            }

            public void Dispose()
            {
                world.Dispose();
                backup.Dispose();
                probe.Dispose();
            }

            internal void Frame(int frame)
            {
                for (int i = 0; i < places.Length; i++)
                {
                    places[i] = new Double3(i % 100 * 10 + frame % 2 * 300, 0, i / 100 * 10);
                }
                Send();
                TickResult tick = world.Tick(1);
                Seen[6] += tick.Counts.Length * tick.SensorIds.Length * tick.Changed.Length * (long)tick.Enters.Length;
                ReadSystems();
                Ask();
                probe.Spawn(new ReplicaRows { X = 1 });
                probe.Tick(1);
                Seen[7] += probe.GetReport().ReplicaCount;
            }

            private void Send()
            {
                world.RemoveHuman(9);
                world.SetHumans(new HumanRows
                {
                    X = Column.Field(places, (ref Double3 place) => ref place.X),
                    Z = Column.Field(places, (ref Double3 place) => ref place.Z),
                    Access = Reactions.Interactor,
                });
                world.SetSensors(new SensorRows { X = 150, Z = 0, Radius = 1, Flags = SensorFlags.Swept });
                world.Devices.Set(new DeviceRows { X = 0, Setting = 20 });
                world.Reactions.Set(new ReactionRows
                {
                    X = 0,
                    Radius = 20,
                    Flags = ReactionFlags.EachHuman,
                    EnterTags = "!Open @Door",
                    LeaveTags = "!Shut @Door",
                });
                world.Reactions.SetState(0, "@Lift", "Up");
                world.Senses.Set(new NpcRows { Range = 30, Interval = 0, Memory = 0.5 });
                world.Interest.SetClients(new ClientRows { Pawn = 0 });
                world.Interest.SetFoci(0, stackalloc Focus[] { new Focus(default) });
            }

            private void ReadSystems()
            {
                Seen[8] += world.Devices.GetLastTick().Changes.Length;
                ReactionTick fired = world.Reactions.GetLastTick();
                foreach (ref readonly ReactionAction action in fired.Actions)
                {
                    Seen[9] += fired.GetVerbUtf8(action).Length;
                }
                Seen[10] += world.Reactions.GetState(0, "@Lift") == Reactions.GetKey("Up") ? 1 : 0;
                Seen[11] += world.Senses.GetLastTick().Sensed.Length;
                InterestTick lists = world.Interest.GetLastTick();
                Seen[12] += lists.Spawns[0].Length * lists.Updates[0].Length * lists.DespawnReasons[0].Length;
                Seen[13] += world.Interest.GetLastRegionsTick().Crowded.Length + world.Interest.CopyRegions(default);
            }

            private void Ask()
            {
                Span<ulong> ids = stackalloc ulong[8];
                Seen[14] += world.FindHumans(area, ids);
                Seen[15] += world.FindNearest(default, 50, hits);
                Seen[16] += world.FindHumansBatch(new QueryRows { X = 0, Radius = 50 }, stackalloc long[2], hits);
                Seen[17] += world.CopyMembers(0, ids) + world.GetCount(0);
                Seen[18] += world.DrawSensors(default, 100, segments);
                Seen[19] += world.GetStats().Members;
                Seen[20] += world.Save(snapshot);
                backup.CopyFrom(world);
                Seen[21] += backup.TryGetHuman(1, out _) ? 1 : 0;
            }
        }
    }
}
