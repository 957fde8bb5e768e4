// Reactions: what a designer has written for enter and leave. Every text is UTF-8.
#pragma once

#include "shape.hpp"
#include "system.hpp"
#include "world_rows.hpp"

namespace presence {

/// Rows for ReactionSystem::set. They point to their texts.
class Reactions : public detail::Rows<PresenceReactions> {
    using Raw = PresenceReactions;

public:
    using Rows::Rows;
    PRESENCE_DETAIL_IDS(ids)
    PRESENCE_DETAIL_BITS(owner)
    PRESENCE_DETAIL_VECTOR(position, x, y, z)
    PRESENCE_DETAIL_QUATERNION(rotation, rotation_x, rotation_y, rotation_z, rotation_w)
    PRESENCE_DETAIL_VECTOR(scale, scale_x, scale_y, scale_z)
    PRESENCE_DETAIL_BITS(shape)
    PRESENCE_DETAIL_NUMBERS(radius)
    PRESENCE_DETAIL_VECTOR(size, size_x, size_y, size_z)
    PRESENCE_DETAIL_VECTOR(offset, offset_x, offset_y, offset_z)
    PRESENCE_DETAIL_QUATERNION(turn, turn_x, turn_y, turn_z, turn_w)
    PRESENCE_DETAIL_BITS(realm)
    PRESENCE_DETAIL_BITS(allow)
    PRESENCE_DETAIL_BITS(flags)
    PRESENCE_DETAIL_FIELD(const char *, enter_tags)
    PRESENCE_DETAIL_FIELD(const char *, leave_tags)
    PRESENCE_DETAIL_FIELD(const char *, volume_tag)
};

/// What the last tick fired. It lives as a Tick does.
class ReactionTick {
public:
    ReactionTick() noexcept = default;
    explicit ReactionTick(const PresenceReactionTick &raw) noexcept : raw_(raw) {}

    Span<const PresenceAction> actions() const noexcept { return detail::span(raw_.actions, raw_.action_count); }
    /// Of one of those actions, as it was typed.
    const char *verb(const PresenceAction &action) const noexcept { return raw_.text + action.verb; }
    const char *target(const PresenceAction &action) const noexcept { return raw_.text + action.target; }

private:
    PresenceReactionTick raw_{};
};

/// The presence_reactions_* functions, from World::reactions.
class ReactionSystem : detail::System {
public:
    using System::System;

    Result<> set(const Reactions &rows) noexcept { return detail::send(presence_reactions_set, world_, rows); }
    Result<> remove(Span<const uint64_t> ids) noexcept { return detail::send(presence_reactions_remove, world_, ids); }
    Result<> report(Span<const PresencePair> pairs, bool is_inside) noexcept {
        return detail::send(presence_reactions_report, world_, pairs, uint32_t(is_inside));
    }

    Result<> set_volumes(const Sensors &rows, const char *tags = nullptr) noexcept {
        return detail::send(presence_reactions_set_volumes, world_, rows, tags);
    }
    Result<> set_volume_parts(uint64_t volume, Span<const PresenceShape> parts) noexcept {
        return detail::outcome(
            presence_reactions_set_volume_parts(world_, volume, parts.data(), detail::narrow(parts.size())));
    }
    Result<> remove_volumes(Span<const uint64_t> ids) noexcept {
        return detail::send(presence_reactions_remove_volumes, world_, ids);
    }

    Result<ReactionTick> get_last_tick() const noexcept {
        return detail::sized_output<PresenceReactionTick, ReactionTick>(presence_reactions_get_last_tick, world_);
    }

    static Result<uint64_t> get_key(const char *name) noexcept {
        return detail::output<uint64_t>(presence_reactions_get_key, name);
    }
    Result<> set_state(uint64_t owner, const char *target, const char *state) noexcept {
        return detail::outcome(presence_reactions_set_state(world_, owner, target, state));
    }
    Result<uint64_t> get_state(uint64_t owner, const char *target) const noexcept {
        return detail::output<uint64_t>(presence_reactions_get_state, world_, owner, target);
    }
    Result<> clear_states(Span<const uint64_t> owners) noexcept {
        return detail::send(presence_reactions_clear_states, world_, owners);
    }
};

} // namespace presence
