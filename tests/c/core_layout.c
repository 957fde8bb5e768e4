/* Prints the constants, sizes and offsets of the core of the ABI, as the header that HEADER names has them. */
#include <stdio.h>

#include HEADER

#define CONSTANT(name) printf("constant %s %lld\n", #name, (long long)(name))
#define FIXED(type) printf("size %s %zu\n", #type, sizeof(type))
#define GROWING(type) printf("growing %s %zu\n", #type, sizeof(type))
#define FIELD(type, name) printf("field %s.%s %zu+%zu\n", #type, #name, offsetof(type, name), sizeof(((type *)0)->name))

int main(void) {
    CONSTANT(PRESENCE_OK);
    CONSTANT(PRESENCE_INVALID_ARGUMENT);
    CONSTANT(PRESENCE_LIMIT_EXCEEDED);
    CONSTANT(PRESENCE_OUT_OF_MEMORY);
    CONSTANT(PRESENCE_UNSUPPORTED);
    CONSTANT(PRESENCE_BUSY);
    CONSTANT(PRESENCE_INTERNAL);
    CONSTANT(PRESENCE_MAX_ROWS);
    CONSTANT(PRESENCE_STRIDE_REPEAT);
    CONSTANT(PRESENCE_F32);
    CONSTANT(PRESENCE_F64);
    CONSTANT(PRESENCE_U32);
    CONSTANT(PRESENCE_U64);
    CONSTANT(PRESENCE_U8);
    CONSTANT(PRESENCE_U16);
    CONSTANT(PRESENCE_I32);
    CONSTANT(PRESENCE_SIMD_BEST);
    CONSTANT(PRESENCE_SIMD_SCALAR);
    CONSTANT(PRESENCE_SIMD_128);
    CONSTANT(PRESENCE_SIMD_AVX2);
    CONSTANT(PRESENCE_SIMD_AVX512);
    CONSTANT(PRESENCE_HUMAN_DISABLED);
    CONSTANT(PRESENCE_SENSOR_DISABLED);
    CONSTANT(PRESENCE_SENSOR_INCLUSIVE);
    CONSTANT(PRESENCE_SENSOR_COUNT_ONLY);
    CONSTANT(PRESENCE_LEFT_HUMAN_REMOVED);
    CONSTANT(PRESENCE_LEFT_SENSOR_REMOVED);
    CONSTANT(PRESENCE_LEFT_DISABLED);
    CONSTANT(PRESENCE_LEFT_UNAUTHORISED);
    CONSTANT(PRESENCE_LEFT_NOWHERE);
    CONSTANT(PRESENCE_LEFT_OUTSIDE);
    CONSTANT(PRESENCE_BITS_INSIDE);
    CONSTANT(PRESENCE_BITS_ENTERED);
    CONSTANT(PRESENCE_BITS_LEFT);

    FIXED(PresenceStatus);

    FIXED(PresenceColumn);
    FIELD(PresenceColumn, data);
    FIELD(PresenceColumn, type);
    FIELD(PresenceColumn, stride);

    FIXED(PresencePair);
    FIELD(PresencePair, sensor);
    FIELD(PresencePair, human);

    GROWING(PresenceWorldDef);
    FIELD(PresenceWorldDef, struct_size);
    FIELD(PresenceWorldDef, threads);
    FIELD(PresenceWorldDef, precision);
    FIELD(PresenceWorldDef, simd);
    FIELD(PresenceWorldDef, max_pairs);

    GROWING(PresenceHumans);
    FIELD(PresenceHumans, struct_size);
    FIELD(PresenceHumans, count);
    FIELD(PresenceHumans, first_id);
    FIELD(PresenceHumans, ids);
    FIELD(PresenceHumans, x);
    FIELD(PresenceHumans, y);
    FIELD(PresenceHumans, z);
    FIELD(PresenceHumans, access);
    FIELD(PresenceHumans, flags);

    GROWING(PresenceSensors);
    FIELD(PresenceSensors, struct_size);
    FIELD(PresenceSensors, count);
    FIELD(PresenceSensors, first_id);
    FIELD(PresenceSensors, ids);
    FIELD(PresenceSensors, x);
    FIELD(PresenceSensors, y);
    FIELD(PresenceSensors, z);
    FIELD(PresenceSensors, radius);
    FIELD(PresenceSensors, exit_margin);
    FIELD(PresenceSensors, linger);
    FIELD(PresenceSensors, allow);
    FIELD(PresenceSensors, require);
    FIELD(PresenceSensors, deny);
    FIELD(PresenceSensors, flags);

    GROWING(PresenceTick);
    FIELD(PresenceTick, struct_size);
    FIELD(PresenceTick, sensor_count);
    FIELD(PresenceTick, humans_nowhere);
    FIELD(PresenceTick, sensors_nowhere);
    FIELD(PresenceTick, enter_count);
    FIELD(PresenceTick, leave_count);
    FIELD(PresenceTick, sensor_ids);
    FIELD(PresenceTick, counts);
    FIELD(PresenceTick, enters);
    FIELD(PresenceTick, leaves);
    FIELD(PresenceTick, leave_reasons);
    return 0;
}
