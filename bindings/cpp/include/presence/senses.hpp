// Senses: what each NPC knows of.
#pragma once

#include "hooks.hpp"
#include "lists.hpp"
#include "rows.hpp"
#include "system.hpp"

namespace presence {

/// Rows for SensesSystem::set.
class Npcs : public detail::Rows<PresenceNpcs> {
    using Raw = PresenceNpcs;

public:
    using Rows::Rows;
    PRESENCE_DETAIL_IDS(ids)
    PRESENCE_DETAIL_VECTOR(forward, forward_x, forward_y, forward_z)
    PRESENCE_DETAIL_NUMBERS(cone)
    PRESENCE_DETAIL_NUMBERS(range)
    PRESENCE_DETAIL_NUMBERS(listen_range)
    PRESENCE_DETAIL_NUMBERS(lost_range)
    PRESENCE_DETAIL_NUMBERS(interval)
    PRESENCE_DETAIL_NUMBERS(memory)
    PRESENCE_DETAIL_BITS(kinds)
    PRESENCE_DETAIL_BITS(allow)
    PRESENCE_DETAIL_BITS(require)
    PRESENCE_DETAIL_BITS(deny)
};

/// Rows for SensesSystem::set_zones.
class SafeZones : public detail::Rows<PresenceSafeZones> {
    using Raw = PresenceSafeZones;

public:
    using Rows::Rows;
    PRESENCE_DETAIL_IDS(ids)
    PRESENCE_DETAIL_VECTOR(position, x, y, z)
    PRESENCE_DETAIL_NUMBERS(radius)
    PRESENCE_DETAIL_BITS(realm)
    PRESENCE_DETAIL_BITS(kinds)
};

/// Which sightings are put to you, and how. Without a callback you poll.
struct Veto : detail::Sized<PresenceVeto> {
    /// Has each tick call `decide(Span<const PresenceCandidate>, Span<uint8_t> vetoes)`, which is not copied, and
    /// must not throw.
    template <class Decide> Veto &use_callback(Decide &decide) noexcept {
        context = detail::context_of(decide);
        callback = [](void *self, const PresenceCandidate *candidates, uint8_t *vetoes, uint64_t count) noexcept {
            (*static_cast<Decide *>(self))(detail::span(candidates, count), Span<uint8_t>(vetoes, size_t(count)));
        };
        return *this;
    }
};

/// What the last tick found for the NPCs. It lives as a Tick does, but only until SensesSystem::resolve.
class SensesTick {
public:
    SensesTick() noexcept = default;
    explicit SensesTick(const PresenceSensesTick &raw) noexcept : raw_(raw) {}

    Span<const PresenceCandidate> candidates() const noexcept {
        return detail::span(raw_.candidates, raw_.candidate_count);
    }
    Span<const PresencePair> lost() const noexcept { return detail::span(raw_.lost, raw_.lost_count); }
    Span<const PresencePair> forgotten() const noexcept { return detail::span(raw_.forgotten, raw_.forgotten_count); }
    Span<const PresencePair> sensed() const noexcept { return detail::span(raw_.sensed, raw_.sensed_count); }

private:
    PresenceSensesTick raw_{};
};

/// The presence_senses_* functions, from World::senses.
class SensesSystem : detail::System {
public:
    using System::System;

    Result<> set(const Npcs &rows) noexcept { return detail::send(presence_senses_set, world_, rows); }
    Result<> remove(Span<const uint64_t> ids) noexcept { return detail::send(presence_senses_remove, world_, ids); }
    Result<> make_noise(Span<const uint64_t> humans) noexcept {
        return detail::send(presence_senses_make_noise, world_, humans);
    }

    Result<> set_veto(const PresenceVeto &veto) noexcept {
        return detail::outcome(presence_senses_set_veto(world_, &veto));
    }
    Result<> clear_veto() noexcept { return detail::outcome(presence_senses_set_veto(world_, nullptr)); }
    Result<> resolve(Span<const uint8_t> vetoes) noexcept {
        return detail::outcome(presence_senses_resolve(world_, vetoes.data(), vetoes.size()));
    }

    Result<SensesTick> get_last_tick() const noexcept {
        return detail::sized_output<PresenceSensesTick, SensesTick>(presence_senses_get_last_tick, world_);
    }
    /// Lists PresenceMemory.
    template <class Out> Result<size_t> copy_memories(uint64_t npc, Out &&out) const {
        return detail::list(out, presence_senses_copy_memories, world_, npc);
    }

    Result<> set_zones(const SafeZones &rows) noexcept { return detail::send(presence_senses_set_zones, world_, rows); }
    Result<> remove_zones(Span<const uint64_t> ids) noexcept {
        return detail::send(presence_senses_remove_zones, world_, ids);
    }
    /// Lists PresenceSafeZone.
    template <class Out> Result<size_t> copy_zones(Out &&out) const {
        return detail::list(out, presence_senses_copy_zones, world_);
    }
};

} // namespace presence
