// Each function of the game systems and the probe, with literal answers.
#include "harness.hpp"

TEST(a_device_drives_its_board_and_has_a_port_and_a_knob) {
    World world = room();
    DeviceSystem &devices = world.devices();
    EXPECT_DONE(devices.set(Devices().ids(4).x(0).setting(3)));
    EXPECT_DONE(devices.set_board(1, {4}));
    EXPECT_DONE(devices.set_power({1}, false));
    EXPECT_DONE(world.tick(0));
    DeviceTick tick = *devices.get_last_tick();
    EXPECT(tick.changes().size() == 1 && tick.changes()[0].quantity == 2 && tick.board_signals().empty());
    EXPECT(*devices.read(4, PRESENCE_LOGIC_QUANTITY) == 2);
    EXPECT(*devices.get_permissions(4, PRESENCE_LOGIC_SETTING) == (PRESENCE_CAN_READ | PRESENCE_CAN_WRITE));

    EXPECT_DONE(devices.set_power({1}, true));
    EXPECT_DONE(devices.write(4, PRESENCE_LOGIC_SETTING, 20));
    const KnobPreview preview = *devices.preview_knob(4, PRESENCE_KNOB_DOWN | PRESENCE_KNOB_MODIFIER);
    EXPECT(preview.step == -10 && preview.setting == 20);
    EXPECT_DONE(devices.turn_knob(4, PRESENCE_KNOB_UP));
    EXPECT_DONE(world.tick(0));
    tick = *devices.get_last_tick();
    EXPECT(tick.updates().size() == 1 && tick.updates()[0].setting == 21);
    EXPECT(tick.board_signals().size() == 1 && tick.board_signals()[0].board == 1 && tick.board_signals()[0].is_on);
    std::vector<uint8_t> settings;
    EXPECT(devices.copy_settings({4, 4}, settings).ok() && settings == (std::vector<uint8_t>{21, 21}));

    EXPECT(devices.remove_boards({1}).ok() && !devices.set_power({1}, true).ok());
    EXPECT(devices.remove({4}).ok() && !devices.copy_settings({4}, settings).ok() && settings.size() == 2);
}

TEST(reactions_fire_by_volume_and_by_report) {
    World world = room();
    ReactionSystem &reactions = world.reactions();
    const auto fired = [&] {
        EXPECT_DONE(world.tick(0));
        const ReactionTick tick = *reactions.get_last_tick();
        std::string text;
        for (const PresenceAction &action : tick.actions()) (text += tick.verb(action)) += tick.target(action);
        return text;
    };
    EXPECT_DONE(world.set_humans(Humans().ids(3).access(PRESENCE_INTERACTOR)));
    EXPECT_DONE(reactions.set_volumes(Sensors().ids(5).x(0).radius(1), "Pool"));
    EXPECT_DONE(reactions.set(Reactions()
                                  .owner(8)
                                  .x(0)
                                  .shape(PRESENCE_REACTION_SHAPE_VOLUME)
                                  .volume_tag("pool")
                                  .enter_tags("!Open @Gate")
                                  .leave_tags("!Shut @Gate")));
    EXPECT(fired().empty());
    EXPECT_DONE(reactions.set_volume_parts(5, {Shape::sphere(1).at(9, 0, 0)}));
    EXPECT(fired() == "OpenGate" && *reactions.get_state(8, "@Gate") == *ReactionSystem::get_key("OPEN"));
    EXPECT(reactions.remove_volumes({5}).ok() && fired() == "ShutGate");

    EXPECT_DONE(reactions.set(Reactions().shape(PRESENCE_REACTION_SHAPE_NONE)));
    EXPECT(reactions.report({{0, 3}}, true).ok() && fired() == "OpenGate");
    EXPECT(reactions.remove({0}).ok() && fired() == "ShutGate");
    EXPECT_DONE(reactions.set_state(8, "@Gate", "Broken"));
    EXPECT(*reactions.get_state(8, "@Gate") == *ReactionSystem::get_key("broken"));
    EXPECT(reactions.clear_states({8}).ok() && *reactions.get_state(8, "@Gate") == 0);
    EXPECT(is_invalid(reactions.set(Reactions().enter_tags("!Open Gate")), "column 7"));
}

TEST(an_npc_senses_what_no_zone_or_veto_hides) {
    World world = room();
    SensesSystem &senses = world.senses();
    std::vector<PresenceSafeZone> zones;
    std::vector<PresenceMemory> memories;
    const auto not_one = [](Span<const PresenceCandidate> candidates, Span<uint8_t> vetoes) {
        for (size_t index = 0; index < vetoes.size(); index++) vetoes[index] = candidates[index].target == 1;
    };
    EXPECT_DONE(senses.set(Npcs().ids(0).interval(0).lost_range(20)));
    EXPECT_DONE(senses.set_zones(SafeZones().ids(6).x(9).radius(1)));
    EXPECT(*senses.copy_zones(zones) == 1 && zones[0].id == 6);
    EXPECT_DONE(senses.set_veto(Veto().use_callback(not_one)));
    EXPECT_DONE(senses.make_noise({2}));
    EXPECT(world.tick(0.1).ok() && flat(senses.get_last_tick()->sensed()) == (Ids{0, 2}));
    EXPECT(*senses.copy_memories(0, memories) == 1 && (memories[0].flags & PRESENCE_SENSED_HEARD));

    EXPECT(senses.remove_zones({6}).ok() && senses.set_veto(Veto()).ok() && world.tick(0.1).ok());
    EXPECT(senses.get_last_tick()->candidates().size() == 3);
    EXPECT(senses.resolve({1, 0, 0}).ok() && flat(senses.get_last_tick()->sensed()) == (Ids{0, 3}));
    EXPECT(senses.clear_veto().ok() && world.set_humans(Humans().ids(3).x(99)).ok() && world.tick(0.1).ok());
    EXPECT(flat(senses.get_last_tick()->sensed()) == (Ids{0, 1}) &&
           flat(senses.get_last_tick()->lost()) == (Ids{0, 3}));
    EXPECT(senses.remove({0}).ok() && world.tick(0.1).ok() && senses.get_last_tick()->forgotten().size() == 3);
}

TEST(a_veto_may_destroy_the_world_and_a_log_its_probe) {
    auto world = std::make_unique<World>(room());
    const auto veto = [&](Span<const PresenceCandidate>, Span<uint8_t>) { world.reset(); };
    EXPECT_DONE(world->senses().set(Npcs().interval(0)));
    EXPECT_DONE(world->senses().set_veto(Veto().use_callback(veto)));
    EXPECT(world
               ->tick(
                   0, [](Leave) {}, [](PresencePair) {})
               .ok() &&
           !world);

    std::unique_ptr<Probe> probe;
    const auto log = [&](const char *) { probe.reset(); };
    probe = std::make_unique<Probe>(*Probe::create(ProbeDef().use_log(log)));
    EXPECT(*probe->tick(1) && !probe);
}

TEST(interest_settings_are_checked_and_derived_without_a_world) {
    InterestSettings settings = *InterestSettings::defaults();
    std::vector<PresenceIssue> issues;
    EXPECT(settings.radius == 120 && settings.derive(64, 1)->exit_radius == 136);
    EXPECT(settings.tiers_for(PRESENCE_PRIORITY_NORMAL)->far_divisor == 12 &&
           *settings.cap_for_speed(12, 8, 0.25) == 2);
    EXPECT(*settings.lead_offset(60, 0, 80) == (std::array<double, 3>{30, 0, 40}));
    settings.radius = -1;
    EXPECT(settings.validate(issues)->radius == 120 && !issues.empty() && std::string(issues[0].field) == "radius");
}

TEST(each_client_gets_its_own_lists) {
    const float x[] = {0, 10, 500, 1000, 5000};
    World world = *World::create();
    InterestSystem &interest = world.interest();
    InterestSettings settings;
    Ids ids;
    settings.radius = 100;
    EXPECT(interest.configure(settings).ok() && interest.get_settings()->radius == 100);
    EXPECT_DONE(world.set_humans(Humans().x(x)));
    EXPECT_DONE(interest.set_entities(Entities().ids(2).far_tier_radius(600)));
    EXPECT_DONE(interest.set_clients(Clients().ids(20).pawn(0)));
    EXPECT_DONE(interest.set_clients(Clients().ids(21).hint_mode(PRESENCE_HINT_FREE)));
    EXPECT(*interest.set_foci(21, {PresenceFocus{{5000, 0, 0}, {}, 0, 0}}) == 1);
    EXPECT(*interest.set_explicit(21, {3, 3}) == 1);
    EXPECT_DONE(world.tick(1));
    auto clients = interest.get_last_tick()->clients();
    EXPECT(clients.size() == 2 && clients[0].client == 20 && ids_of(clients[0].spawns) == (Ids{0, 1}));
    EXPECT(ids_of(clients[0].far_enters) == Ids{2} && ids_of(clients[1].spawns) == (Ids{3, 4}));
    EXPECT(*interest.copy_members(21, ids) == 2 && ids == (Ids{3, 4}) && *interest.copy_far(20, ids) == 1);
    EXPECT(interest.get_stats()->members == 5);

    EXPECT(*interest.hint(20, 1, 2, 3) && !*interest.hint(20, 1, 2, 3) && interest.clear_hint(20).ok());
    EXPECT_DONE(world.tick(1));
    clients = interest.get_last_tick()->clients();
    EXPECT(ids_of(clients[0].updates) == (Ids{0, 1}) && ids_of(clients[0].far_updates) == Ids{2});

    EXPECT(world.remove_humans({1, 2}).ok() && interest.remove_clients({21}).ok() && world.tick(1).ok());
    clients = interest.get_last_tick()->clients();
    EXPECT(ids_of(clients[0].despawns) == Ids{1} && ids_of(clients[0].far_leaves) == Ids{2});
    EXPECT(clients[0].despawn_reasons[0] == PRESENCE_LEFT_HUMAN_REMOVED && clients[1].despawn_reasons.size() == 2);
    EXPECT(clients[1].despawn_reasons[0] == PRESENCE_LEFT_SENSOR_REMOVED);
}

TEST(regions_are_subscribed_and_dropped) {
    World world = *World::create();
    InterestSystem &interest = world.interest();
    InterestSettings settings;
    std::vector<PresenceRegion> regions;
    Ids links;
    settings.cell_size = 1000;
    settings.partition_warn_entities = 1;
    EXPECT_DONE(interest.configure(settings));
    EXPECT_DONE(world.set_humans(Humans(2).position(500, 0, 500)));
    EXPECT_DONE(interest.set_clients(Clients().pawn(0)));
    EXPECT_DONE(interest.set_region_workers({PresenceRegion{0, {0, 0, 0}, 0, 9}}));
    EXPECT_DONE(world.tick(1));
    RegionsTick tick = *interest.get_last_regions_tick();
    EXPECT(ids_of(tick.opened()) == Ids{9} && tick.subscribes().size() == 1 && tick.crowded()[0].entities == 2);
    EXPECT(*interest.copy_regions(regions) == 1 && regions[0].worker == 9 && *interest.copy_links(links) == 1);
    EXPECT_DONE(world.tick(30));
    tick = *interest.get_last_regions_tick();
    EXPECT(tick.is_resync() && tick.resync().size() == 1 && tick.subscribes().empty());

    EXPECT(interest.remove_clients({0}).ok() && world.tick(1).ok() && world.tick(4).ok());
    EXPECT(interest.get_last_regions_tick()->unsubscribes().size() == 1);
    EXPECT(world.tick(11).ok() && ids_of(interest.get_last_regions_tick()->closed()) == Ids{9});
}

TEST(a_probe_reports_what_it_was_told) {
    const float x[] = {0, 10, 1000};
    std::vector<std::string> lines;
    const auto log = [&](const char *line) { lines.emplace_back(line); };
    Probe probe = *Probe::create(ProbeDef().use_log(log));
    const auto next_report = [&] {
        EXPECT(*probe.tick(1));
        return *probe.get_report();
    };
    EXPECT(probe.set_pawn(0).ok() && probe.spawn(ProbeReplicas().x(x)).ok() && !*probe.tick(0.1));
    EXPECT_DONE(probe.load_chunks({{0, 0, 0}, {15, 0, 0}}));
    PresenceProbeReport report = next_report();
    EXPECT(report.replica_count == 2 && report.beyond_count == 1 && report.orphan_count == 0);
    EXPECT(lines == std::vector<std::string>{report.line});

    EXPECT(probe.set_logging(false).ok() && probe.set_foci(ProbeFoci().x(1000)).ok());
    EXPECT(probe.unload_chunks({{15, 0, 0}}).ok() && probe.update(ProbeReplicas().ids(1).x(20)).ok());
    report = next_report();
    EXPECT(report.beyond_count == 0 && report.orphan_count == 1 && report.least_distance == 20 && lines.size() == 1);
    EXPECT(probe.remove_foci({0}).ok() && probe.despawn({1}).ok());
    report = next_report();
    EXPECT(report.beyond_count == 1 && report.replica_count == 1);
    EXPECT(is_invalid(Probe().tick(1), "NULL"));
}
