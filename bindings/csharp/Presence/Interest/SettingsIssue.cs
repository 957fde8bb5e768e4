// What validation says of interest settings.

#nullable enable

using Presence.Interop;
using static Presence.Interop.Native;

namespace Presence
{
    /// <summary>How bad a <see cref="SettingsIssue"/> is.</summary>
    public enum IssueSeverity : uint
    {
        /// <summary>The settings can be used.</summary>
        Warning = PRESENCE_SEVERITY_WARNING,

        /// <summary><see cref="Interest.Configure"/> refuses them until they are corrected.</summary>
        Error = PRESENCE_SEVERITY_ERROR,
    }

    /// <summary>Something that is wrong with settings.</summary>
    public sealed class SettingsIssue
    {
        internal unsafe SettingsIssue(PresenceIssue raw)
        {
            Severity = (IssueSeverity)raw.severity;
            Field = Utf8Text.Decode(raw.field);
            Message = Utf8Text.Decode(raw.message);
        }

        /// <summary>How bad it is.</summary>
        public IssueSeverity Severity { get; }

        /// <summary>The setting's name in C, such as <c>radius</c> or <c>high.far_radius</c>.</summary>
        public string Field { get; }

        /// <summary>What it was, why that will not do, and what is used.</summary>
        public string Message { get; }

        /// <inheritdoc/>
        public override string ToString() => $"{Severity}: {Field}: {Message}";
    }
}
