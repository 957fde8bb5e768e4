// Devices: the sensors that players build and wire. docs/devices.md has their rules.

#nullable enable

using System;
using Presence.Interop;
using static Presence.Interop.Native;

namespace Presence
{
    /// <summary>A world's devices, and the boards that they are wired to. Each of the two has ids of its own.</summary>
    public sealed unsafe class Devices
    {
        private readonly World world;
        private readonly DeviceTick.Mirrors lists = new();

        internal Devices(World world) => this.world = world;

        /// <summary>
        /// Adds the ids that are new and updates the others, by the rules of <see cref="World.SetHumans"/>.
        /// </summary>
        public void Set(in DeviceRows rows) => world.Check(rows.Send(new SetCall { World = world.Handle }));

        /// <summary>Removes devices. Unknown ids are ignored.</summary>
        public void Remove(ReadOnlySpan<ulong> ids)
        {
            fixed (ulong* first = ids)
            {
                world.Check(presence_devices_remove(world.Handle, first, (uint)ids.Length));
            }
        }

        /// <summary>
        /// Writes the setting of each of some devices, which must exist. That is all that a saved game needs.
        /// </summary>
        public void CopySettings(ReadOnlySpan<ulong> ids, Span<byte> settings)
        {
            Arguments.RequireRoom(settings.Length, ids.Length, nameof(settings));
            fixed (ulong* first = ids)
            fixed (byte* written = settings)
            {
                world.Check(presence_devices_copy_settings(world.Handle, first, (uint)ids.Length, written));
            }
        }

        /// <summary>
        /// Links a board to these devices, in place of any earlier ones. A new board has power, and is off.
        /// </summary>
        public void SetBoard(ulong board, ReadOnlySpan<ulong> devices)
        {
            fixed (ulong* first = devices)
            {
                world.Check(presence_devices_set_board(world.Handle, board, first, (uint)devices.Length));
            }
        }

        /// <summary>
        /// Says whether some boards, which must exist, have power. One without gets no signal, and catches up later.
        /// </summary>
        public void SetPower(ReadOnlySpan<ulong> boards, bool isPowered)
        {
            fixed (ulong* first = boards)
            {
                world.Check(presence_devices_set_power(world.Handle, first, (uint)boards.Length, isPowered ? 1u : 0u));
            }
        }

        /// <summary>Removes boards, without a signal. Unknown ids are ignored.</summary>
        public void RemoveBoards(ReadOnlySpan<ulong> boards)
        {
            fixed (ulong* first = boards)
            {
                world.Check(presence_devices_remove_boards(world.Handle, first, (uint)boards.Length));
            }
        }

        /// <summary>Gives what the last successful tick found.</summary>
        public DeviceTick GetLastTick()
        {
            Lease lease = world.Results.Current;
            var raw = new PresenceDeviceTick { struct_size = (uint)sizeof(PresenceDeviceTick) };
            world.Check(presence_devices_get_last_tick(world.Handle, &raw));
            return new DeviceTick(lists, lease, raw);
        }

        /// <summary>
        /// Says what may be done with a value of the logic port. Any number may be asked about, and any id.
        /// </summary>
        public LogicPermissions GetPermissions(ulong device, Logic logic)
        {
            uint permissions;
            world.Check(presence_devices_get_permissions(world.Handle, device, (uint)logic, &permissions));
            return (LogicPermissions)permissions;
        }

        /// <summary>
        /// Reads the logic port. A count is that of the last tick, and the setting is as it was last written.
        /// </summary>
        public double Read(ulong device, Logic logic)
        {
            double value;
            world.Check(presence_devices_read(world.Handle, device, (uint)logic, &value));
            return value;
        }

        /// <summary>Writes the setting. Any other value is refused, as is any write to a replica.</summary>
        public void Write(ulong device, Logic logic, double value) =>
            world.Check(presence_devices_write(world.Handle, device, (uint)logic, value));

        /// <summary>Gives what a press of the knob would add before clamping, and the present radius.</summary>
        public (int Step, int Setting) PreviewKnob(ulong device, Knob knob)
        {
            int step;
            uint setting;
            world.Check(presence_devices_preview_knob(world.Handle, device, (uint)knob, &step, &setting));
            return (step, (int)setting);
        }

        /// <summary>Presses the knob. A replica refuses it: send the press to the device's authority.</summary>
        public void TurnKnob(ulong device, Knob knob) =>
            world.Check(presence_devices_turn_knob(world.Handle, device, (uint)knob));

        private struct SetCall : IRowsCall<PresenceDevices>
        {
            internal WorldHandle World;

            public int Invoke(PresenceDevices* rows) => presence_devices_set(World, rows);
        }
    }
}
