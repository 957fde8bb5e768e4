// Devices, their boards, ports and knobs.

#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;
using static Presence.Tests.Check;

namespace Presence.Tests
{
    internal static class DeviceTests
    {
        private static readonly ulong[] Device = { 4 }, Board = { 9 };

        public static void A_device_signals_its_board_while_that_has_power()
        {
            using World world = Scenes.Door(1, 2.5f);
            world.Devices.Set(new DeviceRows { Ids = Device, X = 0, Setting = 3 });
            world.Devices.SetBoard(9, Device);
            world.Tick(0);
            DeviceTick tick = world.Devices.GetLastTick();
            Same("(4, 2, 0)", tick.Changes.ToArray().Select(change => (change.Device, change.Quantity, change.Before)));
            Same("(9, True)", Signals(world));

            world.Devices.SetPower(Board, false);
            world.Devices.Remove(Device);
            world.Tick(0);
            Same("", Signals(world));
            world.Devices.SetPower(Board, true);
            world.Tick(0);
            Same("(9, False)", Signals(world));
            world.Devices.RemoveBoards(Board);
            Refused(Status.InvalidArgument, "9", () => world.Devices.SetPower(Board, true));
        }

        public static void The_port_and_the_knob_change_the_setting()
        {
            using World world = Scenes.Door(1);
            Devices devices = world.Devices;
            devices.Set(new DeviceRows { Ids = Device, X = 0 });
            Equal(LogicPermissions.Read | LogicPermissions.Write, devices.GetPermissions(4, Logic.Setting));
            Equal(LogicPermissions.None, devices.GetPermissions(4, (Logic)1000));
            devices.Write(4, Logic.Setting, 20.9);
            Equal((-10, 20), devices.PreviewKnob(4, Knob.DownWithModifier));
            devices.TurnKnob(4, Knob.UpWithModifier);
            devices.TurnKnob(4, Knob.Down);
            world.Tick(0);
            Equal((29.0, 1.0), (devices.Read(4, Logic.Setting), devices.Read(4, Logic.Quantity)));
            DeviceUpdate update = devices.GetLastTick().Updates[0];
            Equal((4ul, DeviceUpdateFlags.Setting, (byte)29), (update.Device, update.Flags, update.Setting));

            var settings = new byte[2];
            devices.CopySettings(Device, settings);
            Same("29 0", settings);
            Throws<ArgumentException>(() => devices.CopySettings(Device, default), "needs 1");
        }

        private static IEnumerable<(ulong, bool)> Signals(World world) =>
            world.Devices.GetLastTick().BoardSignals.ToArray().Select(signal => (signal.Board, signal.IsOn));
    }
}
