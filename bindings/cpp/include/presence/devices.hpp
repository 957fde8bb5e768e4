// Devices: the sensors that players build and wire.
#pragma once

#include "lists.hpp"
#include "rows.hpp"
#include "system.hpp"

namespace presence {

/// Rows for DeviceSystem::set.
class Devices : public detail::Rows<PresenceDevices> {
    using Raw = PresenceDevices;

public:
    using Rows::Rows;
    PRESENCE_DETAIL_IDS(ids)
    PRESENCE_DETAIL_VECTOR(position, x, y, z)
    PRESENCE_DETAIL_NUMBERS(setting)
    PRESENCE_DETAIL_BITS(kinds)
    PRESENCE_DETAIL_BITS(allow)
    PRESENCE_DETAIL_BITS(require)
    PRESENCE_DETAIL_BITS(deny)
    PRESENCE_DETAIL_BITS(realm)
    PRESENCE_DETAIL_BITS(flags)
    PRESENCE_DETAIL_NUMBERS(cell_size)
    PRESENCE_DETAIL_BITS(quantity)
};

/// What the last tick found for the devices. It lives as a Tick does.
class DeviceTick {
public:
    DeviceTick() noexcept = default;
    explicit DeviceTick(const PresenceDeviceTick &raw) noexcept : raw_(raw) {}

    Span<const PresenceDeviceChange> changes() const noexcept { return {raw_.changes, raw_.change_count}; }
    Span<const PresenceDeviceUpdate> updates() const noexcept { return {raw_.updates, raw_.update_count}; }
    Span<const PresenceSignal> board_signals() const noexcept { return {raw_.board_signals, raw_.board_signal_count}; }

private:
    PresenceDeviceTick raw_{};
};

/// What a press of a knob would do.
struct KnobPreview {
    int32_t step;
    uint32_t setting;
};

/// The presence_devices_* functions, from World::devices.
class DeviceSystem : detail::System {
public:
    using System::System;

    Result<> set(const Devices &rows) noexcept { return detail::send(presence_devices_set, world_, rows); }
    Result<> remove(Span<const uint64_t> ids) noexcept { return detail::send(presence_devices_remove, world_, ids); }

    /// Writes a uint8_t for each id.
    template <class Out> Result<> copy_settings(Span<const uint64_t> ids, Out &&out) const {
        return detail::fill_exactly(out, "out", ids.size(), [&](uint8_t *settings) {
            return detail::send(presence_devices_copy_settings, world_, ids, settings);
        });
    }

    Result<> set_board(uint64_t board, Span<const uint64_t> devices) noexcept {
        return detail::outcome(
            presence_devices_set_board(world_, board, devices.data(), detail::narrow(devices.size())));
    }
    Result<> set_power(Span<const uint64_t> boards, bool is_powered) noexcept {
        return detail::send(presence_devices_set_power, world_, boards, uint32_t(is_powered));
    }
    Result<> remove_boards(Span<const uint64_t> boards) noexcept {
        return detail::send(presence_devices_remove_boards, world_, boards);
    }

    Result<DeviceTick> get_last_tick() const noexcept {
        return detail::sized_output<PresenceDeviceTick, DeviceTick>(presence_devices_get_last_tick, world_);
    }

    Result<uint32_t> get_permissions(uint64_t device, uint32_t logic) const noexcept {
        return detail::output<uint32_t>(presence_devices_get_permissions, world_, device, logic);
    }
    Result<double> read(uint64_t device, uint32_t logic) const noexcept {
        return detail::output<double>(presence_devices_read, world_, device, logic);
    }
    Result<> write(uint64_t device, uint32_t logic, double value) noexcept {
        return detail::outcome(presence_devices_write(world_, device, logic, value));
    }
    Result<KnobPreview> preview_knob(uint64_t device, uint32_t knob) const noexcept {
        return detail::output<KnobPreview>([&](KnobPreview *out) {
            return presence_devices_preview_knob(world_, device, knob, &out->step, &out->setting);
        });
    }
    Result<> turn_knob(uint64_t device, uint32_t knob) noexcept {
        return detail::outcome(presence_devices_turn_knob(world_, device, knob));
    }
};

} // namespace presence
