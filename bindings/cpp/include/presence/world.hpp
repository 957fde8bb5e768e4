// The world: its life, its rows, its tick and the questions that it answers.
#pragma once

#include <memory>

#include "delivery.hpp"
#include "devices.hpp"
#include "hooks.hpp"
#include "interest.hpp"
#include "reactions.hpp"
#include "senses.hpp"
#include "shape.hpp"
#include "world_rows.hpp"

namespace presence {
namespace detail {

/// A World owns it. A tick keeps it alive while handlers run, and scoped ids watch for its end.
struct WorldState {
    explicit WorldState(PresenceWorld *made) noexcept
        : raw(made), devices(made), reactions(made), senses(made), interest(made) {}

    PresenceWorld *const raw;
    DeviceSystem devices;
    ReactionSystem reactions;
    SensesSystem senses;
    InterestSystem interest;
    std::unique_ptr<PresenceWorld, void (*)(PresenceWorld *)> owner{nullptr, presence_world_destroy};
    std::atomic<bool> is_claimed{false};
};

template <class Kind> class Scoped;

} // namespace detail

/// Owns a PresenceWorld. One that is empty or was moved from refuses every call.
///
/// A function with an `out` fills that container as lists.hpp describes, with uint64_t unless it says otherwise, and
/// gives the length of the whole list.
class World {
public:
    World() noexcept = default;
    World(World &&) noexcept = default;
    World &operator=(World &&) noexcept = default;

    /// It sets the struct_size for you.
    static Result<World> create(PresenceWorldDef def = {}) {
        def.struct_size = sizeof def;
        PresenceWorld *raw = nullptr;
        if (const PresenceStatus status = presence_world_create(&def, &raw)) return detail::last_error(status);
        decltype(detail::WorldState::owner) owner(raw, presence_world_destroy);
        World world = borrow(raw);
        world.state_->owner = std::move(owner);
        return {std::move(world)};
    }

    /// Wraps a world that something else owns, such as an engine's plugin, and never destroys it. It must not be used
    /// once that world has ended. Scoped ids that are made from it remove nothing after its own end. Keep one such
    /// wrapper: it cannot stop a handler from ticking through another, which would free the events.
    static World borrow(PresenceWorld *raw) {
        World world;
        world.state_ = std::make_shared<detail::WorldState>(raw);
        return world;
    }

    /// For the C functions. It is NULL if this is empty.
    PresenceWorld *raw() noexcept { return state().raw; }
    const PresenceWorld *raw() const noexcept { return state().raw; }

    Result<> reserve(uint32_t humans, uint32_t sensors) noexcept {
        return detail::outcome(presence_reserve(raw(), humans, sensors));
    }
    Result<> set_max_pairs(uint64_t max_pairs) noexcept {
        return detail::outcome(presence_set_max_pairs(raw(), max_pairs));
    }

    // Humans

    Result<> set_humans(const Humans &rows) noexcept { return detail::send(presence_set_humans, raw(), rows); }
    Result<> remove_humans(Span<const uint64_t> ids) noexcept {
        return detail::send(presence_remove_humans, raw(), ids);
    }
    /// Gives how many those were.
    Result<uint32_t> remove_unset_humans() noexcept {
        return detail::output<uint32_t>(presence_remove_unset_humans, raw());
    }
    Result<std::optional<PresenceHumanRow>> get_human(uint64_t id) const noexcept {
        return detail::row<PresenceHumanRow>(presence_get_human, raw(), id);
    }
    template <class Out> Result<size_t> copy_human_ids(Out &&out) const {
        return detail::list(out, presence_copy_human_ids, raw());
    }

    // Sensors

    Result<> set_sensors(const Sensors &rows) noexcept { return detail::send(presence_set_sensors, raw(), rows); }
    Result<> remove_sensors(Span<const uint64_t> ids) noexcept {
        return detail::send(presence_remove_sensors, raw(), ids);
    }
    Result<std::optional<PresenceSensorRow>> get_sensor(uint64_t id) const noexcept {
        return detail::row<PresenceSensorRow>(presence_get_sensor, raw(), id);
    }
    template <class Out> Result<size_t> copy_sensor_ids(Out &&out) const {
        return detail::list(out, presence_copy_sensor_ids, raw());
    }
    Result<> set_parts(uint64_t sensor, Span<const PresenceShape> parts) noexcept {
        return detail::outcome(presence_set_parts(raw(), sensor, parts.data(), detail::narrow(parts.size())));
    }
    Result<> set_list(uint64_t sensor, Span<const uint64_t> humans) noexcept {
        return detail::outcome(presence_set_list(raw(), sensor, humans.data(), detail::narrow(humans.size())));
    }
    Result<> clear_list(uint64_t sensor) noexcept { return detail::outcome(presence_clear_list(raw(), sensor)); }
    Result<> block_pairs(Span<const PresencePair> pairs) noexcept {
        return detail::send(presence_block_pairs, raw(), pairs);
    }
    Result<> unblock_pairs(Span<const PresencePair> pairs) noexcept {
        return detail::send(presence_unblock_pairs, raw(), pairs);
    }

    // The tick

    Result<Tick> tick(double dt) noexcept {
        return alone([dt](PresenceWorld *world) { //
            return detail::sized_output<PresenceTick, Tick>(presence_tick, world, dt);
        });
    }

    /// Ticks, and then calls `on_leave(Leave)` for each leave, `on_enter(PresencePair)` for each enter and
    /// `on_pass(PresencePair)` for each pass, in that order.
    ///
    /// A handler may set, remove and ask anything, and may destroy the world. It gets PRESENCE_BUSY if it ticks,
    /// restores or copies. If handlers throw, the other events still arrive, and then the first exception goes on.
    template <class OnLeave, class OnEnter, class OnPass>
    Result<> tick(double dt, OnLeave &&on_leave, OnEnter &&on_enter, OnPass &&on_pass) {
        return alone([&](PresenceWorld *world) -> Result<> {
            const Result<Tick> found = detail::sized_output<PresenceTick, Tick>(presence_tick, world, dt);
            if (!found.ok()) return found.error();
            detail::Delivery().run(*found, on_leave, on_enter, on_pass);
            return {};
        });
    }
    template <class OnLeave, class OnEnter> Result<> tick(double dt, OnLeave &&on_leave, OnEnter &&on_enter) {
        return tick(dt, on_leave, on_enter, [](PresencePair) {});
    }

    Result<Tick> get_last_tick() const noexcept {
        return detail::sized_output<PresenceTick, Tick>(presence_get_last_tick, raw());
    }
    Result<PresenceStats> get_stats() const noexcept {
        return detail::sized_output<PresenceStats>(presence_get_stats, raw());
    }

    // Members, as of the last tick

    Result<uint32_t> get_count(uint64_t sensor) const noexcept {
        return detail::output<uint32_t>(presence_get_count, raw(), sensor);
    }
    Result<bool> is_inside(uint64_t sensor, uint64_t human) const noexcept {
        return detail::output<bool, uint32_t>(presence_is_inside, raw(), sensor, human);
    }
    template <class Out> Result<size_t> copy_members(uint64_t sensor, Out &&out) const {
        return detail::list(out, presence_copy_members, raw(), sensor);
    }
    template <class Out> Result<size_t> copy_sensors_of(uint64_t human, Out &&out) const {
        return detail::list(out, presence_copy_sensors_of, raw(), human);
    }
    /// This and the next refuse an `out` that cannot hold all the words.
    template <class Out>
    Result<> copy_bits(uint32_t which, uint64_t first_sensor, uint32_t sensor_count, uint64_t first_human,
                       uint32_t words_per_sensor, Out &&out) const {
        return detail::fill_exactly(out, "out", uint64_t(sensor_count) * words_per_sensor, [&](uint64_t *words) {
            return detail::outcome(
                presence_copy_bits(raw(), which, first_sensor, sensor_count, first_human, words_per_sensor, words));
        });
    }
    template <class Out>
    Result<> copy_bits_for_ids(uint32_t which, Span<const uint64_t> sensors, Span<const uint64_t> humans,
                               Out &&out) const {
        const uint32_t rows = detail::narrow(sensors.size()), bits = detail::narrow(humans.size());
        return detail::fill_exactly(out, "out", rows * ((uint64_t(bits) + 63) / 64), [&](uint64_t *words) {
            return detail::outcome(
                presence_copy_bits_for_ids(raw(), which, sensors.data(), rows, humans.data(), bits, words));
        });
    }

    // Queries

    template <class Out>
    Result<size_t> find_humans(Span<const PresenceShape> parts, Out &&out,
                               const PresenceFilter &filter = Filter()) const {
        return detail::list(out, presence_find_humans, raw(), parts.data(), detail::narrow(parts.size()), &filter);
    }
    template <class Out>
    Result<size_t> find_sensors(double x, double y, double z, Out &&out, uint64_t realm = 0) const {
        return detail::list(out, presence_find_sensors, raw(), x, y, z, realm);
    }
    /// Looks for as many as `out` has room for, and gives the part of it that was filled.
    Result<Span<PresenceHit>> find_nearest(double x, double y, double z, double radius, Span<PresenceHit> out,
                                           const PresenceFilter &filter = Filter()) const noexcept {
        const Result<uint32_t> count = detail::output<uint32_t>(presence_find_nearest, raw(), x, y, z, radius, &filter,
                                                                out.data(), detail::narrow(out.size()));
        if (!count.ok()) return count.error();
        return Span<PresenceHit>(out.data(), *count);
    }
    /// Lists PresenceHit. `starts` must hold a uint64_t for each query and one more, or be able to grow.
    template <class Starts, class Out>
    Result<size_t> find_humans_batch(const Queries &queries, Starts &&starts, Out &&out) const {
        const Result<PresenceQueries> rows = queries.raw();
        if (!rows.ok()) return rows.error();
        size_t total = 0;
        const Result<> done = detail::fill_exactly(starts, "starts", uint64_t(rows->count) + 1, [&](uint64_t *first) {
            const Result<size_t> listed =
                detail::fill<uint64_t>(out, [&](PresenceHit *hits, uint64_t room, uint64_t *count) {
                    const PresenceStatus status = presence_find_humans_batch(raw(), &*rows, first, hits, room);
                    *count = first[rows->count];
                    return status;
                });
            if (!listed.ok()) return Result<>(listed.error());
            return total = *listed, Result<>();
        });
        if (!done.ok()) return done.error();
        return total;
    }

    // Saving and rollback

    Result<uint64_t> get_snapshot_size() const noexcept {
        return detail::output<uint64_t>(presence_get_snapshot_size, raw());
    }
    /// Writes uint8_t, and gives how many. It refuses an `out` that cannot hold them all.
    template <class Out> Result<size_t> save(Out &&out) const {
        const Result<uint64_t> needed = get_snapshot_size();
        if (!needed.ok()) return needed.error();
        uint64_t size = *needed;
        const Result<> saved = detail::fill_exactly(out, "out", size, [&](uint8_t *bytes) {
            return detail::outcome(presence_save(raw(), bytes, size, &size));
        });
        if (!saved.ok()) return saved.error();
        return size_t(size);
    }
    Result<> restore(Span<const uint8_t> snapshot) noexcept {
        return alone([snapshot](PresenceWorld *world) {
            return detail::outcome(presence_restore(world, snapshot.data(), snapshot.size()));
        });
    }
    /// presence_world_copy.
    Result<> copy_from(const World &source) noexcept {
        return alone([&source](PresenceWorld *world) { //
            return detail::outcome(presence_world_copy(world, source.raw()));
        });
    }
    Result<uint64_t> get_state_hash() const noexcept {
        return detail::output<uint64_t>(presence_get_state_hash, raw());
    }

    // Living in an engine

    /// presence_shift_world.
    Result<> shift(double x, double y, double z) noexcept {
        return detail::outcome(presence_shift_world(raw(), x, y, z));
    }
    /// Lists PresenceSegment.
    template <class Out>
    Result<size_t> draw_sensors(double x, double y, double z, double radius, Out &&out, uint64_t realm = 0) const {
        return detail::list<uint64_t>(out, presence_draw_sensors, raw(), x, y, z, radius, realm);
    }

    // Game systems. A reference stays valid while the world exists, even if it is moved.

    DeviceSystem &devices() noexcept { return state().devices; }
    const DeviceSystem &devices() const noexcept { return state().devices; }
    ReactionSystem &reactions() noexcept { return state().reactions; }
    const ReactionSystem &reactions() const noexcept { return state().reactions; }
    SensesSystem &senses() noexcept { return state().senses; }
    const SensesSystem &senses() const noexcept { return state().senses; }
    InterestSystem &interest() noexcept { return state().interest; }
    const InterestSystem &interest() const noexcept { return state().interest; }

private:
    template <class Kind> friend class detail::Scoped;

    detail::WorldState &state() const noexcept {
        if (state_) return *state_;
        static detail::WorldState empty(nullptr);
        return empty;
    }

    /// Makes a call that replaces the tick's arrays, unless one is under way or is handing out its events.
    template <class Call> std::invoke_result_t<Call, PresenceWorld *> alone(Call call) {
        const std::shared_ptr<detail::WorldState> kept = state_; // A handler or a veto may destroy this object.
        if (!kept) return call(nullptr);
        const detail::Claim claim(kept->is_claimed);
        if (claim.is_held()) return call(kept->raw);
        return Error(PRESENCE_BUSY, "a handler cannot tick, restore or copy its world, nor may such calls overlap");
    }

    std::shared_ptr<detail::WorldState> state_;
};

/// presence_abi_version: that of the library that is loaded.
inline uint32_t abi_version() noexcept { return presence_abi_version(); }

} // namespace presence
