#include "arena.h"

static struct spawner_rules *draw_spawner(const char *rows)
{
    draw(rows);
    return &arena.rules.spawners[0];
}

static void start_with_medkits(const char *teams)
{
    arena.choices[0].type = MEDKIT;
    arena.rules.spawners[0].makes_flags = false;
    start(teams);
}

TEST(test_a_spawner_waits_repeats_and_stops_at_its_cap)
{
    struct spawner_rules *spawner = draw_spawner(LANE);
    spawner->first_ms = 500;
    spawner->every_ms = 2000;
    spawner->max = 2;
    start("12");
    steps(HZ / 2 - 1);
    EXPECT_INT(scene()->flag_count, 0);
    step();
    EXPECT_INT(scene()->flag_count, 1);
    steps(2 * HZ - 1);
    EXPECT_INT(scene()->flag_count, 1);
    step();
    EXPECT_INT(scene()->flag_count, 2);
    steps(10 * HZ);
    EXPECT_INT(heard(EVENT_FLAG_SPAWNED), 2);
}

TEST(test_a_carried_flag_counts_against_the_cap)
{
    draw_spawner(LANE)->every_ms = 100;
    start("12");
    put(0, 9, 0);
    steps(HZ);
    EXPECT_INT(heard(EVENT_FLAG_SPAWNED), 1);
}

TEST(test_each_capture_is_replaced_after_its_own_delay)
{
    struct spawner_rules *spawner = draw_spawner(LANE);
    spawner->first_ms = 100000;
    spawner->after_capture_ms = 3000;
    spawner->max = 2;
    start("12");
    put(0, 1, 0);
    for (int32_t i = 0; i < 2; i++) {
        give_flag(0, STANDARD);
        steps(HZ);
    }
    steps(HZ);
    EXPECT_INT(scene()->flag_count, 0);
    step();
    EXPECT_INT(scene()->flag_count, 1);
    steps(HZ);
    EXPECT_INT(scene()->flag_count, 2);
}

TEST(test_a_spawner_with_no_mark_on_the_map_is_idle)
{
    draw_spawner(LANE)->mark = 'c';
    start("12");
    steps(HZ);
    EXPECT_INT(scene()->flag_count, 0);
}

TEST(test_a_spawner_fills_free_marks_first)
{
    for (uint64_t seed = 0; seed < 20; seed++) {
        struct spawner_rules *spawner = draw_spawner("A1.aaa.2B");
        spawner->every_ms = 1;
        spawner->max = 3;
        arena.setup.seed = seed;
        start("12");
        steps(2);
        const struct flag_view *flags = scene()->flags;
        CU_ASSERT(flags[0].x != flags[1].x && flags[1].x != flags[2].x && flags[0].x != flags[2].x);
    }
}

TEST(test_types_are_chosen_by_weight)
{
    draw_spawner(LANE)->choice_count = 2;
    arena.choices[0].weight = 3;
    arena.choices[1] = (struct spawn_choice){GOLD, 1};
    int32_t gold_count = 0;
    for (arena.setup.seed = 0; arena.setup.seed < 1000; arena.setup.seed++) {
        start("12");
        gold_count += scene()->flags[0].type == GOLD;
    }
    CU_ASSERT(gold_count > 200 && gold_count < 300);
}

TEST(test_a_pickup_goes_into_the_inventory_and_is_replaced)
{
    draw_spawner(LANE)->after_capture_ms = 1000;
    start_with_medkits("12");
    EXPECT_INT(scene()->pickups[0].item, MEDKIT);
    put(0, 9, 0);
    step();
    CU_ASSERT(held(0, MEDKIT) == 1 && scene()->pickup_count == 0);
    EXPECT_INT(last_event(EVENT_ITEM).cause, ITEM_PICKED_UP);
    put(0, 3, 0);
    steps(HZ);
    EXPECT_INT(scene()->pickup_count, 1);
}

TEST(test_a_pickup_that_does_not_fit_stays_on_the_ground)
{
    draw(LANE);
    add_to_loadout(BOOTS, INVENTORY_STACKS_MAX);
    start_with_medkits("12");
    put(0, 9, 0);
    step();
    CU_ASSERT(held(0, MEDKIT) == 0 && scene()->pickup_count == 1);
}
