// A device's logic port and knob.

#nullable enable

using System;
using static Presence.Interop.Native;

namespace Presence
{
    /// <summary>A value of a device's logic port.</summary>
    public enum Logic : uint
    {
        /// <summary>The count. A motion sensor's is 0 or 1.</summary>
        Activate = PRESENCE_LOGIC_ACTIVATE,

        /// <summary>The radius. A motion sensor has none.</summary>
        Setting = PRESENCE_LOGIC_SETTING,

        /// <summary>The count.</summary>
        Quantity = PRESENCE_LOGIC_QUANTITY,
    }

    /// <summary>What may be done with a value of the logic port.</summary>
    [Flags]
    public enum LogicPermissions : uint
    {
        /// <summary>The device has no such value, or does not exist.</summary>
        None = 0,

        /// <summary>It can be read.</summary>
        Read = PRESENCE_CAN_READ,

        /// <summary>It can be written.</summary>
        Write = PRESENCE_CAN_WRITE,
    }

    /// <summary>A press of a device's knob.</summary>
    public enum Knob : uint
    {
        /// <summary>One metre less.</summary>
        Down = PRESENCE_KNOB_DOWN,

        /// <summary>One metre more.</summary>
        Up = PRESENCE_KNOB_UP,

        /// <summary>Ten metres less.</summary>
        DownWithModifier = PRESENCE_KNOB_DOWN + PRESENCE_KNOB_MODIFIER,

        /// <summary>Ten metres more.</summary>
        UpWithModifier = PRESENCE_KNOB_UP + PRESENCE_KNOB_MODIFIER,
    }
}
