// Results that are kept too long, worlds that are disposed of or dropped, and threads that overlap.

#nullable enable

using System;
using System.Threading;
using System.Threading.Tasks;
using static Presence.Tests.Check;

namespace Presence.Tests
{
    internal static class LifetimeTests
    {
        public static void Results_are_refused_after_a_tick_a_restore_or_a_copy()
        {
            using World world = Scenes.Door(1), other = new World();
            byte[] snapshot = world.Save();
            foreach (Action end in new Action[]
            {
                () => world.Tick(0), () => world.Restore(snapshot), () => world.CopyFrom(other),
            })
            {
                TickResult tick = world.Tick(0);
                SensesTick senses = world.Senses.GetLastTick();
                var (devices, fired) = (world.Devices.GetLastTick(), world.Reactions.GetLastTick());
                var (lists, regions) = (world.Interest.GetLastTick(), world.Interest.GetLastRegionsTick());
                Same("7", tick.SensorIds);
                end();
                foreach (Action read in new Action[]
                {
                    () => _ = tick.SensorIds, () => _ = tick.Counts, () => _ = devices.Changes, () => _ = fired.Actions,
                    () => _ = senses.Sensed, () => _ = lists.Spawns, () => _ = regions.Opened,
                })
                {
                    Throws<InvalidOperationException>(read, "out of date");
                }
            }
        }

        public static void A_span_outlives_its_world()
        {
            World world = Scenes.Door(1, 2);
            ReadOnlySpan<Pair> enters = world.Tick(0).Enters;
            world.Dispose();
            using World next = Scenes.Door(50, 3, 4);
            next.Tick(0);
            Same("7:0 7:1", enters);
        }

        public static void A_world_that_is_disposed_of_refuses_every_call()
        {
            using World world = Scenes.Door(1), other = new World();
            world.Dispose();
            Throws<ObjectDisposedException>(() => world.Tick(0));
            Throws<ObjectDisposedException>(() => world.Tick(0));
            Throws<ObjectDisposedException>(() => world.Move(0, 1));
            Throws<ObjectDisposedException>(() => world.Devices.GetLastTick());
            Throws<ObjectDisposedException>(() => other.CopyFrom(world));
            Same("", other.Tick(0).Enters);
        }

        public static void Results_keep_a_dropped_world_from_being_finalized()
        {
            Pair[] enters = Array.Empty<Pair>();
            OnAnotherThread(() =>
            {
                TickResult tick = default;
                OnAnotherThread(() => tick = Scenes.Door(1, 2).Tick(0));
                Collect();
                enters = tick.Enters.ToArray();
            });
            Same("7:0 7:1", enters);

            // This is refused while any world exists.
            Collect();
            Library.SetAllocator(null);
        }

        public static void A_dropped_world_and_probe_are_freed_although_their_callbacks_refer_to_them()
        {
            var allocator = new CountingAllocator();
            Library.SetAllocator(allocator);
            OnAnotherThread(() =>
            {
                World? world = null;
                Probe? probe = null;
                world = Scenes.Door(new WorldOptions { ParallelFor = _ => GC.KeepAlive(world) }, 1);
                world.Senses.SetVeto((_, _) => GC.KeepAlive(world));
                world.Entered += _ => GC.KeepAlive(world);
                world.Tick(0);
                probe = new Probe(new ProbeOptions { Log = _ => GC.KeepAlive(probe) });
            });
            True(allocator.Total > 0);
            Collect();
            Equal(0, allocator.Blocks);
            Library.SetAllocator(null);
        }

        public static void A_reader_beside_a_ticking_thread_gets_a_whole_list_or_an_exception()
        {
            using World world = Scenes.Door();
            int reads = 0;
            var ticker = Task.Run(() =>
            {
                // The lists grow, so that the library keeps freeing the old ones.
                for (int count = 1; count < 3000 || Volatile.Read(ref reads) < 10; count += count < 3000 ? 7 : 0)
                {
                    UnlessBusy(() => world.SetSensors(new SensorRows { Count = count, X = 0 }));
                    UnlessBusy(() => world.Tick(0));
                    Thread.Yield();
                }
            });
            while (!ticker.IsCompleted)
            {
                UnlessBusy(() =>
                {
                    ReadOnlySpan<ulong> ids = world.GetLastTick().SensorIds;
                    for (int i = 0; i < ids.Length - 1; i++)
                    {
                        True(ids[i] == (ulong)i);
                    }
                    Interlocked.Increment(ref reads);
                });
                Thread.Yield();
            }
            ticker.Wait();
        }

        public static void A_list_that_was_read_before_is_busy_too_while_the_library_replaces_it()
        {
            using var world = new World();
            world.SetHumans(new HumanRows { X = new float[] { 0, 1 } });
            world.SetSensors(new SensorRows { Count = 1, X = 0 });
            TickResult last = world.Tick(0);
            Equal(1, last.SensorIds.Length);
            Status? status = null;
            world.Senses.Set(new NpcRows { Count = 1, Interval = 0 });
            world.Senses.SetVeto((_, _) => status = Throws<PresenceException>(() => last.SensorIds.ToArray()).Status);
            world.Tick(1);
            True(status == Status.Busy);
        }

        private static void UnlessBusy(Action call)
        {
            try
            {
                call();
            }
            catch (PresenceException refused) when (refused.Status == Status.Busy)
            {
            }
            catch (InvalidOperationException stale) when (stale.Message.Contains("of date", StringComparison.Ordinal))
            {
            }
        }

        // Mono scans stacks conservatively, so only a thread that has ended is sure to hold no reference.
        private static void OnAnotherThread(ThreadStart body)
        {
            var thread = new Thread(body);
            thread.Start();
            thread.Join();
        }

        private static void Collect()
        {
            for (int round = 0; round < 5; round++)
            {
                GC.Collect();
                GC.WaitForPendingFinalizers();
                Thread.Sleep(5);
            }
        }
    }
}
