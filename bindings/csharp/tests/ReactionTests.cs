// Reactions, their volumes and states, and the text that they take and give.

#nullable enable

using System.Collections.Generic;
using System.Linq;
using static Presence.Tests.Check;

namespace Presence.Tests
{
    internal static class ReactionTests
    {
        public static void A_reaction_fires_its_tags_with_the_names_that_were_typed()
        {
            using World world = WithInteractor();
            world.Reactions.Set(new ReactionRows
            {
                FirstId = 3,
                Owner = 8,
                X = 0,
                Radius = 2,
                EnterTags = "!Öffne @門𠮷^, !Ring %Bell",
                LeaveTags = "!Shut #Gate",
            });
            Same("Öffne@門𠮷 Ring%Bell", Fire(world));
            ReactionAction action = world.Reactions.GetLastTick().Actions[0];
            Equal((3ul, 0ul, 8ul, ActionFlags.Caret), (action.Reaction, action.Human, action.Owner, action.Flags));
            Equal((Reactions.GetKey("öFFNE"), Reactions.GetKey("門𠮷")), (action.VerbKey, action.TargetKey));

            // Without texts, the row keeps those that it has.
            world.Reactions.Set(new ReactionRows { FirstId = 3, Radius = 3 });
            world.Reactions.Remove(new ulong[] { 3 });
            Same("Shut#Gate", Fire(world));
        }

        public static void Level_volumes_and_reports_put_humans_inside()
        {
            using World world = WithInteractor();
            Reactions reactions = world.Reactions;
            reactions.Set(new ReactionRows
            {
                Shape = ReactionShape.Volume,
                VolumeTag = "Pool",
                EnterTags = "!Wet @A",
                LeaveTags = "!Dry @A",
            });
            reactions.SetVolumes(new SensorRows { FirstId = 5, X = 50, Radius = 1 }, "Pool, Water");
            Same("", Fire(world));
            reactions.SetVolumeParts(5, new Shape[] { new() { Position = new(-49, 0, 0), Radius = 1 } });
            Same("Wet@A", Fire(world));
            reactions.RemoveVolumes(new ulong[] { 5 });
            Same("Dry@A", Fire(world));

            reactions.Set(new ReactionRows { Shape = ReactionShape.None });
            reactions.Report(new[] { new Pair(0, 0) }, isInside: true);
            Same("Wet@A", Fire(world));
            reactions.Report(new[] { new Pair(0, 0) }, isInside: false);
            Same("Dry@A", Fire(world));
        }

        public static void States_are_set_read_and_cleared()
        {
            using var world = new World();
            world.Reactions.SetState(8, "@Generator", "Running");
            Equal(Reactions.GetKey("running"), world.Reactions.GetState(8, "@generator"));
            world.Reactions.ClearStates(new ulong[] { 8 });
            Equal(0ul, world.Reactions.GetState(8, "@Generator"));
        }

        public static void Text_that_UTF8_or_C_cannot_carry_is_refused_and_not_cut_or_mended()
        {
            using var world = new World();
            void Set(string tags) => world.Reactions.Set(new ReactionRows { EnterTags = tags });
            Refused(Status.InvalidArgument, "EnterTags has a NUL at index 5", () => Set("!A @B\0 !C @D"));
            Refused(Status.InvalidArgument, "half of a surrogate pair at index 5", () => Set("!A @B\ud83d"));
            Refused(Status.InvalidArgument, "half of a surrogate pair at index 1", () => Set("!\ude00\ud83d @B"));
            Refused(Status.InvalidArgument, "line 1, column 4: expected a target", () => Set("!Ä ö"));
            Refused(Status.InvalidArgument, "'ö'", () => Set("!Ä ö"));
            Refused(Status.InvalidArgument, "name is NULL", () => Reactions.GetKey(null!));
            Throws<PresenceException>(() => Set(new string(' ', Limits.MaxText + 1)), "65536");
            Set(new string(' ', Limits.MaxText));
        }

        private static World WithInteractor()
        {
            World world = Scenes.Door(1);
            world.SetHumans(new HumanRows { Access = Reactions.Interactor });
            return world;
        }

        private static IEnumerable<string> Fire(World world)
        {
            world.Tick(0.1);
            ReactionTick tick = world.Reactions.GetLastTick();
            return tick.Actions.ToArray().Select(it => tick.GetVerb(it) + it.Scope + tick.GetTarget(it));
        }
    }
}
