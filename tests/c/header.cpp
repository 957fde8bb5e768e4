// The header as C++: it compiles, may be included twice, and its functions have C linkage.
#include "presence.h"
#include "presence.h"

#include "expect.h"

int main() {
    const float zero = 0, radius = 1;
    PresenceWorld *world = nullptr;
    PresenceHumans humans{};
    PresenceSensors sensors{};
    PresenceTick tick{};
    humans.struct_size = sizeof humans;
    sensors.struct_size = sizeof sensors;
    tick.struct_size = sizeof tick;
    humans.count = sensors.count = 1;
    humans.x.data = sensors.x.data = &zero;
    sensors.radius.data = &radius;
    humans.x.type = sensors.x.type = sensors.radius.type = PRESENCE_F32;

    EXPECT_OK(presence_world_create(nullptr, &world));
    EXPECT_OK(presence_set_humans(world, &humans));
    EXPECT_OK(presence_set_sensors(world, &sensors));
    EXPECT_OK(presence_tick(world, 0, &tick));
    printf("count %u\n", static_cast<unsigned>(tick.counts[0]));
    presence_world_destroy(world);
}
