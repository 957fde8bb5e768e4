// The probe, with which a client checks what it holds.
#pragma once

#include <memory>

#include "hooks.hpp"
#include "rows.hpp"

namespace presence {

/// Rows for Probe::spawn and Probe::update.
class ProbeReplicas : public detail::Rows<PresenceProbeReplicas> {
    using Raw = PresenceProbeReplicas;

public:
    using Rows::Rows;
    PRESENCE_DETAIL_IDS(ids)
    PRESENCE_DETAIL_VECTOR(position, x, y, z)
    PRESENCE_DETAIL_BITS(carrier)
    PRESENCE_DETAIL_NUMBERS(exit_radius)
    PRESENCE_DETAIL_BITS(flags)
};

/// Rows for Probe::set_foci.
class ProbeFoci : public detail::Rows<PresenceProbeFoci> {
    using Raw = PresenceProbeFoci;

public:
    using Rows::Rows;
    PRESENCE_DETAIL_IDS(ids)
    PRESENCE_DETAIL_VECTOR(position, x, y, z)
    PRESENCE_DETAIL_VECTOR(size, size_x, size_y, size_z)
    PRESENCE_DETAIL_NUMBERS(scale)
};

/// How to make a probe.
struct ProbeDef : detail::Sized<PresenceProbeDef> {
    /// Has each line go to `write(const char *)`, which is not copied, and must not throw.
    template <class Write> ProbeDef &use_log(Write &write) noexcept {
        log_context = detail::context_of(write);
        log = [](void *self, const char *line) noexcept { (*static_cast<Write *>(self))(line); };
        return *this;
    }
};

/// The number of a chunk's cell along each axis.
struct Cell {
    int32_t x, y, z;
};

/// Owns a PresenceProbe. One that is empty or was moved from refuses every call.
class Probe {
public:
    Probe() noexcept = default;
    Probe(Probe &&) noexcept = default;
    Probe &operator=(Probe &&) noexcept = default;

    /// It sets the struct_size for you.
    static Result<Probe> create(PresenceProbeDef def = {}) {
        def.struct_size = sizeof def;
        PresenceProbe *raw = nullptr;
        if (const PresenceStatus status = presence_probe_create(&def, &raw)) return detail::last_error(status);
        Probe probe;
        probe.probe_.reset(raw, presence_probe_destroy);
        return {std::move(probe)};
    }

    /// For the C functions. It is NULL if this is empty.
    PresenceProbe *raw() noexcept { return probe_.get(); }
    const PresenceProbe *raw() const noexcept { return probe_.get(); }

    Result<> spawn(const ProbeReplicas &rows) noexcept { return detail::send(presence_probe_spawn, raw(), rows); }
    Result<> update(const ProbeReplicas &rows) noexcept { return detail::send(presence_probe_update, raw(), rows); }
    Result<> despawn(Span<const uint64_t> ids) noexcept { return detail::send(presence_probe_despawn, raw(), ids); }
    Result<> set_pawn(uint64_t id) noexcept { return detail::outcome(presence_probe_set_pawn(raw(), id)); }
    Result<> set_foci(const ProbeFoci &rows) noexcept { return detail::send(presence_probe_set_foci, raw(), rows); }
    Result<> remove_foci(Span<const uint64_t> ids) noexcept {
        return detail::send(presence_probe_remove_foci, raw(), ids);
    }
    Result<> load_chunks(Span<const Cell> cells) noexcept {
        return detail::outcome(presence_probe_load_chunks(raw(), numbers(cells), detail::narrow(cells.size())));
    }
    Result<> unload_chunks(Span<const Cell> cells) noexcept {
        return detail::outcome(presence_probe_unload_chunks(raw(), numbers(cells), detail::narrow(cells.size())));
    }

    Result<> set_logging(bool on) noexcept { return detail::outcome(presence_probe_set_logging(raw(), uint32_t(on))); }
    /// Its value is whether a line was made.
    Result<bool> tick(double dt) noexcept {
        const std::shared_ptr<PresenceProbe> kept = probe_; // The log may destroy this object.
        return detail::output<bool, uint32_t>(presence_probe_tick, kept.get(), dt);
    }
    Result<PresenceProbeReport> get_report() const noexcept {
        return detail::sized_output<PresenceProbeReport>(presence_probe_get_report, raw());
    }

private:
    static const int32_t *numbers(Span<const Cell> cells) noexcept {
        static_assert(sizeof(Cell) == 3 * sizeof(int32_t));
        return cells.empty() ? nullptr : &cells[0].x;
    }

    std::shared_ptr<PresenceProbe> probe_;
};

} // namespace presence
