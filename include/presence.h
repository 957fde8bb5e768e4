/* Presence: who is near what, every frame. MIT OR Apache-2.0.
 *
 * Create a world. Each frame, set the humans and sensors that changed, call presence_tick, and
 * read its counts, leaves and enters. A human is anything whose position is tracked.
 *
 * Every function follows these rules:
 * - A call that fails changes neither the world nor its outputs (PRESENCE_INTERNAL aside).
 *   presence_last_error then names the argument, the row and the value.
 * - Zero a struct, then set its struct_size to its sizeof. Zero fields mean the defaults. A struct
 *   from an older header works as if its missing fields were zero, and is not written past its
 *   size. One from a newer header works as input while the fields that are new to us are zero.
 * - Unknown constants and flag bits are errors in input. Be ready for new ones in output.
 * - NULL is an error, except where stated and for an array of no elements.
 * - The library copies what you give it, and keeps no pointer into your arrays.
 * - Any thread may call. Calls that take a const world may overlap each other. Any other overlap
 *   may get PRESENCE_BUSY and harms nothing, except that nothing may overlap destroy.
 * - A call needs up to 128 kB of stack.
 * - Results depend on the calls alone: not on the thread count, the instruction set, the platform,
 *   or your rounding and flush-to-zero modes, which are left as they were.
 */

/* Generated from ffi/ with cbindgen. To refresh it: PRESENCE_WRITE_HEADER=1 cargo test --test header */

#ifndef PRESENCE_H
#define PRESENCE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Statuses and errors ---- */

// The version of this header: major << 16 | minor. The minor grows with every addition, and the major stays 1.
#define PRESENCE_ABI_VERSION ((1 << 16) | 6)

// PRESENCE_OK, or why a call failed.
typedef int32_t PresenceStatus;

// The call succeeded.
#define PRESENCE_OK 0

// An argument broke a rule.
#define PRESENCE_INVALID_ARGUMENT 1

// The call would pass max_pairs, PRESENCE_MAX_ROWS or another stated limit.
#define PRESENCE_LIMIT_EXCEEDED 2

// The allocator refused a request.
#define PRESENCE_OUT_OF_MEMORY 3

// For example, an instruction set that this processor lacks, or a snapshot from a newer library.
#define PRESENCE_UNSUPPORTED 4

// Another call is using the world.
#define PRESENCE_BUSY 5

// A bug in the library was caught. The world then accepts only presence_world_destroy.
#define PRESENCE_INTERNAL 6

// The library's own PRESENCE_ABI_VERSION. It has all of this header if that is at least the header's.
uint32_t presence_abi_version(void);

// Why this thread's latest failed call failed, or "". It is UTF-8, and valid until the thread's next failure.
const char *presence_last_error(void);

/* ---- Columns: the host's own arrays, read where they lie ---- */

// The most rows in one call, and the most humans or sensors in one world.
#define PRESENCE_MAX_ROWS 268435456u

// A column type, and a precision: float.
#define PRESENCE_F32 1

// A column type, and a precision: double.
#define PRESENCE_F64 2

// A column type: uint32_t.
#define PRESENCE_U32 3

// A column type: uint64_t.
#define PRESENCE_U64 4

// A column type: uint8_t.
#define PRESENCE_U8 5

// A column type: uint16_t.
#define PRESENCE_U16 6

// A column type: int32_t.
#define PRESENCE_I32 7

// A stride that gives the same value to every row.
#define PRESENCE_STRIDE_REPEAT 0xFFFFFFFFu

// One value for each row of a call. Lengths and times take any type. Ids, masks and flags take the unsigned ones,
// and are zero-extended. Columns may overlap, and need no alignment.
typedef struct PresenceColumn {
    // The first row's value. With NULL the column is absent: known rows keep their value, new ones get the default.
    const void *data;
    // PRESENCE_F32, PRESENCE_U64 and so on.
    uint32_t type;
    // Bytes from one row to the next, below 2^31. 0 means packed. See also PRESENCE_STRIDE_REPEAT.
    uint32_t stride;
#if UINTPTR_MAX == 0xFFFFFFFFu
    // Makes a column 16 bytes on every target.
    uint32_t reserved;
#endif
} PresenceColumn;

/* ---- Constants that several systems share ---- */

// An id that names nothing. In a column of a narrower unsigned type, that type's largest value means it too.
#define PRESENCE_NO_ID 18446744073709551615ull

// An axis: the first coordinate.
#define PRESENCE_AXIS_X 1

// An axis: the second coordinate. 0 means it too.
#define PRESENCE_AXIS_Y 2

// An axis: the third coordinate.
#define PRESENCE_AXIS_Z 3

// A flag of settings: a number that is 0 means 0, and not the default. So give all of them.
#define PRESENCE_EXACT_ZEROS 1

// A flag of settings: cells are cubes. Without it they are columns along the up axis.
#define PRESENCE_NOT_PLANAR 2

/* ---- Your allocator ---- */

// Gives size bytes, which is not 0, at a multiple of alignment, which is a power of two up to 64. NULL refuses.
typedef void *(*PresenceAllocate)(void *context, size_t size, size_t alignment);

// Takes back a block, which is never NULL, with the size and the alignment that it was asked for.
typedef void (*PresenceRelease)(void *context, void *block, size_t size, size_t alignment);

// Where all worlds get their memory. Any threads may call the two functions at once, a world's own and your jobs
// among them. They must not throw, or call the library.
typedef struct PresenceAllocator {
    // sizeof(PresenceAllocator).
    uint32_t struct_size;
    // 0.
    uint32_t flags;
    // Not NULL.
    PresenceAllocate allocate;
    // Not NULL.
    PresenceRelease release;
    // The first argument of both.
    void *context;
} PresenceAllocator;

// Sets the allocator for the whole process. NULL brings back the system's. It is refused while any world or probe
// exists, and once the last is destroyed, every block has been released.
PresenceStatus presence_set_allocator(const PresenceAllocator *allocator);

/* ---- Your job system ---- */

// A piece of the library's work.
typedef void (*PresenceJob)(void *job_context, uint32_t index);

// Calls job(job_context, index) once for each index below count, and returns when all have returned. They may run in
// any order and on any threads, the caller's too, since no job waits for another to start. count is from 2 to the
// world's threads. A job needs up to 96 kB of stack. It must not throw.
//
// It is called during a call on the world, from that call's thread, and never from inside a job. So const calls that
// overlap may call it at once.
typedef void (*PresenceParallelFor)(void *context, uint32_t count, PresenceJob job, void *job_context);

/* ---- Your veto on what NPCs sense ---- */

// A record that an NPC is about to make or refresh, with all that a line of sight needs.
typedef struct PresenceCandidate {
    // The NPC's id.
    uint64_t npc;
    // The target's id.
    uint64_t target;
    // Where the NPC was at the tick.
    double from[3];
    // Where the target was.
    double to[3];
    // PRESENCE_SENSED_SEEN, PRESENCE_SENSED_HEARD or both.
    uint32_t flags;
    // The NPC's kind.
    uint16_t npc_kind;
    // The target's kind.
    uint16_t target_kind;
} PresenceCandidate;

// Gets all of a tick's candidates, ascending by NPC and then by target, and a 0 in vetoes for each. It sets those of
// the ones that are not to be recorded. presence_tick calls it once at most, on the calling thread, and count is
// not 0. It must not throw, and a call on the same world gets PRESENCE_BUSY.
typedef void (*PresenceVetoCallback)(void *context,
                                     const PresenceCandidate *candidates,
                                     uint8_t *vetoes,
                                     uint64_t count);

/* ---- The world ---- */

// The best back end that this processor has.
#define PRESENCE_SIMD_BEST 0

// One pair at a time.
#define PRESENCE_SIMD_SCALAR 1

// SSE2, NEON or wasm simd128.
#define PRESENCE_SIMD_128 2

// AVX2, on x86 processors that have it.
#define PRESENCE_SIMD_AVX2 3

// Reserved: asking for it gives PRESENCE_UNSUPPORTED.
#define PRESENCE_SIMD_AVX512 4

// A world's flag: it keeps a copy of what the last tick saw, so that queries also work after set calls.
#define PRESENCE_WORLD_KEEP_LAST_TICK 1

// Humans, sensors, and who is inside what.
typedef struct PresenceWorld PresenceWorld;

// How to make a world. Threads, simd and jobs do not affect results.
typedef struct PresenceWorldDef {
    // sizeof(PresenceWorldDef).
    uint32_t struct_size;
    // At most this many threads, clamped to 256. 0 is one for each core, and 1 is only the caller's. None is
    // started until the world is large enough to gain from it.
    uint32_t threads;
    // Of lengths: PRESENCE_F32 (or 0) or PRESENCE_F64. Times are always doubles.
    uint32_t precision;
    // One of PRESENCE_SIMD_*.
    uint32_t simd;
    // The most members of all sensors together. 0 is 100,000,000.
    uint64_t max_pairs;
    // PRESENCE_WORLD_KEEP_LAST_TICK, or 0.
    uint64_t flags;
    // Your job system, or NULL. With it the world starts no thread, and threads is the most jobs in one call of it.
    PresenceParallelFor parallel_for;
    // Its first argument, which must stay valid until the world is destroyed.
    void *parallel_context;
} PresenceWorldDef;

// Makes an empty world. def may be NULL, for the defaults.
PresenceStatus presence_world_create(const PresenceWorldDef *def, PresenceWorld **out);

// Frees a world, and returns once its threads have ended. NULL is ignored. From a callback of a call that is
// using the world, it only sets the last error: destroy the world once that call has returned.
void presence_world_destroy(PresenceWorld *world);

// Makes room for this many humans and sensors in all, so that the set calls that add them need not grow a
// table. A world grows by itself without it.
PresenceStatus presence_reserve(PresenceWorld *world, uint32_t humans, uint32_t sensors);

// Changes the most members that a tick may end with. 0 is 100,000,000. It may be below the present number: ticks
// are then refused until one would end within it.
PresenceStatus presence_set_max_pairs(PresenceWorld *world, uint64_t max_pairs);

/* ---- Setting, removing and reading back humans ---- */

// A human's flag: no sensor sees it.
#define PRESENCE_HUMAN_DISABLED 1

// A human's flag: it jumped to where it is, so it sweeps nothing and does not linger. The tick clears it.
#define PRESENCE_HUMAN_TELEPORTED 2

// Rows for presence_set_humans. Every default is zero, except that of x.
typedef struct PresenceHumans {
    // sizeof(PresenceHumans).
    uint32_t struct_size;
    // The number of rows.
    uint32_t count;
    // Without an ids column, row i is first_id + i, which must not wrap.
    uint64_t first_id;
    // Any 64-bit values. It is fastest when they come in much the same order every tick.
    PresenceColumn ids;
    // The default is NaN, so a human that was never placed is nowhere.
    PresenceColumn x;
    // No axis is special.
    PresenceColumn y;
    // No axis is special.
    PresenceColumn z;
    // 64 bits that the sensors' masks test.
    PresenceColumn access;
    // Any of PRESENCE_HUMAN_*.
    PresenceColumn flags;
    // The human is a ball of this radius, and is within a sensor that it touches. It is >= 0, and may be infinite.
    PresenceColumn body_radius;
    // Any 64-bit value. Only sensors of the same realm see the human.
    PresenceColumn realm;
    // From 0 to 63, with meanings of your own: player, NPC, vehicle.
    PresenceColumn kind;
} PresenceHumans;

// One human's values as they are stored, from presence_get_human.
typedef struct PresenceHumanRow {
    // sizeof(PresenceHumanRow), set by the caller.
    uint32_t struct_size;
    // 1, or 0 for an unknown id, whose other fields are then 0 too.
    uint32_t exists;
    double x;
    double y;
    double z;
    uint64_t access;
    uint64_t flags;
    double body_radius;
    uint64_t realm;
    uint64_t kind;
} PresenceHumanRow;

// Adds the ids that are new and updates the others. Humans and sensors have separate id spaces. Rows may come in
// any order and any number of calls, and the last write to an id wins. Removal aside, only the state at the next
// tick matters.
//
// A position with a coordinate that is NaN, or beyond +-1e18 once stored, is no error. That human is nowhere until
// it gets a good one, and nobody else is affected.
PresenceStatus presence_set_humans(PresenceWorld *world, const PresenceHumans *rows);

// Removes humans. Unknown ids are ignored. An id that is removed and set again is a new human, with the defaults:
// the old one's pairs leave and the new one's enter, in the same tick if need be.
PresenceStatus presence_remove_humans(PresenceWorld *world, const uint64_t *ids, uint32_t count);

// Removes every human that no set call has named since the last successful tick. With it a host can send all that
// exists each frame, call this, and tick. removed gets how many those were, and may be NULL. A refused tick does not
// count, so to shed the humans that were sent for it, remove them by id.
PresenceStatus presence_remove_unset_humans(PresenceWorld *world, uint32_t *removed);

// Reads back a human as it was last set, which is what the next tick will see.
PresenceStatus presence_get_human(const PresenceWorld *world, uint64_t id, PresenceHumanRow *out);

// Lists the ids of the humans that exist now, in the manner of presence_copy_members.
PresenceStatus presence_copy_human_ids(const PresenceWorld *world, uint64_t *out, uint32_t capacity, uint32_t *count);

/* ---- Setting, removing and reading back sensors ---- */

// A sensor's flag: it has no members and counts 0.
#define PRESENCE_SENSOR_DISABLED 1

// A sensor's flag: both its edges compare with <= instead of <.
#define PRESENCE_SENSOR_INCLUSIVE 2

// A sensor's flag: it has no members, so no events and no bits. It counts the authorised humans within(radius).
#define PRESENCE_SENSOR_COUNT_ONLY 4

// A sensor's flag: it reports the humans that cross it between two ticks. For spheres, boxes and capsules.
#define PRESENCE_SENSOR_SWEPT 8

// A sensor's flag: it jumped to where it is, so it sweeps nothing and its members do not linger. The tick clears it.
#define PRESENCE_SENSOR_TELEPORTED 16

// A sensor's flag: each tick first gives it its owner's position plus its offset, and its owner's realm. It is
// nowhere while its owner is, or does not exist.
#define PRESENCE_SENSOR_FOLLOWS 32

// A sensor's flag: it does not admit its owner.
#define PRESENCE_SENSOR_IGNORES_OWNER 64

// Rows for presence_set_sensors. Every default is zero, except those of x and rotation_w. A human is authorised when
// it passes allow, require, deny and kinds, the sensor's list and its blocks, and is not an owner that is ignored.
typedef struct PresenceSensors {
    // sizeof(PresenceSensors).
    uint32_t struct_size;
    // The number of rows.
    uint32_t count;
    // Without an ids column, row i is first_id + i, which must not wrap.
    uint64_t first_id;
    // Any 64-bit values.
    PresenceColumn ids;
    // The default is NaN, so a sensor that was never placed is nowhere.
    PresenceColumn x;
    // No axis is special.
    PresenceColumn y;
    // No axis is special.
    PresenceColumn z;
    // A human enters within(radius). This and the next two are >= 0, may be infinite, and are never NaN.
    PresenceColumn radius;
    // A member stays while within(radius + exit_margin).
    PresenceColumn exit_margin;
    // Seconds that a member stays after that.
    PresenceColumn linger;
    // Passed when allow == 0 || (access & allow) != 0.
    PresenceColumn allow;
    // Passed when (access & require) == require.
    PresenceColumn require;
    // Passed when (access & deny) == 0.
    PresenceColumn deny;
    // Any of PRESENCE_SENSOR_*.
    PresenceColumn flags;
    // One of PRESENCE_SHAPE_*, but not PRISM. A row is refused if it would leave its shape degenerate, so a new
    // shape and its sizes usually come in one call.
    PresenceColumn shape;
    // A box's whole length along its own X. This and the next two are >= 0, may be infinite, and are never NaN.
    PresenceColumn size_x;
    // A box's, a capsule's, a cylinder's or a cone's whole length along its own Y.
    PresenceColumn size_y;
    // A box's whole length along its own Z.
    PresenceColumn size_z;
    // A quaternion of any length, finite and not zero. Give all four columns or none.
    PresenceColumn rotation_x;
    // See rotation_x.
    PresenceColumn rotation_y;
    // See rotation_x.
    PresenceColumn rotation_z;
    // See rotation_x. The default is 1.
    PresenceColumn rotation_w;
    // Seconds that a human must stay before it enters. It is >= 0, and may be infinite.
    PresenceColumn dwell;
    // Any 64-bit value. The sensor sees only the humans of the same realm.
    PresenceColumn realm;
    // Passed when kinds == 0 || (kinds >> kind & 1) != 0.
    PresenceColumn kinds;
    // A human's id, for the flags FOLLOWS and IGNORES_OWNER.
    PresenceColumn owner;
    // From the owner to a sensor that follows it, along the world's axes.
    PresenceColumn offset_x;
    // See offset_x.
    PresenceColumn offset_y;
    // See offset_x.
    PresenceColumn offset_z;
} PresenceSensors;

// One sensor's values as they are stored, from presence_get_sensor.
typedef struct PresenceSensorRow {
    // sizeof(PresenceSensorRow), set by the caller.
    uint32_t struct_size;
    // 1, or 0 for an unknown id, whose other fields are then 0 too.
    uint32_t exists;
    double x;
    double y;
    double z;
    double radius;
    double exit_margin;
    double linger;
    uint64_t allow;
    uint64_t require;
    uint64_t deny;
    uint64_t flags;
    uint32_t shape;
    // How many parts presence_set_parts gave it.
    uint32_t part_count;
    double size[3];
    // As it was given: x, y, z and w.
    double rotation[4];
    double dwell;
    uint64_t realm;
    uint64_t kinds;
    uint64_t owner;
    double offset[3];
} PresenceSensorRow;

// Adds the ids that are new and updates the others, by the rules of presence_set_humans.
PresenceStatus presence_set_sensors(PresenceWorld *world, const PresenceSensors *rows);

// Removes sensors, by the rules of presence_remove_humans.
PresenceStatus presence_remove_sensors(PresenceWorld *world, const uint64_t *ids, uint32_t count);

// Reads back a sensor as it was last set, which is what the next tick will see.
PresenceStatus presence_get_sensor(const PresenceWorld *world, uint64_t id, PresenceSensorRow *out);

// Lists the ids of the sensors that exist now, in the manner of presence_copy_members.
PresenceStatus presence_copy_sensor_ids(const PresenceWorld *world, uint64_t *out, uint32_t capacity, uint32_t *count);

/* ---- Shapes and compound volumes ---- */

// A shape: all within radius of its position. docs/shapes.md has each shape's exact test.
#define PRESENCE_SHAPE_SPHERE 0

// A shape: a box of three sizes above 0, centred on its position.
#define PRESENCE_SHAPE_BOX 1

// A shape: all within a radius above 0 of a line along its Y, which is centred on its position.
#define PRESENCE_SHAPE_CAPSULE 2

// A shape: a cylinder along its Y, centred on its position, with a radius and a height above 0. An infinite height
// gives planar distance.
#define PRESENCE_SHAPE_CYLINDER 3

// A shape: a cone with its tip at its position, and a flat base along its Y. Its radius and height are from 1e-18
// to 1e18.
#define PRESENCE_SHAPE_CONE 4

// A shape: a simple polygon in its X and Z, with a height above 0 that is centred on its position.
#define PRESENCE_SHAPE_PRISM 5

// The most parts of one sensor or query.
#define PRESENCE_MAX_PARTS 65536

// The most vertices of all those parts together.
#define PRESENCE_MAX_VERTICES 32768

// A part of a sensor, or of a query. In an array of them, each has its struct_size set.
typedef struct PresenceShape {
    // sizeof(PresenceShape).
    uint32_t struct_size;
    // One of PRESENCE_SHAPE_*.
    uint32_t shape;
    // In the sensor's own frame, or for a query in the world. Within +-1e18.
    double position[3];
    // Of a sphere, a capsule, a cylinder or a cone's base: above 0. It is never negative or NaN.
    double radius;
    // Whole lengths along its own X, Y and Z, never negative or NaN. Only a box uses more than the height, along Y.
    double size[3];
    // The x, y, z and w of a quaternion of any length, finite and not zero. NULL means no rotation.
    const double *rotation;
    // For a prism: an x and a z for each vertex, within +-1e18, in either order around the polygon.
    const double *vertices;
    // For a prism: half the length of vertices.
    uint64_t vertex_count;
} PresenceShape;

// Makes a sensor, which must exist, a compound volume. The parts move and turn with it, replace its own shape and any
// earlier parts, and act as one: a human is within the sensor while it is within any of them. With no parts, the
// sensor has its own shape again.
PresenceStatus presence_set_parts(PresenceWorld *world,
                                  uint64_t sensor,
                                  const PresenceShape *parts,
                                  uint32_t part_count);

/* ---- The tick and its results ---- */

// A reason to leave: the human was removed. A leave's reason is the two REMOVED bits that hold. If neither does, it
// is those of DISABLED, UNAUTHORISED and NOWHERE that hold. If none does, it is OUTSIDE.
#define PRESENCE_LEFT_HUMAN_REMOVED 1

// A reason to leave: the sensor was removed.
#define PRESENCE_LEFT_SENSOR_REMOVED 2

// A reason to leave: either of the two is disabled, or the sensor became count-only.
#define PRESENCE_LEFT_DISABLED 4

// A reason to leave: the sensor no longer admits the human.
#define PRESENCE_LEFT_UNAUTHORISED 8

// A reason to leave: either of the two is nowhere.
#define PRESENCE_LEFT_NOWHERE 16

// A reason to leave: the human is beyond the exit margin, after the linger time or a teleport. Or the two are in
// different realms.
#define PRESENCE_LEFT_OUTSIDE 32

// A sensor and a human.
typedef struct PresencePair {
    // The sensor's id.
    uint64_t sensor;
    // The human's id.
    uint64_t human;
} PresencePair;

// What a tick found. The arrays belong to the world and are never NULL. They stay valid and unchanged until its
// next successful tick, copy or restore, or its end, whatever is set or removed meanwhile.
typedef struct PresenceTick {
    // sizeof(PresenceTick), set by the caller.
    uint32_t struct_size;
    // The length of sensor_ids and counts.
    uint32_t sensor_count;
    // Humans without a good position, disabled or not.
    uint32_t humans_nowhere;
    // Sensors without a good position, disabled or not.
    uint32_t sensors_nowhere;
    // The length of enters.
    uint64_t enter_count;
    // The length of leaves and leave_reasons.
    uint64_t leave_count;
    // Every sensor, ascending. So with ids from 0 to n - 1, a sensor's id is its index.
    const uint64_t *sensor_ids;
    // The number of members of each sensor, lingering ones too.
    const uint32_t *counts;
    // Ascending by sensor, then by human.
    const PresencePair *enters;
    // Ascending by sensor, then by human. Apply them before the enters.
    const PresencePair *leaves;
    // PRESENCE_LEFT_* bits for each leave.
    const uint32_t *leave_reasons;
#if UINTPTR_MAX == 0xFFFFFFFFu
    // Keeps the next field aligned.
    uint32_t reserved;
#endif
    // The length of changed.
    uint64_t changed_count;
    // Ascending indices into sensor_ids and counts: the sensors whose count differs from that of the same id at the
    // tick before, or from 0 if there was none.
    const uint32_t *changed;
#if UINTPTR_MAX == 0xFFFFFFFFu
    // Keeps the next field aligned.
    uint32_t reserved2;
#endif
    // The length of passes.
    uint64_t pass_count;
    // The humans that crossed a swept sensor since the last tick, without entering. Ascending by sensor, then by
    // human.
    const PresencePair *passes;
#if UINTPTR_MAX == 0xFFFFFFFFu
    // Leaves the struct without tail padding.
    uint32_t reserved3;
#endif
} PresenceTick;

// Advances the world by dt seconds, which must be finite and >= 0.
//
// With d = human - sensor, and every step rounded to the world's precision (no fused multiply-add), within(r) means
// `(d.x*d.x + d.y*d.y) + d.z*d.z < r*r`.
//
// An authorised human enters, and so becomes a member, when within(radius). A member that is not
// within(radius + exit_margin) is outside. Its first tick outside starts a clock at 0, each further one adds that
// tick's dt, and it leaves once clock >= linger * (1 - 1e-6): at once when linger is 0. Coming back clears the
// clock, and changing the sensor's values does not. Every other reason to leave takes effect at once. Every enter is
// matched by exactly one leave, unless the world is destroyed or rewound first.
//
// docs/shapes.md has the tests for other shapes, bodies and sweeps, docs/tick.md the rules for dwell times, and
// docs/who-counts.md those for realms and following.
//
// A tick that would end with more than max_pairs members does not happen. It returns PRESENCE_LIMIT_EXCEEDED, and
// you may remove or shrink something and tick again. So does a tick with more passes than that, or more pairs
// that wait out a dwell time, or in which sensors reach billions of humans that they do not admit: docs/limits.md
// has that limit.
//
// It also ticks the devices, reactions, senses and interest management, each of which has its own get_last_tick.
// Their limits can refuse a tick too, and so can candidates that wait for presence_senses_resolve.
PresenceStatus presence_tick(PresenceWorld *world, double dt, PresenceTick *out);

// Gives what the last successful tick did, again. After a copy or a restore, that is the tick that the world went
// back to. Before the first tick it is empty.
PresenceStatus presence_get_last_tick(const PresenceWorld *world, PresenceTick *out);

/* ---- Admitting and blocking humans by id ---- */

// Gives a sensor, which must exist, a list of the only ids that it admits, in place of any earlier one. Its masks
// still apply. The ids may come in any order, repeat, or not exist yet. An empty list admits nobody.
PresenceStatus presence_set_list(PresenceWorld *world, uint64_t sensor, const uint64_t *humans, uint32_t count);

// Takes away a sensor's list, so that it admits any id. An unknown sensor is ignored.
PresenceStatus presence_clear_list(PresenceWorld *world, uint64_t sensor);

// Keeps the sensor of each pair, which must exist, from admitting that id. A block lasts until it is lifted or the
// sensor is removed, whatever becomes of the human.
PresenceStatus presence_block_pairs(PresenceWorld *world, const PresencePair *pairs, uint32_t count);

// Lifts blocks. Pairs that are not blocked are ignored.
PresenceStatus presence_unblock_pairs(PresenceWorld *world, const PresencePair *pairs, uint32_t count);

/* ---- Questions about one sensor, one human or one pair ---- */

// Gives a sensor's count. This and the next three functions answer as of the last tick, whatever was set or removed
// since. An id that the last tick did not know is no error: it counts 0 and has no pairs.
PresenceStatus presence_get_count(const PresenceWorld *world, uint64_t sensor, uint32_t *out);

// Gives 1 if a human is a member of a sensor, lingering or not, and otherwise 0.
PresenceStatus presence_is_inside(const PresenceWorld *world, uint64_t sensor, uint64_t human, uint32_t *out);

// Lists the ids of a sensor's members, ascending. out gets the first of them, at most capacity, and count gets how
// many there are in all. So count > capacity means that the list was cut. With a capacity of 0, out may be NULL.
PresenceStatus presence_copy_members(const PresenceWorld *world,
                                     uint64_t sensor,
                                     uint64_t *out,
                                     uint32_t capacity,
                                     uint32_t *count);

// Lists the ids of the sensors that a human is a member of, in the manner of presence_copy_members.
PresenceStatus presence_copy_sensors_of(const PresenceWorld *world,
                                        uint64_t human,
                                        uint64_t *out,
                                        uint32_t capacity,
                                        uint32_t *count);

/* ---- Parts of the sensors-by-humans bit matrix, filled in on demand ---- */

// Which bits: the members.
#define PRESENCE_BITS_INSIDE 0

// Which bits: exactly the pairs in the last tick's enters.
#define PRESENCE_BITS_ENTERED 1

// Which bits: exactly the pairs in the last tick's leaves.
#define PRESENCE_BITS_LEFT 2

// Copies a window of the sensors-by-humans bit matrix, as of the last tick, to out, which has
// sensor_count * words_per_sensor words. Bit b of `out[s * words_per_sensor + w]` is about sensor first_sensor + s
// and human first_human + 64 * w + b. The bits of unknown ids, and of those past 2^64, are 0.
PresenceStatus presence_copy_bits(const PresenceWorld *world,
                                  uint32_t which,
                                  uint64_t first_sensor,
                                  uint32_t sensor_count,
                                  uint64_t first_human,
                                  uint32_t words_per_sensor,
                                  uint64_t *out);

// Like presence_copy_bits, for any lists of ids: in any order, and with repeats or unknown ids. With
// words = (human_count + 63) / 64, out has sensor_count * words words, and bit b of `out[s * words + w]` is about
// `sensors[s]` and `humans[64 * w + b]`. Spare bits are 0.
PresenceStatus presence_copy_bits_for_ids(const PresenceWorld *world,
                                          uint32_t which,
                                          const uint64_t *sensors,
                                          uint32_t sensor_count,
                                          const uint64_t *humans,
                                          uint32_t human_count,
                                          uint64_t *out);

/* ---- Queries ---- */

// A query's flag: its edge compares with <= instead of <.
#define PRESENCE_QUERY_INCLUSIVE 1

// Whom a query finds: those that a sensor with the same values would admit.
typedef struct PresenceFilter {
    // sizeof(PresenceFilter).
    uint32_t struct_size;
    // PRESENCE_QUERY_INCLUSIVE, or 0.
    uint32_t flags;
    uint64_t realm;
    uint64_t kinds;
    uint64_t allow;
    uint64_t require;
    uint64_t deny;
} PresenceFilter;

// A human that a query found.
typedef struct PresenceHit {
    // Its id.
    uint64_t human;
    // From the query's point to its centre, computed in the world's precision.
    double distance_squared;
} PresenceHit;

// Rows for presence_find_humans_batch, each a sphere and a filter. Every default is zero, except that of x.
typedef struct PresenceQueries {
    // sizeof(PresenceQueries).
    uint32_t struct_size;
    // The number of rows.
    uint32_t count;
    PresenceColumn x;
    PresenceColumn y;
    PresenceColumn z;
    PresenceColumn radius;
    PresenceColumn realm;
    PresenceColumn kinds;
    PresenceColumn allow;
    PresenceColumn require;
    PresenceColumn deny;
    // PRESENCE_QUERY_INCLUSIVE, or 0.
    PresenceColumn flags;
} PresenceQueries;

// Lists the humans within any of some shapes, in the manner of presence_copy_members. filter may be NULL, for
// everyone in realm 0. A human that is disabled or nowhere is never found.
//
// This and the next three functions search the state of the last tick. Unless the world has the flag
// PRESENCE_WORLD_KEEP_LAST_TICK, they are refused from the first call that sets, removes, lists or blocks anything
// until the next successful tick.
PresenceStatus presence_find_humans(const PresenceWorld *world,
                                    const PresenceShape *parts,
                                    uint32_t part_count,
                                    const PresenceFilter *filter,
                                    uint64_t *out,
                                    uint32_t capacity,
                                    uint32_t *count);

// Lists the enabled sensors of a realm whose shape holds a point, in the manner of presence_copy_members. Margins and
// masks play no part.
PresenceStatus presence_find_sensors(const PresenceWorld *world,
                                     double x,
                                     double y,
                                     double z,
                                     uint64_t realm,
                                     uint64_t *out,
                                     uint32_t capacity,
                                     uint32_t *count);

// Writes the k humans nearest to a point to out, ascending by distance and then by id. It looks only at those within
// radius, which is >= 0 and may be infinite. count gets how many it wrote, which is k unless there are fewer.
PresenceStatus presence_find_nearest(const PresenceWorld *world,
                                     double x,
                                     double y,
                                     double z,
                                     double radius,
                                     const PresenceFilter *filter,
                                     PresenceHit *out,
                                     uint32_t k,
                                     uint32_t *count);

// Finds the humans within each of many spheres, in parallel. starts gets queries->count + 1 numbers: the hits of
// query i, ascending by id, are those of out from `starts[i]` up to `starts[i + 1]`. out gets the first capacity hits,
// so a last start above capacity means that the list was cut. With a capacity of 0, out may be NULL.
PresenceStatus presence_find_humans_batch(const PresenceWorld *world,
                                          const PresenceQueries *queries,
                                          uint64_t *starts,
                                          PresenceHit *out,
                                          uint64_t capacity);

/* ---- Saving and rollback ---- */

// Gives the bytes that presence_save would write now.
PresenceStatus presence_get_snapshot_size(const PresenceWorld *world, uint64_t *out);

// Writes a snapshot to out, and its length to size. It is refused if capacity is too small.
//
// A snapshot holds all that later ticks depend on: the rows, the members, their clocks, max_pairs, the game
// systems, and whatever was set or removed since the last tick. Worlds that had the same calls give the same bytes,
// and every later version of the library opens them. docs/snapshots.md has the format.
PresenceStatus presence_save(const PresenceWorld *world, uint8_t *out, uint64_t capacity, uint64_t *size);

// Rewinds a world to a snapshot of the same precision. Every later tick is byte for byte what it would have been in
// the world that was saved. The world keeps its own threads, jobs, back end and flags.
//
// It causes no events, and ends the life of the last tick's arrays. Until the next tick, counts and members are those
// of the snapshot, and the rest of presence_get_last_tick is empty or 0. Data that is cut or corrupt gets
// PRESENCE_INVALID_ARGUMENT, and data from a newer library PRESENCE_UNSUPPORTED.
PresenceStatus presence_restore(PresenceWorld *world, const uint8_t *data, uint64_t size);

// Rewinds a world to a copy of source, which must have the same precision and flags. It is many times as fast as a
// save and a restore, and allocates only where the world has not held as much since it was made or restored. The
// world keeps its own threads, jobs and back end.
//
// It causes no events, and ends the life of the last tick's arrays. Copying a world over itself does nothing.
PresenceStatus presence_world_copy(PresenceWorld *world, const PresenceWorld *source);

// Gives a hash of all that a snapshot would hold, for finding desyncs. It allocates nothing. Worlds that had the same
// calls have the same hash on any machine, with the same version of the library. It is no defence against cheating.
PresenceStatus presence_get_state_hash(const PresenceWorld *world, uint64_t *out);

/* ---- Origin shift ---- */

// Adds x, y and z, which must be finite, to the position of every human and sensor that is somewhere, in all realms,
// and to where each was at the last tick. Each sum is taken in doubles and then rounded to the world's precision.
//
// Only that rounding can cause an event or a pass, and clocks keep running. For queries it counts as a set call, and
// for presence_remove_unset_humans it does not.
PresenceStatus presence_shift_world(PresenceWorld *world, double x, double y, double z);

/* ---- Debug drawing ---- */

// A sensor's state: its count was 0 at the last tick.
#define PRESENCE_STATE_EMPTY 0

// A sensor's state: its count was more, and not only through members that linger.
#define PRESENCE_STATE_OCCUPIED 1

// A sensor's state: all of its members were outside, with their clocks running.
#define PRESENCE_STATE_LINGERING 2

// A sensor's state: it has the flag PRESENCE_SENSOR_DISABLED.
#define PRESENCE_STATE_DISABLED 3

// A line of a sensor's outline, in the world's coordinates.
typedef struct PresenceSegment {
    // One end.
    double from[3];
    // The other.
    double to[3];
    // The sensor's id.
    uint64_t sensor;
    // One of PRESENCE_STATE_*, the same for all of a sensor's segments.
    uint32_t state;
    // The index of the part that it belongs to, or 0 for a sensor without parts.
    uint32_t part;
} PresenceSegment;

// Lists the outlines of a realm's sensors whose shape comes within radius of a point, ascending by sensor. radius may
// be infinite. out gets the first segments, at most capacity, and count gets how many there are in all.
//
// Shapes are as they were last set, so it works before any tick, and states are as of the last tick. A side without
// end is cut off at radius from the point, or at the shape's own size if that is more. For that, an infinite radius is
// the distance to the farthest sensor. Exit margins are not drawn.
PresenceStatus presence_draw_sensors(const PresenceWorld *world,
                                     double x,
                                     double y,
                                     double z,
                                     double radius,
                                     uint64_t realm,
                                     PresenceSegment *out,
                                     uint64_t capacity,
                                     uint64_t *count);

/* ---- What the last tick cost ---- */

// Figures for a profiler or an overlay. Unlike results, they vary between machines, runs and versions.
typedef struct PresenceStats {
    // sizeof(PresenceStats), set by the caller.
    uint32_t struct_size;
    // The back end in use: one of PRESENCE_SIMD_*, and never BEST.
    uint32_t simd;
    // The most threads that a call may use.
    uint32_t threads;
    // The threads that the world has started to help the caller's: 0 until it was large enough to gain from them.
    uint32_t threads_started;
    // The humans that exist now.
    uint32_t humans;
    // The sensors that exist now, with any that the library keeps for its own use.
    uint32_t sensors;
    // The members of all sensors at the last tick, which max_pairs limits.
    uint64_t members;
    // The distances that the last tick computed.
    uint64_t pairs_tested;
    // Bytes that the world's buffers hold now, spare capacity included.
    uint64_t memory_bytes;
    // The last successful presence_tick, by the wall clock: the sum of the next three.
    double tick_seconds;
    // Bringing the spatial order up to date.
    double order_seconds;
    // Testing distances.
    double scan_seconds;
    // Ordering the events and writing the results, and the work of the game systems up to any veto.
    double event_seconds;
    // How much of that tick, and of the set calls before it, was spent in steps that threads shared.
    double parallel_seconds;
} PresenceStats;

// Gives the world's statistics.
PresenceStatus presence_get_stats(const PresenceWorld *world, PresenceStats *out);

/* ---- Devices: the sensors that players build and wire ---- */

// The largest radius of a device, in metres. docs/devices.md has all of their rules.
#define PRESENCE_DEVICE_MAX_SETTING 250

// A device's flag: it is a motion sensor, which counts everyone in one grid cell. That is fixed until it is removed.
#define PRESENCE_DEVICE_MOTION 1

// A device's flag: another world is its authority. It counts nobody, and shows what it is told.
#define PRESENCE_DEVICE_REPLICA 2

// An update's flag: the setting was written.
#define PRESENCE_UPDATE_SETTING 256

// Rows for presence_devices_set. Every default is zero, unless stated.
typedef struct PresenceDevices {
    // sizeof(PresenceDevices).
    uint32_t struct_size;
    // The number of rows.
    uint32_t count;
    // Without an ids column, row i is first_id + i, which must not wrap.
    uint64_t first_id;
    // Any 64-bit values.
    PresenceColumn ids;
    // The default is NaN, so a device that was never placed is nowhere.
    PresenceColumn x;
    // No axis is special.
    PresenceColumn y;
    // No axis is special.
    PresenceColumn z;
    // The radius in metres, of any type: cut toward zero and clamped to 0..250, with NaN as 0. The default is 2. It is
    // also how a save is loaded, and how a replica is given an update.
    PresenceColumn setting;
    // Who counts, as for a sensor. A motion sensor ignores this and the next three.
    PresenceColumn kinds;
    // As for a sensor.
    PresenceColumn allow;
    // As for a sensor.
    PresenceColumn require;
    // As for a sensor.
    PresenceColumn deny;
    // As for a sensor.
    PresenceColumn realm;
    // Any of PRESENCE_DEVICE_MOTION and PRESENCE_DEVICE_REPLICA.
    PresenceColumn flags;
    // The edge of the grid cells, of which a motion sensor watches the one that it is in. It is from 1e-6 to 1e12, and
    // the default is 2.
    PresenceColumn cell_size;
    // What a replica shows from the next tick on. It is unsigned.
    PresenceColumn quantity;
} PresenceDevices;

// A device whose quantity differs from that of the tick before. It is triggered while that is above 0.
typedef struct PresenceDeviceChange {
    // Its id.
    uint64_t device;
    // Its quantity now.
    uint32_t quantity;
    // Its quantity at the tick before, or 0 if it is new.
    uint32_t before;
} PresenceDeviceChange;

// What an authority has to send to a device's replicas.
typedef struct PresenceDeviceUpdate {
    // Its id.
    uint64_t device;
    // PRESENCE_UPDATE_SETTING.
    uint32_t flags;
    // Its radius.
    uint8_t setting;
    // 0.
    uint8_t reserved[3];
} PresenceDeviceUpdate;

// A board with power has gone on or off.
typedef struct PresenceSignal {
    // Its id.
    uint64_t board;
    // 1 if any of its devices is triggered, and otherwise 0.
    uint32_t is_on;
    // 0.
    uint32_t reserved;
} PresenceSignal;

// What the last tick found for the devices. The arrays ascend by id, and live as those of a PresenceTick do.
typedef struct PresenceDeviceTick {
    // sizeof(PresenceDeviceTick), set by the caller.
    uint32_t struct_size;
    // The length of changes.
    uint32_t change_count;
    // The length of updates.
    uint32_t update_count;
    // The length of board_signals.
    uint32_t board_signal_count;
    // The quantities that changed.
    const PresenceDeviceChange *changes;
    // The authorities whose setting was written before that tick.
    const PresenceDeviceUpdate *updates;
    // The boards that now differ from what they were last told.
    const PresenceSignal *board_signals;
} PresenceDeviceTick;

// Adds the ids that are new and updates the others, by the rules of presence_set_humans. Devices have ids of their
// own, as do boards, reactions, level volumes and safe zones.
PresenceStatus presence_devices_set(PresenceWorld *world, const PresenceDevices *rows);

// Removes devices. Unknown ids are ignored. An id that is removed and set again is a new device, with the defaults.
PresenceStatus presence_devices_remove(PresenceWorld *world, const uint64_t *ids, uint32_t count);

// Writes one byte to out for each of some devices, which must exist: its setting. That is all that a save holds, and
// all the state that a joining client needs besides the quantity.
PresenceStatus presence_devices_copy_settings(const PresenceWorld *world,
                                              const uint64_t *ids,
                                              uint32_t count,
                                              uint8_t *out);

// Links a board to these devices, in place of any earlier ones. The ids may come in any order, repeat, or not exist
// yet. A new board has power, and is off.
PresenceStatus presence_devices_set_board(PresenceWorld *world,
                                          uint64_t board,
                                          const uint64_t *devices,
                                          uint32_t count);

// Says whether the computers of some boards, which must exist, have power: 1 or 0. A board without it gets no signal,
// and catches up when it returns.
PresenceStatus presence_devices_set_power(PresenceWorld *world,
                                          const uint64_t *boards,
                                          uint32_t count,
                                          uint32_t is_powered);

// Removes boards, without a signal. Unknown ids are ignored.
PresenceStatus presence_devices_remove_boards(PresenceWorld *world, const uint64_t *boards, uint32_t count);

// Gives what the last successful tick found. Its lists are empty before the first, and after a restore.
PresenceStatus presence_devices_get_last_tick(const PresenceWorld *world, PresenceDeviceTick *out);

/* ---- A device's logic port and knob ---- */

// A value of the logic port: the count. A motion sensor's is 0 or 1.
#define PRESENCE_LOGIC_ACTIVATE 9

// A value of the logic port: the radius. A motion sensor has none.
#define PRESENCE_LOGIC_SETTING 12

// A value of the logic port: the count.
#define PRESENCE_LOGIC_QUANTITY 27

// A value can be read.
#define PRESENCE_CAN_READ 1

// A value can be written.
#define PRESENCE_CAN_WRITE 2

// A press of the knob: one metre less.
#define PRESENCE_KNOB_DOWN 0

// A press of the knob: one metre more.
#define PRESENCE_KNOB_UP 1

// Added to either, for the modifier key: ten metres.
#define PRESENCE_KNOB_MODIFIER 2

// Gives the PRESENCE_CAN_* bits of a value of the logic port. Any number may be asked about, and any id: what a device
// does not have gives 0, as does a device that does not exist.
PresenceStatus presence_devices_get_permissions(const PresenceWorld *world,
                                                uint64_t device,
                                                uint32_t logic,
                                                uint32_t *out);

// Reads the logic port. A count is that of the last tick, and the setting is as it was last written.
PresenceStatus presence_devices_read(const PresenceWorld *world, uint64_t device, uint32_t logic, double *out);

// Writes the setting, as the column of that name does. Any other value is refused, as is any write to a replica.
PresenceStatus presence_devices_write(PresenceWorld *world, uint64_t device, uint32_t logic, double value);

// Says what a press of the knob would do. step gets what it would add before clamping: -10, -1, 1 or 10. setting gets
// the present radius. A motion sensor has no knob.
PresenceStatus presence_devices_preview_knob(const PresenceWorld *world,
                                             uint64_t device,
                                             uint32_t knob,
                                             int32_t *step,
                                             uint32_t *setting);

// Presses the knob, which is a write to the setting. A replica refuses it: send the press to the device's authority.
PresenceStatus presence_devices_turn_knob(PresenceWorld *world, uint64_t device, uint32_t knob);

/* ---- Reactions: what a designer has written for enter and leave ---- */

// The bit of a human's access that marks it as an interactor. Nobody else sets a reaction off.
#define PRESENCE_INTERACTOR 9223372036854775808ull

// A reaction's shape: all within radius. docs/reactions.md has all of their rules, and the grammar of tags.
#define PRESENCE_REACTION_SHAPE_SPHERE 0

// A reaction's shape: a box of three sizes.
#define PRESENCE_REACTION_SHAPE_BOX 1

// A reaction's shape: every level volume with its volume_tag, those that are added later too.
#define PRESENCE_REACTION_SHAPE_VOLUME 2

// A reaction's shape: none. You say who is inside, with presence_reactions_report.
#define PRESENCE_REACTION_SHAPE_NONE 3

// A reaction's flag: nobody is inside.
#define PRESENCE_REACTION_DISABLED 1

// A reaction's flag: it fires for each human, and not only for the first one in and the last one out.
#define PRESENCE_REACTION_EACH_HUMAN 2

// The most bytes in one text. Every text is UTF-8, and ends in a NUL.
#define PRESENCE_MAX_TEXT 65536

// The most bytes in one name.
#define PRESENCE_MAX_NAME 256

// The most tags in one text.
#define PRESENCE_MAX_TAGS 256

// The most gates of one tag.
#define PRESENCE_MAX_GATES 16

// Rows for presence_reactions_set. Every default is zero, unless stated.
typedef struct PresenceReactions {
    // sizeof(PresenceReactions).
    uint32_t struct_size;
    // The number of rows.
    uint32_t count;
    // Without an ids column, row i is first_id + i, which must not wrap.
    uint64_t first_id;
    // Any 64-bit values.
    PresenceColumn ids;
    // Any id. Reactions with the same one share the states of their @ and # targets.
    PresenceColumn owner;
    // The owner's position. The default is NaN, so a reaction that was never placed is nowhere.
    PresenceColumn x;
    // No axis is special.
    PresenceColumn y;
    // No axis is special.
    PresenceColumn z;
    // The owner's quaternion, of any length, finite and not zero. Give all four columns or none. The default is 0, 0,
    // 0, 1.
    PresenceColumn rotation_x;
    // See rotation_x.
    PresenceColumn rotation_y;
    // See rotation_x.
    PresenceColumn rotation_z;
    // See rotation_x.
    PresenceColumn rotation_w;
    // The owner's scale, which is finite. The default is 1, 1, 1.
    PresenceColumn scale_x;
    // See scale_x.
    PresenceColumn scale_y;
    // See scale_x.
    PresenceColumn scale_z;
    // PRESENCE_REACTION_SHAPE_SPHERE, BOX, VOLUME or NONE.
    PresenceColumn shape;
    // Of a sphere. This and the next three are >= 0, may be infinite, and are never NaN.
    PresenceColumn radius;
    // A box's whole lengths along its own axes, each above 0.
    PresenceColumn size_x;
    // See size_x.
    PresenceColumn size_y;
    // See size_x.
    PresenceColumn size_z;
    // From the owner to the shape's centre, in the owner's frame. It is finite.
    PresenceColumn offset_x;
    // See offset_x.
    PresenceColumn offset_y;
    // See offset_x.
    PresenceColumn offset_z;
    // A box's own quaternion, in the owner's frame, by the rules of rotation_x. A sphere ignores it.
    PresenceColumn turn_x;
    // See turn_x.
    PresenceColumn turn_y;
    // See turn_x.
    PresenceColumn turn_z;
    // See turn_x.
    PresenceColumn turn_w;
    // Of a box or a sphere, as for a sensor.
    PresenceColumn realm;
    // Of a box or a sphere, as for a sensor. Only interactors count in any case.
    PresenceColumn allow;
    // Any of PRESENCE_REACTION_DISABLED and PRESENCE_REACTION_EACH_HUMAN.
    PresenceColumn flags;
    // The tags that every row of the call fires on entering, such as "!Start @Lift ?@Generator:Running". With NULL,
    // known rows keep theirs and new ones have none. The same goes for the next two.
    const char *enter_tags;
    // Likewise on leaving.
    const char *leave_tags;
    // For the shape VOLUME: one name, or "" for no volumes.
    const char *volume_tag;
#if UINTPTR_MAX == 0xFFFFFFFFu
    // Leaves the struct without tail padding.
    uint32_t reserved;
#endif
} PresenceReactions;

// Adds the ids that are new and updates the others, by the rules of presence_set_humans. If a text is refused,
// presence_last_error gives the line, the column and what was expected.
PresenceStatus presence_reactions_set(PresenceWorld *world, const PresenceReactions *rows);

// Removes reactions. Unknown ids are ignored. Whoever is inside leaves at the next tick, which fires the leave tags.
PresenceStatus presence_reactions_remove(PresenceWorld *world, const uint64_t *ids, uint32_t count);

// Says that humans have entered (1) or left (0) reactions. In each pair, sensor is the reaction. For an enter it must
// exist and have the shape NONE, and a leave that matches no enter is ignored. The last report before a tick counts.
// From that tick on it holds, until the next report or until the human is removed.
PresenceStatus presence_reactions_report(PresenceWorld *world,
                                         const PresencePair *pairs,
                                         uint32_t count,
                                         uint32_t is_inside);

/* ---- The level volumes of reactions ---- */

// Adds or updates level volumes. They are sensors with ids of their own, which admit only interactors, and are neither
// count-only nor swept. Every row gets the tags, such as "Pool, Water", in place of its own. With NULL, known rows
// keep theirs and new ones have none.
PresenceStatus presence_reactions_set_volumes(PresenceWorld *world, const PresenceSensors *rows, const char *tags);

// As presence_set_parts, for a level volume.
PresenceStatus presence_reactions_set_volume_parts(PresenceWorld *world,
                                                   uint64_t volume,
                                                   const PresenceShape *parts,
                                                   uint32_t part_count);

// Removes level volumes, and their tags. Unknown ids are ignored.
PresenceStatus presence_reactions_remove_volumes(PresenceWorld *world, const uint64_t *ids, uint32_t count);

/* ---- What reactions fire, and the states of their targets ---- */

// An action's flag: it is one of the leave tags.
#define PRESENCE_ACTION_LEAVE 1

// An action's flag: its tag ends in ^.
#define PRESENCE_ACTION_CARET 2

// A tag that has fired.
typedef struct PresenceAction {
    // The reaction's id.
    uint64_t reaction;
    // Who set it off.
    uint64_t human;
    // The reaction's owner.
    uint64_t owner;
    // The verb's key. Compare keys and not names, so that it makes no difference how a name was typed.
    uint64_t verb_key;
    // That of the target's name.
    uint64_t target_key;
    // The tick's text + verb is the verb, exactly as it was typed.
    uint32_t verb;
    // Likewise the target's name.
    uint32_t target;
    // The target's mark: '@' for a group of the owner, '#' for a part of it, or '%' for another actor.
    uint32_t scope;
    // Any of PRESENCE_ACTION_*.
    uint32_t flags;
} PresenceAction;

// What the last tick fired. The arrays live as those of a PresenceTick do.
typedef struct PresenceReactionTick {
    // sizeof(PresenceReactionTick), set by the caller.
    uint32_t struct_size;
    // The bytes of text.
    uint32_t text_size;
    // The length of actions.
    uint64_t action_count;
    // All leave tags and then all enter tags. Each half ascends by reaction, then by human, and then has the tags in
    // the order in which they were typed.
    const PresenceAction *actions;
    // Holds the actions' names, each ended by a NUL.
    const char *text;
} PresenceReactionTick;

// Gives what the last successful tick fired. That is nothing before the first, and after a restore.
PresenceStatus presence_reactions_get_last_tick(const PresenceWorld *world, PresenceReactionTick *out);

// Gives the key of a name, which has no mark. It is the same in any letter case, on any machine and in any version.
PresenceStatus presence_reactions_get_key(const char *name, uint64_t *out);

// Gives a target, such as "@Generator", a state of one word, as a verb that is fired at it does. "" takes its state
// away. For a % target the owner makes no difference.
PresenceStatus presence_reactions_set_state(PresenceWorld *world,
                                            uint64_t owner,
                                            const char *target,
                                            const char *state);

// Gives the key of a target's state, or 0 if it has none.
PresenceStatus presence_reactions_get_state(const PresenceWorld *world,
                                            uint64_t owner,
                                            const char *target,
                                            uint64_t *out);

// Takes away the states of the @ and # targets of some owners that are gone. States outlast reactions, and the leave
// tags of a removed one fire in the next tick, so call it after that. Each call looks at every state in the world.
PresenceStatus presence_reactions_clear_states(PresenceWorld *world, const uint64_t *owners, uint32_t count);

/* ---- Senses: what each NPC knows of ---- */

// A target was within the range and the cone. docs/senses.md has all the rules.
#define PRESENCE_SENSED_SEEN 1

// A target was within the listen range, and noisy.
#define PRESENCE_SENSED_HEARD 2

// A target has been reported lost since it was last sensed.
#define PRESENCE_SENSED_LOST 4

// Rows for presence_senses_set. An NPC is the human of the same id, which gives it its position, realm and kind.
typedef struct PresenceNpcs {
    // sizeof(PresenceNpcs).
    uint32_t struct_size;
    // The number of rows.
    uint32_t count;
    // Without an ids column, row i is first_id + i, which must not wrap.
    uint64_t first_id;
    // Any 64-bit values.
    PresenceColumn ids;
    // Where it faces: finite, and of any length. With the default of 0, 0, 0 it has no vision cone.
    PresenceColumn forward_x;
    // See forward_x.
    PresenceColumn forward_y;
    // See forward_x.
    PresenceColumn forward_z;
    // What dot(forward, direction) must reach, from -1 to 1. The default is -0.8.
    PresenceColumn cone;
    // How far it sees. The default is 10. This and the next four are >= 0, may be infinite, and are never NaN.
    PresenceColumn range;
    // How far it hears. The default is 10.
    PresenceColumn listen_range;
    // Beyond this a known target is lost. The default is 40.
    PresenceColumn lost_range;
    // Seconds from one look to the next. The default is 0.5.
    PresenceColumn interval;
    // Seconds that a record lasts. The default is 10.
    PresenceColumn memory;
    // Whom it senses, as for a sensor.
    PresenceColumn kinds;
    // As for a sensor. It makes targeting opt-in.
    PresenceColumn allow;
    // As for a sensor.
    PresenceColumn require;
    // As for a sensor. It hides staff.
    PresenceColumn deny;
} PresenceNpcs;

// Which sightings are put to you, and how.
typedef struct PresenceVeto {
    // sizeof(PresenceVeto).
    uint32_t struct_size;
    // 0.
    uint32_t flags;
    // Unless it is 0, only the NPCs with the bit of their kind in it.
    uint64_t npc_kinds;
    // Likewise for the targets.
    uint64_t target_kinds;
    // With NULL you poll: read the candidates after each tick, and call presence_senses_resolve.
    PresenceVetoCallback callback;
    // Its first argument.
    void *context;
} PresenceVeto;

// What the last tick found for the NPCs. In each pair, sensor is the NPC and human the target, and each array ascends
// by the two. The arrays live as those of a PresenceTick do, but only until presence_senses_resolve succeeds.
typedef struct PresenceSensesTick {
    // sizeof(PresenceSensesTick), set by the caller.
    uint32_t struct_size;
    // 0.
    uint32_t reserved;
    // The length of candidates.
    uint64_t candidate_count;
    // The length of lost.
    uint64_t lost_count;
    // The length of forgotten.
    uint64_t forgotten_count;
    // The length of sensed.
    uint64_t sensed_count;
    // What waits for presence_senses_resolve. Until then, the other three are empty.
    const PresenceCandidate *candidates;
    // Known targets that went beyond the lost range, or were removed. Apply these first.
    const PresencePair *lost;
    // Records that have ended. Apply these second.
    const PresencePair *forgotten;
    // Records that were made, and lost targets that were sensed again.
    const PresencePair *sensed;
} PresenceSensesTick;

// What an NPC knows of one target.
typedef struct PresenceMemory {
    // The target's id.
    uint64_t target;
    // Where it was when it was last sensed.
    double position[3];
    // Seconds since then.
    double age;
    // Any of PRESENCE_SENSED_*.
    uint32_t flags;
    // 0.
    uint32_t reserved;
} PresenceMemory;

// Adds the NPCs that are new and updates the others, by the rules of presence_set_humans. Their humans need not exist
// yet.
PresenceStatus presence_senses_set(PresenceWorld *world, const PresenceNpcs *rows);

// Removes NPCs, but not their humans. Unknown ids are ignored. The next tick reports their records as forgotten.
PresenceStatus presence_senses_remove(PresenceWorld *world, const uint64_t *ids, uint32_t count);

// Says that some humans made a noise. It is 0 seconds old at the next tick, and can be heard up to 1 second.
PresenceStatus presence_senses_make_noise(PresenceWorld *world, const uint64_t *humans, uint32_t count);

// Gives you a veto from the next tick on. NULL takes it away. The kinds are part of the state that is saved and
// copied, and the callback stays with this world. So set it again after loading a saved game.
PresenceStatus presence_senses_set_veto(PresenceWorld *world, const PresenceVeto *veto);

// Answers all of the last tick's candidates, with a byte for each: 0 lets it be recorded. That completes the tick, so
// ask for its results again. While any candidate waits, presence_tick is refused. With none, count is 0 and it does
// nothing.
PresenceStatus presence_senses_resolve(PresenceWorld *world, const uint8_t *vetoes, uint64_t count);

// Gives what the last successful tick found. Its lists are empty before the first, and a restore brings back only the
// candidates.
PresenceStatus presence_senses_get_last_tick(const PresenceWorld *world, PresenceSensesTick *out);

// Lists what an NPC knew at the last tick, ascending by target, in the manner of presence_copy_members. An id that
// was no NPC then knows nothing.
PresenceStatus presence_senses_copy_memories(const PresenceWorld *world,
                                             uint64_t npc,
                                             PresenceMemory *out,
                                             uint32_t capacity,
                                             uint32_t *count);

/* ---- Safe zones, in which NPCs record nobody ---- */

// Rows for presence_senses_set_zones.
typedef struct PresenceSafeZones {
    // sizeof(PresenceSafeZones).
    uint32_t struct_size;
    // The number of rows.
    uint32_t count;
    // Without an ids column, row i is first_id + i, which must not wrap.
    uint64_t first_id;
    // Any 64-bit values.
    PresenceColumn ids;
    // The default is NaN, so a zone that was never placed is nowhere.
    PresenceColumn x;
    // No axis is special.
    PresenceColumn y;
    // No axis is special.
    PresenceColumn z;
    // Its edge is inclusive. Less than 1 is taken for 1, and NaN is refused. The default is 30.
    PresenceColumn radius;
    // As for a sensor.
    PresenceColumn realm;
    // A bit for each kind that it protects. The default of 0 protects all.
    PresenceColumn kinds;
} PresenceSafeZones;

// One safe zone's values as they are stored. Setting them again gives the same zone, so a save needs no more.
typedef struct PresenceSafeZone {
    uint64_t id;
    double position[3];
    double radius;
    uint64_t realm;
    uint64_t kinds;
    // 0.
    uint64_t reserved[5];
} PresenceSafeZone;

// Adds the ids that are new and updates the others, by the rules of presence_set_humans.
PresenceStatus presence_senses_set_zones(PresenceWorld *world, const PresenceSafeZones *rows);

// Removes safe zones. Unknown ids are ignored.
PresenceStatus presence_senses_remove_zones(PresenceWorld *world, const uint64_t *ids, uint32_t count);

// Lists the safe zones that exist now, ascending by id, in the manner of presence_copy_members. It allocates.
PresenceStatus presence_senses_copy_zones(const PresenceWorld *world,
                                          PresenceSafeZone *out,
                                          uint32_t capacity,
                                          uint32_t *count);

/* ---- Interest management: its settings. docs/interest-settings.md has their rules ---- */

// An entity's priority, which chooses its tiers.
#define PRESENCE_PRIORITY_NORMAL 0

// Updated more often.
#define PRESENCE_PRIORITY_HIGH 1

// Updated less often.
#define PRESENCE_PRIORITY_LOW 2

// Updated only when it is near.
#define PRESENCE_PRIORITY_BACKGROUND 3

// An issue's severity: the settings can be used.
#define PRESENCE_SEVERITY_WARNING 1

// An issue's severity: presence_interest_configure refuses them until they are corrected.
#define PRESENCE_SEVERITY_ERROR 2

// How often the members of one priority are updated. A divisor is once in so many ticks, or 0 for never.
typedef struct PresenceTiers {
    // The edge of the near band, inclusive.
    double near_radius;
    // The edge of the middle band, inclusive.
    double far_radius;
    // The divisor of the near band.
    int32_t near_divisor;
    // The divisor of the middle band.
    int32_t mid_divisor;
    // The divisor beyond that.
    int32_t far_divisor;
    // 1 if the other fields count, zeros too. Otherwise 0.
    uint32_t is_set;
} PresenceTiers;

// The defaults are in brackets. A number that is 0 means its default, unless flags has PRESENCE_EXACT_ZEROS.
typedef struct PresenceInterestSettings {
    // sizeof(PresenceInterestSettings).
    uint32_t struct_size;
    // Any of PRESENCE_EXACT_ZEROS and PRESENCE_NOT_PLANAR.
    uint32_t flags;
    // An entity without a radius of its own enters a set within this (120).
    double radius;
    // A member stays for so much further (16).
    double exit_margin;
    // And then for so long (1).
    double linger_seconds;
    // The most that an entity's radius, a focus's half size and the lead count for (1024).
    double max_radius;
    // Evaluations of each client in a second (4).
    double eval_hz;
    // The size of a region (64).
    double cell_size;
    // Regions are subscribed so much beyond the exit radius (32).
    double subscribe_margin;
    // How long a region that nobody needs is kept (3).
    double region_linger_seconds;
    // How long a link to a worker outlasts its last region (10).
    double link_linger_seconds;
    // From one full list of the regions to the next (30).
    double resync_seconds;
    // How far a clamped hint may be from the pawn (60).
    double hint_max_distance;
    // The most hints of one client in a second (5).
    double hint_max_hz;
    // The speed that you expect no focus to pass (12).
    double max_focus_speed;
    // How far an entity may go between two updates, or 0 for any way (4).
    double max_travel_per_update;
    // How far ahead of a fast pawn its lead focus is (0.5).
    double focus_lead_seconds;
    // The edge of the near band (30).
    double near_radius;
    // The edge of the middle band (80).
    double far_radius;
    // A tick that spends more milliseconds on interest management is slow, unless this is 0 (2).
    double partition_warn_filter_ms;
    // Foci of one client (8).
    int32_t max_foci;
    // Explicit ids of one client (16).
    int32_t max_explicit_per_client;
    // Entities in one client's far tier (64).
    int32_t far_max_entities;
    // The divisor of the middle band, at normal priority (4).
    int32_t mid_divisor;
    // The divisor beyond that (12).
    int32_t far_divisor;
    // The fewest chunks that a client loads on each side of its own (1).
    int32_t client_load_radius_cells;
    // A region with more entities is crowded, unless this is 0 (2000).
    int32_t partition_warn_entities;
    // One of PRESENCE_AXIS_*.
    uint32_t up_axis;
    // Replaces the tiers of PRESENCE_PRIORITY_HIGH, if it is set.
    PresenceTiers high;
    // Likewise for PRESENCE_PRIORITY_LOW.
    PresenceTiers low;
    // Likewise for PRESENCE_PRIORITY_BACKGROUND.
    PresenceTiers background;
} PresenceInterestSettings;

// Something that is wrong with settings. Both texts are C strings.
typedef struct PresenceIssue {
    // PRESENCE_SEVERITY_WARNING or PRESENCE_SEVERITY_ERROR.
    uint32_t severity;
    // The field's name, such as "radius" or "high.far_radius".
    char field[36];
    // What it was, why that will not do, and what is used.
    char message[160];
} PresenceIssue;

// Fills in the default of every setting, and PRESENCE_EXACT_ZEROS.
PresenceStatus presence_interest_default_settings(PresenceInterestSettings *out);

// Writes the settings that would be used to used, which may be the same struct, and lists the issues in the manner of
// presence_copy_members. It succeeds whatever their severity. world_cell and ghost_band are 0 if you have none.
PresenceStatus presence_interest_validate(const PresenceInterestSettings *settings,
                                          double world_cell,
                                          double ghost_band,
                                          PresenceInterestSettings *used,
                                          PresenceIssue *out,
                                          uint32_t capacity,
                                          uint32_t *count);

// Uses some settings, as corrected, from now on. Those with an error are refused.
PresenceStatus presence_interest_configure(PresenceWorld *world, const PresenceInterestSettings *settings);

// Gives the settings in use.
PresenceStatus presence_interest_get_settings(const PresenceWorld *world, PresenceInterestSettings *out);

/* ---- Interest management: what follows from its settings ---- */

// What follows from settings, for the size of the chunks that clients load.
typedef struct PresenceInterestDerived {
    // sizeof(PresenceInterestDerived), set by the caller.
    uint32_t struct_size;
    // 1 if chunk_load_lead_seconds is under 4, which deserves a warning.
    uint32_t is_lead_short;
    // Beyond this a member lingers.
    double exit_radius;
    // Within this a region is needed.
    double subscribe_radius;
    // Seconds from one evaluation of a client to the next.
    double eval_interval;
    // How long a chunk at the edge of the ring has to load. It may be infinite.
    double chunk_load_lead_seconds;
    // The chunks on each side of a focus's in which a member can stand.
    uint32_t near_cells;
    // Those and the margin.
    uint32_t chunk_ring;
    // The chunks around all foci of a client, from 64 to 4096.
    uint32_t max_container_rows;
    // 0.
    uint32_t reserved;
} PresenceInterestDerived;

// Gives what follows from some settings, as corrected, for chunks of a size and a margin of further chunks.
PresenceStatus presence_interest_derive(const PresenceInterestSettings *settings,
                                        double content_cell,
                                        int32_t margin,
                                        PresenceInterestDerived *out);

// Gives the way from a pawn to its lead focus, or zeros if it has none. velocity and out are three doubles each.
PresenceStatus presence_interest_lead_offset(const PresenceInterestSettings *settings,
                                             const double *velocity,
                                             double *out);

// Gives the radii and divisors of one of PRESENCE_PRIORITY_*.
PresenceStatus presence_interest_tiers_for(const PresenceInterestSettings *settings,
                                           uint32_t priority,
                                           PresenceTiers *out);

// Gives a divisor as it is capped for an entity's speed, when a tick lasts so many seconds.
PresenceStatus presence_interest_cap_for_speed(const PresenceInterestSettings *settings,
                                               int32_t divisor,
                                               double speed,
                                               double tick,
                                               int32_t *out);

/* ---- Interest management: entities and clients. docs/interest.md has all the rules ---- */

// An entity's flag: it is in the set of every client that is authorised for it, wherever it is.
#define PRESENCE_ENTITY_ALWAYS 1

// An entity's flag: it is a focus of its owner.
#define PRESENCE_ENTITY_FOCUS 2

// A hint mode: the hint is pulled to within hint_max_distance of the pawn.
#define PRESENCE_HINT_CLAMPED 0

// A hint mode: it is used as it is.
#define PRESENCE_HINT_FREE 1

// A hint mode: it is dropped.
#define PRESENCE_HINT_OFF 2

// Rows for presence_interest_set_entities. Every human is an entity, and has the defaults until it is named here.
typedef struct PresenceEntities {
    // sizeof(PresenceEntities).
    uint32_t struct_size;
    // The number of rows.
    uint32_t count;
    // Without an ids column, row i is first_id + i, which must not wrap.
    uint64_t first_id;
    // Humans that exist.
    PresenceColumn ids;
    // How far it is relevant, or 0 for the setting. This and the next two are >= 0, may be infinite, and are never
    // NaN.
    PresenceColumn radius;
    // How far it is in the far tier, or 0.
    PresenceColumn far_tier_radius;
    // Lengths in a second. A fast entity is updated more often.
    PresenceColumn speed;
    // One of PRESENCE_PRIORITY_*.
    PresenceColumn priority;
    // The human that it rides on, which must exist. The default is PRESENCE_NO_ID.
    PresenceColumn carrier;
    // The client that always has it, which need not exist. The default is PRESENCE_NO_ID.
    PresenceColumn owner;
    // Any of PRESENCE_ENTITY_*.
    PresenceColumn flags;
} PresenceEntities;

// Rows for presence_interest_set_clients.
typedef struct PresenceClients {
    // sizeof(PresenceClients).
    uint32_t struct_size;
    // The number of rows.
    uint32_t count;
    // Without an ids column, row i is first_id + i, which must not wrap.
    uint64_t first_id;
    // Any 64-bit values.
    PresenceColumn ids;
    // The human that it plays, which need not exist yet. The default is PRESENCE_NO_ID.
    PresenceColumn pawn;
    // The pawn's velocity, finite, from which the lead focus follows.
    PresenceColumn velocity_x;
    // See velocity_x.
    PresenceColumn velocity_y;
    // See velocity_x.
    PresenceColumn velocity_z;
    // Of the foci that are not from presence_interest_set_foci: finite and above 0. The default is 1.
    PresenceColumn scale;
    // One of PRESENCE_HINT_*.
    PresenceColumn hint_mode;
    // What it is authorised for, as for a sensor.
    PresenceColumn kinds;
    // As for a sensor.
    PresenceColumn allow;
    // As for a sensor.
    PresenceColumn require;
    // As for a sensor.
    PresenceColumn deny;
} PresenceClients;

// A point or a box that a client sees from. Its numbers are finite.
typedef struct PresenceFocus {
    // Where it is.
    double centre[3];
    // Half its size along each of the world's axes: >= 0, and all 0 for a point.
    double half_size[3];
    // What radii are multiplied by: >= 0, where 0 means 1.
    double scale;
    // The only realm that it sees.
    uint64_t realm;
} PresenceFocus;

// Gives humans their values for interest management. Columns that are absent keep theirs, and removing the human ends
// them. A call that would leave a cycle of carriers, or an entity under more than 32, is refused.
PresenceStatus presence_interest_set_entities(PresenceWorld *world, const PresenceEntities *rows);

// Adds the clients that are new and updates the others, by the rules of presence_set_humans.
PresenceStatus presence_interest_set_clients(PresenceWorld *world, const PresenceClients *rows);

// Removes clients, with their foci, explicit ids and hints. Unknown ids are ignored. The next tick despawns all that
// they held.
PresenceStatus presence_interest_remove_clients(PresenceWorld *world, const uint64_t *ids, uint32_t count);

// Replaces the foci that you have given a client, which must exist, by the first max_foci of these. taken gets how
// many that is, and may be NULL.
PresenceStatus presence_interest_set_foci(PresenceWorld *world,
                                          uint64_t client,
                                          const PresenceFocus *foci,
                                          uint32_t count,
                                          uint32_t *taken);

// Replaces the entities that a client, which must exist, has wherever they are, by the first max_explicit_per_client
// different ids of these. taken gets how many that is, and may be NULL. It does not depend on which of them exist or
// are authorised.
PresenceStatus presence_interest_set_explicit(PresenceWorld *world,
                                              uint64_t client,
                                              const uint64_t *ids,
                                              uint32_t count,
                                              uint32_t *taken);

// Passes on a point of three doubles that a client, which must exist, wants to see. Any values are safe: a hint that
// is bad or comes too soon is dropped, which is no error. With NULL the client's hint is cleared, at any time. taken
// gets 1 for a hint that was taken and otherwise 0, and may be NULL.
PresenceStatus presence_interest_hint(PresenceWorld *world, uint64_t client, const double *point, uint32_t *taken);

/* ---- Interest management: what to send to each client ---- */

// A list of entities for each client. That of `clients[c]` is from `ids[starts[c]]` to before `ids[starts[c + 1]]`.
typedef struct PresenceIdLists {
    // One more than there are clients. The first is 0.
    const uint64_t *starts;
    // All the lists, one after the other.
    const uint64_t *ids;
} PresenceIdLists;

// What the last tick found for the clients. Send the lists in this order. The arrays live as those of a PresenceTick
// do.
typedef struct PresenceInterestTick {
    // sizeof(PresenceInterestTick), set by the caller.
    uint32_t struct_size;
    // The length of clients.
    uint32_t client_count;
    // Those that exist or have just been removed, ascending.
    const uint64_t *clients;
    // Members that left the set: passengers before their carriers, then by id.
    PresenceIdLists despawns;
    // PRESENCE_LEFT_* for each of despawns.ids. SENSOR_REMOVED is about the client.
    const uint32_t *despawn_reasons;
    // Those that left the far tier, other than into the set, by id.
    PresenceIdLists far_leaves;
    // Those that entered the set: carriers before their passengers, then by id.
    PresenceIdLists spawns;
    // Those that entered the far tier, by id.
    PresenceIdLists far_enters;
    // Members that are due, new or not: the most often updated first, then by id.
    PresenceIdLists updates;
    // At an evaluation, those that were in the far tier and still are, by id.
    PresenceIdLists far_updates;
} PresenceInterestTick;

// Figures for a dashboard, as of the last tick. They are no part of results, snapshots or hashes.
typedef struct PresenceInterestStats {
    // sizeof(PresenceInterestStats), set by the caller.
    uint32_t struct_size;
    // 1 if filter_ms is over partition_warn_filter_ms.
    uint32_t is_slow;
    // The ticks that have been slow since the world was made or restored.
    uint64_t slow_ticks;
    // The time that the tick spent on interest management.
    double filter_ms;
    // The clients that it evaluated.
    uint64_t evaluations;
    // In all sets and far tiers together, which max_pairs limits.
    uint64_t members;
} PresenceInterestStats;

// Gives what the last successful tick found. It has no clients before the first, or after a restore.
PresenceStatus presence_interest_get_last_tick(const PresenceWorld *world, PresenceInterestTick *out);

// Lists a client's set at the last tick, ascending, in the manner of presence_copy_members. An id that was no client
// then holds nothing.
PresenceStatus presence_interest_copy_members(const PresenceWorld *world,
                                              uint64_t client,
                                              uint64_t *out,
                                              uint32_t capacity,
                                              uint32_t *count);

// Likewise, its far tier.
PresenceStatus presence_interest_copy_far(const PresenceWorld *world,
                                          uint64_t client,
                                          uint64_t *out,
                                          uint32_t capacity,
                                          uint32_t *count);

// Gives what the last tick's interest management cost.
PresenceStatus presence_interest_get_stats(const PresenceWorld *world, PresenceInterestStats *out);

/* ---- Interest management: regions and workers. docs/regions.md has all the rules ---- */

// A cell of cell_size in one realm. Lists of them ascend by realm, then by cell.
typedef struct PresenceRegion {
    // As a human's.
    uint64_t realm;
    // Its number along x, y and z. That of the up axis is 0 in a planar world.
    int32_t cell[3];
    // In the list of crowded regions, how many it holds. Otherwise 0, and ignored in input.
    uint32_t entities;
    // Its owner, or PRESENCE_NO_ID. In unsubscribes, the worker that it was subscribed at.
    uint64_t worker;
} PresenceRegion;

// What the last tick found for the regions of all clients together. Handle the lists in this order. The arrays live as
// those of a PresenceTick do.
typedef struct PresenceRegionsTick {
    // sizeof(PresenceRegionsTick), set by the caller.
    uint32_t struct_size;
    // 1 if resync is the full set, even an empty one. Otherwise 0.
    uint32_t is_resync;
    // The length of opened.
    uint64_t opened_count;
    // The length of unsubscribes.
    uint64_t unsubscribe_count;
    // The length of subscribes.
    uint64_t subscribe_count;
    // The length of closed.
    uint64_t closed_count;
    // The length of resync.
    uint64_t resync_count;
    // The length of crowded.
    uint64_t crowded_count;
    // Workers to open a link to, ascending.
    const uint64_t *opened;
    // Regions that are no longer needed, or have another owner.
    const PresenceRegion *unsubscribes;
    // Regions that are newly needed, or have another owner.
    const PresenceRegion *subscribes;
    // Workers whose link to close, ascending.
    const uint64_t *closed;
    // All subscribed regions, if is_resync.
    const PresenceRegion *resync;
    // A warning, once a second: regions that hold over partition_warn_entities.
    const PresenceRegion *crowded;
} PresenceRegionsTick;

// Says which worker owns each of some regions. The last write to a region wins.
PresenceStatus presence_interest_set_region_workers(PresenceWorld *world,
                                                    const PresenceRegion *regions,
                                                    uint32_t count);

// Gives what the last successful tick found. Its lists are empty before the first, and after a restore.
PresenceStatus presence_interest_get_last_regions_tick(const PresenceWorld *world, PresenceRegionsTick *out);

// Lists the regions that were subscribed at the last tick, in the manner of presence_copy_members.
PresenceStatus presence_interest_copy_regions(const PresenceWorld *world,
                                              PresenceRegion *out,
                                              uint32_t capacity,
                                              uint32_t *count);

// Likewise, the workers that had a link.
PresenceStatus presence_interest_copy_links(const PresenceWorld *world,
                                            uint64_t *out,
                                            uint32_t capacity,
                                            uint32_t *count);

/* ---- The probe, with which a client checks what it holds ---- */

// The most bytes of a probe's tag, as it is printed.
#define PRESENCE_PROBE_MAX_TAG 64

// It knows only what one client was told, and needs no world. What this header says of a world's failures, threads
// and memory holds for a probe too.
typedef struct PresenceProbe PresenceProbe;

// Gets a line, which is UTF-8 without a line break, and valid during the call. presence_probe_tick calls it on the
// calling thread. It must not throw, and a call on the same probe gets PRESENCE_BUSY.
typedef void (*PresenceProbeLog)(void *context, const char *line);

// How to make a probe. Every number is 0 or more, and the two times and the cell size are finite. A 0 means the
// default, unless flags has PRESENCE_EXACT_ZEROS.
typedef struct PresenceProbeDef {
    // sizeof(PresenceProbeDef).
    uint32_t struct_size;
    // One of PRESENCE_AXIS_*. 0 is Y.
    uint32_t up_axis;
    // Any of PRESENCE_EXACT_ZEROS and PRESENCE_NOT_PLANAR.
    uint64_t flags;
    // From one line to the next. With an exact 0, every tick makes one. The default is 1.
    double interval_seconds;
    // Replicas within this of the pawn are near. The default is 30.
    double near_radius;
    // Where the server lets an entity go: its radius plus its exit margin. The default is 136.
    double exit_radius;
    // How far past that a replica may be before it is beyond. The default is 24.
    double slack_distance;
    // It may be further by the way that the pawn makes in this time. The default is 1.6.
    double slack_seconds;
    // A pawn that is this fast has jumped, and its speed counts as 0. The default is 400.
    double jump_speed;
    // The edge of a chunk's cell. An exact 0 is refused. The default is 64.
    double cell_size;
    // What each line starts with, in square brackets: UTF-8 letters, digits and any of _-.':/#@+(). Spaces and
    // brackets around it are dropped, and spaces within it become a hyphen. NULL or "" is "presence-probe".
    const char *tag;
    // Gets each line, or is NULL.
    PresenceProbeLog log;
    // Its first argument, which must stay valid until the probe is destroyed.
    void *log_context;
#if UINTPTR_MAX == 0xFFFFFFFFu
    // Takes the place of padding.
    uint32_t reserved;
#endif
} PresenceProbeDef;

// Makes a probe that holds nothing and has no pawn. def may be NULL, for the defaults.
PresenceStatus presence_probe_create(const PresenceProbeDef *def, PresenceProbe **out);

// Frees a probe. NULL is ignored. From a callback of a call that is using the probe, it only sets the last error.
void presence_probe_destroy(PresenceProbe *probe);

// With 0, lines are still made and can be read, but the log is not called. A new probe has 1.
PresenceStatus presence_probe_set_logging(PresenceProbe *probe, uint32_t on);

// Advances by dt seconds, which must be finite and 0 or more, and makes a line if one is due. made_line gets 1 or 0,
// and may be NULL. It never allocates.
PresenceStatus presence_probe_tick(PresenceProbe *probe, double dt, uint32_t *made_line);

/* ---- What a probe is told ---- */

// A replica's flag: it is rightly held from afar, as what is always relevant, owned or asked for by id is. So it is
// never beyond and never an orphan, and nor is anything that travels with it.
#define PRESENCE_PROBE_EXEMPT 1

// A replica's flag: it is in the far tier. That exempts it too, and a spawn without this flag moves it up.
#define PRESENCE_PROBE_FAR_TIER 2

// Rows for presence_probe_spawn and presence_probe_update.
typedef struct PresenceProbeReplicas {
    // sizeof(PresenceProbeReplicas).
    uint32_t struct_size;
    // The number of rows.
    uint32_t count;
    // Without an ids column, row i is first_id + i, which must not wrap.
    uint64_t first_id;
    // The entities' ids.
    PresenceColumn ids;
    // The default is NaN, so a replica that was never placed is nowhere.
    PresenceColumn x;
    // The second coordinate.
    PresenceColumn y;
    // The third coordinate.
    PresenceColumn z;
    // The id of what it rides in. The default is PRESENCE_NO_ID. A passenger stands where its outermost held carrier
    // does, and has that one's exit radius.
    PresenceColumn carrier;
    // Its own radius plus the server's exit margin, 0 or more. It counts where it is larger than the probe's.
    PresenceColumn exit_radius;
    // Any of PRESENCE_PROBE_EXEMPT and PRESENCE_PROBE_FAR_TIER.
    PresenceColumn flags;
} PresenceProbeReplicas;

// Rows for presence_probe_set_foci: points or boxes around which the server also holds entities.
typedef struct PresenceProbeFoci {
    // sizeof(PresenceProbeFoci).
    uint32_t struct_size;
    // The number of rows.
    uint32_t count;
    // Without an ids column, row i is first_id + i, which must not wrap.
    uint64_t first_id;
    // Any 64-bit values. They have nothing to do with the entities' ids.
    PresenceColumn ids;
    // Of its centre. The default is NaN, so a focus that was never placed is nowhere.
    PresenceColumn x;
    // The second coordinate.
    PresenceColumn y;
    // The third coordinate.
    PresenceColumn z;
    // Its whole length along x, 0 or more. The default is 0.
    PresenceColumn size_x;
    // Likewise along y.
    PresenceColumn size_y;
    // Likewise along z.
    PresenceColumn size_z;
    // What it multiplies exit radii by, finite and above 0. The default is 1.
    PresenceColumn scale;
} PresenceProbeFoci;

// Tells of spawns, and of far enters with PRESENCE_PROBE_FAR_TIER. An id that is already held counts as a dup, unless
// it moves up from the far tier. Either way, the columns that are absent get their defaults.
PresenceStatus presence_probe_spawn(PresenceProbe *probe, const PresenceProbeReplicas *rows);

// Tells of poses, carriers, radii or flags. Absent columns keep their values, and ids that are not held are ignored.
PresenceStatus presence_probe_update(PresenceProbe *probe, const PresenceProbeReplicas *rows);

// Tells of despawns and far leaves. Ids that are not held only add to the count of despawns.
PresenceStatus presence_probe_despawn(PresenceProbe *probe, const uint64_t *ids, uint32_t count);

// Names the client's own entity, before or after it is spawned. PRESENCE_NO_ID is none.
PresenceStatus presence_probe_set_pawn(PresenceProbe *probe, uint64_t id);

// Adds the foci that are new and updates the others, by the rules of presence_set_humans. The pawn needs none.
PresenceStatus presence_probe_set_foci(PresenceProbe *probe, const PresenceProbeFoci *rows);

// Removes foci. Unknown ids are ignored.
PresenceStatus presence_probe_remove_foci(PresenceProbe *probe, const uint64_t *ids, uint32_t count);

// Tells of count chunks that are now loaded. cells has the x, y and z of each, of which a planar probe ignores the one
// that is up. A place is in the cell floor(place / cell_size). Until one is loaded, no replica is an orphan.
PresenceStatus presence_probe_load_chunks(PresenceProbe *probe, const int32_t *cells, uint32_t count);

// Likewise of chunks that are no longer loaded, however often they were. Unknown ones are ignored.
PresenceStatus presence_probe_unload_chunks(PresenceProbe *probe, const int32_t *cells, uint32_t count);

/* ---- What a probe found ---- */

// A probe's last line, and its figures before they were rounded. Each names its key. The faults are stuck, dup and
// carrierless: beyond and orphans may flicker.
typedef struct PresenceProbeReport {
    // sizeof(PresenceProbeReport), set by the caller.
    uint32_t struct_size;
    // replicas: entities held besides the pawn.
    uint32_t replica_count;
    // near: those within near_radius of the pawn.
    uint32_t near_count;
    // beyond: those that are further from every focus than the exit radius and the slack, and are not exempt.
    uint32_t beyond_count;
    // chunks: chunks that are loaded.
    uint32_t chunk_count;
    // orphans: replicas that stand in one that is not, and are not exempt.
    uint32_t orphan_count;
    // carrierless: passengers whose carrier is not held, and cycles of carriers.
    uint32_t carrierless_count;
    // stuck: replicas that were beyond or orphans in this line and the two before, and never back in between.
    uint32_t stuck_count;
    // dup: spawns of an id that was already held, in all.
    uint64_t dup_count;
    // spawns: in all.
    uint64_t spawn_count;
    // despawns: in all.
    uint64_t despawn_count;
    // How many lines have been made, this one included.
    uint64_t line_count;
    // t: the seconds of all ticks.
    double time;
    // pos: where the pawn stands. If there is none or it is nowhere, all three are NaN and the line says none.
    double position[3];
    // cell: the cell of that place, or zeros.
    int64_t cell[3];
    // dmin: the least distance of a replica from the pawn, or 0 if none can be measured.
    double least_distance;
    // dmax: likewise the greatest.
    double greatest_distance;
    // UTF-8 without a line break, ended by a NUL. It is valid until the probe's next tick, or until it is destroyed.
    const char *line;
    // Its bytes before the NUL.
    size_t line_size;
} PresenceProbeReport;

// Gives the last line and its figures. Before the first, the line is "" and line_count is 0.
PresenceStatus presence_probe_get_report(const PresenceProbe *probe, PresenceProbeReport *out);

#ifdef __cplusplus
}
#endif

#endif
