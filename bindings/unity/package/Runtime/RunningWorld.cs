// The scene's world from its start to its end: the library's world, the rosters, and the steps of a tick.

using System;
using System.Collections.Generic;
using UnityEngine;

namespace Presence.Unity
{
    internal sealed class RunningWorld
    {
        private readonly Roster[] _rosters;
        private readonly Deliveries _deliveries;
        private readonly Buffer<(Pair Pair, bool IsInside)> _reports = new Buffer<(Pair, bool)>();
        private ulong[] _members = Array.Empty<ulong>();
        private bool _isTicking;
        private bool _isFailing;

        public RunningWorld(WorldOptions options)
        {
            // First, since it throws where the native library is missing.
            World = new World(options);

            var ids = new IdSource(SceneWorld.FirstComponentId - 1);
            var reactionSender = new ReactionSender();
            Owners = reactionSender.Owners;
            Humans = new Roster(new HumanSender(), ids);
            Sensors = new Roster(new SensorSender(), ids);
            Volumes = new Roster(new VolumeSender(), ids);
            Reactions = new Roster(reactionSender, ids);
            _rosters = new[] { Humans, Sensors, Volumes, Reactions };
            _deliveries = new Deliveries(this);
        }

        public World World { get; }

        public Roster Humans { get; }

        public Roster Sensors { get; }

        public Roster Volumes { get; }

        public Roster Reactions { get; }

        public Owners Owners { get; }

        /// <summary>Once it is, no component may join.</summary>
        public bool IsClosing { get; private set; }

        public bool Tick(double seconds)
        {
            if (_isTicking) throw new InvalidOperationException("The scene's world cannot be ticked during its tick.");
            _isTicking = true;
            try
            {
                if (!TryAdvance(seconds, out TickResult tick)) return false;
                _deliveries.Deliver();
                SceneWorld.RaiseTicked(tick);
                return true;
            }
            finally
            {
                _isTicking = false;
            }
        }

        /// <summary>Gives every enter its leave, and frees everything. Unity never ends play during a tick.</summary>
        public void Close()
        {
            IsClosing = true;
            foreach (Roster roster in _rosters) roster.RemoveAll();
            try
            {
                Tick(0);
            }
            finally
            {
                foreach (Roster roster in _rosters) roster.Dispose();
                World.Dispose();
            }
        }

        /// <summary>It waits for the tick, since the library may not have heard of the reaction yet.</summary>
        public void Report(Pair pair, bool isInside) => _reports.Add((pair, isInside));

        public void AddMembers(ulong sensor, List<PresenceHuman> members)
        {
            int count = World.CopyMembers(sensor, _members);
            if (count > _members.Length)
            {
                _members = new ulong[2 * count];
                World.CopyMembers(sensor, _members);
            }
            foreach (ulong id in _members.AsSpan(0, count))
            {
                if (Humans.Find(id) is PresenceHuman human && human.Id == id) members.Add(human);
            }
        }

        private bool TryAdvance(double seconds, out TickResult tick)
        {
            try
            {
                Owners.NoteDestroyed();
                foreach (Roster roster in _rosters) roster.Send(World);
                SendReports();

                // The last leaves must not be refused.
                if (IsClosing) World.SetMaxPairs(0);
                else SceneWorld.RaiseTicking(World);
                tick = TickLibrary(seconds);

                _deliveries.CollectCounts(tick);
                _deliveries.CollectActions(World.Reactions.GetLastTick());
                foreach (Roster roster in _rosters) roster.EndTick();
                Owners.ForgetDestroyed(World);
                _isFailing = false;
                return true;
            }
            catch (Exception refusal) when (refusal is PresenceException or ObjectDisposedException)
            {
                if (!_isFailing) Debug.LogError($"Presence is on hold until a tick succeeds: {refusal.Message}");
                _isFailing = true;
                tick = default;
                return false;
            }
        }

        private TickResult TickLibrary(double seconds)
        {
            try
            {
                return World.Tick(seconds);
            }
            catch (AggregateException thrown)
            {
                // The tick happened, but the user's own handlers or callbacks on the library's world threw.
                Debug.LogException(thrown, null);
                return World.GetLastTick();
            }
        }

        private void SendReports()
        {
            Span<Pair> one = stackalloc Pair[1];
            foreach ((Pair pair, bool isInside) in _reports.Span)
            {
                if (Reactions.Find(pair.Sensor) is not { Enrolment: { IsRefused: false } } reaction) continue;
                if (reaction.Id != pair.Sensor) continue;
                try
                {
                    one[0] = pair;
                    World.Reactions.Report(one, isInside);
                }
                catch (PresenceException refusal)
                {
                    Debug.LogError($"Presence ignores a report to \"{reaction.name}\": {refusal.Message}.", reaction);
                }
            }
            _reports.Clear();
        }
    }
}
