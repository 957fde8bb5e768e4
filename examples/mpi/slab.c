/* A rank gets a human that is in its halo, and so may enter. It gets it once more after that, and from then on for
 * as long as it claims it as a member.
 *
 * So a living member is always up to date, however far it goes, and leaves when and why it would in one world. A
 * living human that stops coming is neither a member nor within a sensor, so removing it causes no event.
 */
#include "slab.h"
#include <float.h>
#include <math.h>

/* Rounding can put a human within a sensor that it misses by a few parts in ten million. */
#define SLACK (1 + 1e-5)

/* Asks for a human at the next tick, wherever it then is. */
typedef struct Claim {
    uint64_t human, rank;
} Claim;

Slab slab_create(double width, double halo) {
    Slab slab = {.guests = mail_create(sizeof(Human)), .claims = mail_create(sizeof(Claim))};
    PresenceWorldDef def = {.struct_size = sizeof def, .threads = 1}; /* a rank for each core */
    MPI_Comm_rank(MPI_COMM_WORLD, &slab.rank);
    MPI_Comm_size(MPI_COMM_WORLD, &slab.ranks);
    require(slab.ranks <= UINT16_MAX, "too many ranks");
    slab.from = slab.rank == 0 ? -INFINITY : width * slab.rank / slab.ranks;
    slab.to = slab.rank == slab.ranks - 1 ? INFINITY : width * (slab.rank + 1) / slab.ranks;
    slab.slabs_per_metre = slab.ranks / width;
    slab.halo = halo * SLACK + width * FLT_EPSILON; /* a sensor's own position is rounded too */
    check(presence_world_create(&def, &slab.world));
    return slab;
}

void slab_destroy(Slab *slab) {
    presence_world_destroy(slab->world);
    mail_destroy(&slab->guests);
    mail_destroy(&slab->claims);
}

/* Never falls as x grows. Rank 0 has those whose x is NaN. */
static int rank_at(const Slab *slab, double x) {
    double place = x * slab->slabs_per_metre;
    return place >= slab->ranks ? slab->ranks - 1 : place >= 0 ? (int)place : 0;
}

static int by_human(const void *left, const void *right) {
    const Claim *a = left, *b = right;
    return (a->human > b->human) - (a->human < b->human);
}

static bool includes(Ranks ranks, int rank) { return rank >= ranks.first && rank <= ranks.last; }

static void share(Slab *slab, int rank, Human *human) {
    if (rank == slab->rank) return;
    human->shared = true;
    mail_post(&slab->guests, rank, human);
}

static void share_with_claimants(Slab *slab, Human *human) {
    const Claim *claims = slab->claims.inbox.items, key = {human->id, 0};
    size_t count = slab->claims.inbox.count;
    const Claim *claim = count > 0 ? bsearch(&key, claims, count, sizeof key, by_human) : NULL;
    if (claim == NULL) return;
    while (claim > claims && claim[-1].human == human->id) claim--;
    for (; claim < claims + count && claim->human == human->id; claim++)
        if (!includes(human->halos, (int)claim->rank)) share(slab, (int)claim->rank, human);
}

static void exchange_guests(Slab *slab, List *residents) {
    EACH(Human, human, residents) {
        double reach = slab->halo + human->body_radius * SLACK;
        Ranks now = {rank_at(slab, human->x - reach), rank_at(slab, human->x + reach)}, before = human->halos;
        bool was_shared = human->shared;
        human->halos = now;
        human->shared = false;
        for (int rank = now.first; rank <= now.last; rank++) share(slab, rank, human);
        if (!was_shared) continue;
        /* This extra copy saves the ranks from looking up and claiming all the members in their halos. */
        for (int rank = before.first; rank <= before.last; rank++)
            if (!includes(now, rank)) share(slab, rank, human);
        share_with_claimants(slab, human);
    }
    mail_deliver(&slab->guests);
}

static void set_humans(PresenceWorld *world, const List *humans) {
    if (humans->count == 0) return;
    /* The last holder of a pooled id may be here, and must not pass its memberships on. */
    EACH(const Human, human, humans)
        if (human->spawned) check(presence_remove_humans(world, &human->id, 1));
    PresenceHumans rows = {.struct_size = sizeof rows, .count = (uint32_t)humans->count,
                           .ids = COLUMN(Human, humans, id, PRESENCE_U64),
                           .x = COLUMN(Human, humans, x, PRESENCE_F32),
                           .y = COLUMN(Human, humans, y, PRESENCE_F32),
                           .z = COLUMN(Human, humans, z, PRESENCE_F32),
                           .body_radius = COLUMN(Human, humans, body_radius, PRESENCE_F32),
                           .access = COLUMN(Human, humans, access, PRESENCE_U8),
                           .flags = COLUMN(Human, humans, flags, PRESENCE_U8)};
    check(presence_set_humans(world, &rows));
}

/* Whether a human lives here from now on. A member that is beyond the halo is claimed from its home. */
static bool keep_or_claim(Slab *slab, const Human *human) {
    int home = rank_at(slab, human->x);
    uint32_t memberships;
    if (includes(human->halos, slab->rank)) return home == slab->rank;
    check(presence_copy_sensors_of(slab->world, human->id, NULL, 0, &memberships));
    if (memberships > 0) mail_post(&slab->claims, home, &(Claim){human->id, (uint64_t)slab->rank});
    return false;
}

/* Migrating takes no message: a human is in the halo of the slab that it is in, so that rank has it as a guest. */
static void settle(Slab *slab, List *residents) {
    Human *humans = residents->items;
    size_t stayed = 0;
    EACH(Human, human, residents)
        if (keep_or_claim(slab, human)) humans[stayed++] = *human;
    residents->count = stayed;
    EACH(Human, guest, &slab->guests.inbox)
        if (keep_or_claim(slab, guest)) list_append(residents, guest, 1);
    slab->immigrants = residents->count - stayed;

    List *claims = &slab->claims.inbox;
    mail_deliver(&slab->claims);
    if (claims->count > 0) qsort(claims->items, claims->count, sizeof(Claim), by_human);
}

PresenceTick slab_tick(Slab *slab, List *residents, double dt) {
    PresenceTick tick = {.struct_size = sizeof tick};
    exchange_guests(slab, residents);
    set_humans(slab->world, residents);
    set_humans(slab->world, &slab->guests.inbox);
    check(presence_remove_unset_humans(slab->world, NULL));
    check(presence_tick(slab->world, dt, &tick));
    settle(slab, residents);
    return tick;
}
