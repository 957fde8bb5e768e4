// Interest management: what each client hears about.
#pragma once

#include "interest_settings.hpp"
#include "interest_tick.hpp"
#include "rows.hpp"
#include "system.hpp"

namespace presence {

/// Rows for InterestSystem::set_entities.
class Entities : public detail::Rows<PresenceEntities> {
    using Raw = PresenceEntities;

public:
    using Rows::Rows;
    PRESENCE_DETAIL_IDS(ids)
    PRESENCE_DETAIL_NUMBERS(radius)
    PRESENCE_DETAIL_NUMBERS(far_tier_radius)
    PRESENCE_DETAIL_NUMBERS(speed)
    PRESENCE_DETAIL_BITS(priority)
    PRESENCE_DETAIL_BITS(carrier)
    PRESENCE_DETAIL_BITS(owner)
    PRESENCE_DETAIL_BITS(flags)
};

/// Rows for InterestSystem::set_clients.
class Clients : public detail::Rows<PresenceClients> {
    using Raw = PresenceClients;

public:
    using Rows::Rows;
    PRESENCE_DETAIL_IDS(ids)
    PRESENCE_DETAIL_BITS(pawn)
    PRESENCE_DETAIL_VECTOR(velocity, velocity_x, velocity_y, velocity_z)
    PRESENCE_DETAIL_NUMBERS(scale)
    PRESENCE_DETAIL_BITS(hint_mode)
    PRESENCE_DETAIL_BITS(kinds)
    PRESENCE_DETAIL_BITS(allow)
    PRESENCE_DETAIL_BITS(require)
    PRESENCE_DETAIL_BITS(deny)
};

/// The presence_interest_* functions that take a world, from World::interest.
class InterestSystem : detail::System {
public:
    using System::System;

    Result<> configure(const PresenceInterestSettings &settings) noexcept {
        return detail::outcome(presence_interest_configure(world_, &settings));
    }
    Result<InterestSettings> get_settings() const noexcept {
        return detail::output<InterestSettings>(presence_interest_get_settings, world_);
    }

    Result<> set_entities(const Entities &rows) noexcept {
        return detail::send(presence_interest_set_entities, world_, rows);
    }
    Result<> set_clients(const Clients &rows) noexcept {
        return detail::send(presence_interest_set_clients, world_, rows);
    }
    Result<> remove_clients(Span<const uint64_t> ids) noexcept {
        return detail::send(presence_interest_remove_clients, world_, ids);
    }

    /// This and the next give how many were taken.
    Result<uint32_t> set_foci(uint64_t client, Span<const PresenceFocus> foci) noexcept {
        return detail::output<uint32_t>(presence_interest_set_foci, world_, client, foci.data(),
                                        detail::narrow(foci.size()));
    }
    Result<uint32_t> set_explicit(uint64_t client, Span<const uint64_t> ids) noexcept {
        return detail::output<uint32_t>(presence_interest_set_explicit, world_, client, ids.data(),
                                        detail::narrow(ids.size()));
    }
    /// Its value is whether the hint was taken.
    Result<bool> hint(uint64_t client, double x, double y, double z) noexcept {
        const double point[] = {x, y, z};
        return detail::output<bool, uint32_t>(presence_interest_hint, world_, client, point);
    }
    Result<> clear_hint(uint64_t client) noexcept {
        return detail::outcome(presence_interest_hint(world_, client, nullptr, nullptr));
    }

    Result<InterestTick> get_last_tick() const noexcept {
        return detail::sized_output<PresenceInterestTick, InterestTick>(presence_interest_get_last_tick, world_);
    }
    template <class Out> Result<size_t> copy_members(uint64_t client, Out &&out) const {
        return detail::list(out, presence_interest_copy_members, world_, client);
    }
    template <class Out> Result<size_t> copy_far(uint64_t client, Out &&out) const {
        return detail::list(out, presence_interest_copy_far, world_, client);
    }
    Result<PresenceInterestStats> get_stats() const noexcept {
        return detail::sized_output<PresenceInterestStats>(presence_interest_get_stats, world_);
    }

    Result<> set_region_workers(Span<const PresenceRegion> regions) noexcept {
        return detail::send(presence_interest_set_region_workers, world_, regions);
    }
    Result<RegionsTick> get_last_regions_tick() const noexcept {
        return detail::sized_output<PresenceRegionsTick, RegionsTick>(presence_interest_get_last_regions_tick, world_);
    }
    /// Lists PresenceRegion.
    template <class Out> Result<size_t> copy_regions(Out &&out) const {
        return detail::list(out, presence_interest_copy_regions, world_);
    }
    template <class Out> Result<size_t> copy_links(Out &&out) const {
        return detail::list(out, presence_interest_copy_links, world_);
    }
};

} // namespace presence
