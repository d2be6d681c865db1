#include "arena.h"

#define PIT "A.1.a.2.B\n........."

static const char *map_name(void)
{
    return match_map(arena.match)->name;
}

static void travel_to_pit(void)
{
    order_travel(another_map("pit", PIT));
    steps(2);
}

/* Slot 0 has scrap, wears armour that adds health and a spell, and is hasted. */
static void start_laden(unsigned keep)
{
    draw(LANE);
    arena.rules.keep = keep;
    add_step(POTION_ACTION, "add_buff", HASTE, 0);
    add_step(ARMOUR_ACTION, "add_max_health", 20, 0);
    add_step(ARMOUR_ACTION, "grant_ability", SPELL, 0);
    add_to_loadout(POTION, 1);
    add_to_loadout(ARMOUR, 1);
    add_to_loadout(SCRAP, 4);
    start("12");
    handle(0, POTION, ITEM_USE);
    handle(0, ARMOUR, ITEM_EQUIP);
    step();
}

static void tie_the_race(void)
{
    order_score(1, 5);
    order_score(2, 5);
    step();
}

TEST(test_travel_passes_through_an_empty_world_and_keeps_scores_and_clock)
{
    draw(LANE);
    start("12");
    order_score(1, 2);
    order_travel(another_map("pit", PIT));
    step();
    CU_ASSERT(common().phase == PHASE_TRANSITION && match_world(arena.match) == 1);
    EXPECT_TEXT(match_destination(arena.match)->name, "pit");
    CU_ASSERT(scene()->flag_count == 0 && scene()->goal_count == 0 && !seen(0).placed);

    step();
    CU_ASSERT(common().phase == PHASE_WAITING && match_world(arena.match) == 2);
    CU_ASSERT_PTR_NULL(match_destination(arena.match));
    steps(HZ);
    play_on();
    EXPECT_INT(common().race_ends_at_tick, match_tick(arena.match) + 60 * HZ - 1);
    CU_ASSERT(score(1) == 2 && heard(EVENT_RACE_STARTED) == 1);
    EXPECT_TEXT(summary()->races[0].map, "pit");
}

TEST(test_travel_keeps_connection_seat_team_and_input_sequence)
{
    draw(LANE);
    start("21");
    uint32_t seq = hold(0, 1, 0, 90);
    travel_to_pit();
    CU_ASSERT(seen(0).presence == PRESENCE_CONNECTED && seen(0).team == 2 && own(0).ack == seq);
}

TEST(test_travel_makes_characters_flags_and_scene_items_anew)
{
    draw(LANE);
    start("12");
    int32_t uid = give_flag(0, GOLD);
    set_health(1, 0);
    hold(0, 1, 0, 90);
    travel_to_pit();
    play_on();
    steps(5);
    CU_ASSERT(seen(0).x == centre(2) && seen(0).aim == 0 && own(0).flag_count == 0);
    CU_ASSERT(!seen(1).knocked_out && own(1).health == 100);
    CU_ASSERT(scene()->flag_count == 1 && scene()->flags[0].uid > uid);
    EXPECT_INT(own(1).statistics.deaths, 1);
}

TEST(test_travel_copies_only_what_the_mode_keeps)
{
    for (unsigned keep = 0; keep < 8; keep++) {
        start_laden(keep);
        travel_to_pit();
        play_on();
        bool is_worn = keep & KEEP_EQUIPMENT;
        struct own_view view = own(0);
        EXPECT_INT(held(0, SCRAP), keep & KEEP_INVENTORY ? 4 : 0);
        CU_ASSERT(view.equipment_count == is_worn && view.ability_count == 4 + is_worn);
        EXPECT_INT(view.health, is_worn ? 120 : 100);
        EXPECT_INT(view.buffs[0].ends_at_tick,
                   keep & KEEP_BUFFS ? match_tick(arena.match) + 2 * HZ - 1 : 0);
    }
}

TEST(test_a_controller_is_kept_only_if_the_ability_list_is_the_same)
{
    for (int32_t differs = 0; differs < 2; differs++) {
        draw(LANE);
        arena.rules.race_count = 2;
        arena.rules.races[1].abilities.count -= differs;
        if (!differs) arena.rules.races[1].map = another_map("pit", PIT);
        start("12");
        cast(0, DASH);
        tie_the_race();
        EXPECT_INT(common().phase, PHASE_TRANSITION);
        step();
        play_on();
        EXPECT_INT(own(0).ability_count, 4 - differs);
        EXPECT_INT(answer(cast(0, DASH)), differs ? REFUSAL_NONE : REFUSAL_COOLDOWN);
    }
}

TEST(test_a_kit_reaches_the_next_match_only_if_the_mode_says_so)
{
    for (int32_t kept = 0; kept < 2; kept++) {
        start_laden(KEEP_INVENTORY | KEEP_EQUIPMENT | KEEP_BUFFS);
        arena.rules.keep_between_matches = kept;
        struct kit kit;
        match_pack_kit(arena.match, 0, &kit);

        arena.rules.loadout[2].count = 3;
        create();
        queue((struct command){COMMAND_JOIN, 0, .join = {0, 1, .kit = &kit}});
        step();
        CU_ASSERT(own(0).equipment_count == kept && own(0).buff_count == kept);
        /* The loadout tops up, never takes away, and counts what is worn. */
        CU_ASSERT(held(0, POTION) == 1 && held(0, SCRAP) == 3 + kept && held(0, ARMOUR) == !kept);
    }
}

TEST(test_a_travel_before_the_start_does_not_cost_the_loadout)
{
    draw(LANE);
    add_to_loadout(MEDKIT, 1);
    create();
    join(0, 1);
    travel_to_pit();
    CU_ASSERT(held(0, MEDKIT) == 1 && common().phase == PHASE_WAITING);

    join(1, 2);
    arrive(0);
    arrive(1);
    step();
    EXPECT_INT(common().phase, PHASE_COUNTDOWN);
    travel_to_pit();
    CU_ASSERT(held(0, MEDKIT) == 1 && held(1, MEDKIT) == 1);
}

TEST(test_commands_for_an_older_world_are_ignored_or_refused)
{
    draw(LANE);
    start("12");
    travel_to_pit();
    queue((struct command){COMMAND_READY, 0, 1});
    tell(1, COMMAND_READY);
    step();
    EXPECT_INT(common().phase, PHASE_WAITING);
    play_on();

    queue((struct command){COMMAND_INPUT, 0, 1, 50, .input = {MOTION_AXIS_MAX}});
    step();
    CU_ASSERT(seen(0).x == centre(2) && own(0).ack == 0 && heard(EVENT_REFUSED) == 0);
    queue((struct command){COMMAND_ABILITY, 0, 1, 51});
    EXPECT_INT(answer(51), REFUSAL_STALE_WORLD);
    EXPECT_INT(own(0).ack, 51);
}

TEST(test_a_slow_client_is_not_waited_for_past_the_timeout)
{
    draw(LANE);
    start("12");
    travel_to_pit();
    steps(5 * HZ - 1);
    EXPECT_INT(common().phase, PHASE_WAITING);
    step();
    EXPECT_INT(common().phase, PHASE_COUNTDOWN);
}

TEST(test_orders_during_a_travel_are_taken_in_turn)
{
    draw(LANE);
    arena.rules.countdown_ms = 0;
    start("12");
    const struct map *maps[] = {another_map("pit", PIT), arena.maps[0]};
    int32_t ordered = 0;
    while (match_can_queue_travel(arena.match)) {
        order_travel(maps[ordered++ % 2]);
        step();
    }
    for (int32_t taken = 0; taken < ordered; taken++) {
        EXPECT_INT(match_world(arena.match), 2 + taken);
        CU_ASSERT(match_map(arena.match) == maps[taken % 2] && common().phase == PHASE_WAITING);
        tell(0, COMMAND_READY);
        tell(1, COMMAND_READY);
        steps(3);
    }
    CU_ASSERT(ordered > 2 && common().phase == PHASE_PLAYING);
}

TEST(test_a_player_who_joins_during_a_travel_is_placed_in_the_new_map)
{
    draw(LANE);
    start("12");
    order_travel(another_map("pit", PIT));
    step();
    join(2, 2);
    step();
    EXPECT_INT(seen(2).x, centre(6));
}

TEST(test_maps_rotate_between_matches)
{
    draw(LANE);
    arena.maps[1] = another_map("pit", PIT);
    arena.rules.map_count = 2;
    for (arena.setup.rotation = 0; arena.setup.rotation < 4; arena.setup.rotation++) {
        create();
        EXPECT_TEXT(map_name(), arena.setup.rotation % 2 ? "pit" : "drawn");
    }
}

TEST(test_a_race_with_no_map_stays_where_an_admin_last_travelled)
{
    draw(LANE);
    arena.rules.race_count = 2;
    start("12");
    travel_to_pit();
    play_on();
    tie_the_race();
    EXPECT_INT(common().phase, PHASE_COUNTDOWN);
    EXPECT_TEXT(map_name(), "pit");
}

TEST(test_a_race_with_no_map_returns_from_the_previous_races_own)
{
    draw(LANE);
    arena.rules.race_count = 2;
    arena.rules.races[0].map = another_map("pit", PIT);
    start("12");
    tie_the_race();
    step();
    EXPECT_TEXT(map_name(), "drawn");
    EXPECT_TEXT(summary()->races[0].map, "pit");
}

TEST(test_an_equal_copy_of_the_map_needs_no_travel)
{
    draw(LANE);
    arena.rules.race_count = 2;
    arena.rules.races[1].map = another_map("drawn", LANE);
    start("12");
    tie_the_race();
    EXPECT_INT(common().phase, PHASE_COUNTDOWN);
}
