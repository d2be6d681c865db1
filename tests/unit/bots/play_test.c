/* What bots do about flags, opponents and teammates, and how they take and leave seats. */
#include "bots/arena.h"

/* clang-format off */
static const char *const hall[] = {
    "################################",
    "#.............................B#",
    "#A...............1....a........#",
    "#.............................2#",
    "################################", NULL};

/* The opponent starts next to the flag, and far from their goal. */
static const char *const theft[] = {
    "############################",
    "#A.........................#",
    "#2a...........1...........B#",
    "#..........................#",
    "############################", NULL};

/* The opponent is shut in, close to the bot's way. */
static const char *const screened[] = {
    "####################",
    "#A1...............a#",
    "##.#################",
    "##.................#",
    "##################.#",
    "#B.........2.......#",
    "####################", NULL};
/* clang-format on */

TEST(test_a_bot_fetches_and_captures)
{
    struct arena *arena = arena_create(hall, "{}");
    arena_start(arena, "aB", 1);
    CU_ASSERT_TRUE(arena_run_until(arena, &arena->transfers[TRANSFER_REACH], 3, 30));
    EXPECT_INT(arena_own(arena, 0).statistics.captures, 3);
    EXPECT_INT(arena->refusals, 0);
    arena_destroy(arena);
}

TEST(test_a_bot_intercepts_a_carrier)
{
    struct arena *arena = arena_create(theft, "{'abilities': []}");
    arena_start(arena, "aB", 1);
    arena_move(arena, 1, MOTION_AXIS_MAX, 0);
    CU_ASSERT_TRUE(arena_run_until(arena, &arena->transfers[TRANSFER_STRIKE], 1, 4));
    EXPECT_INT(arena_own(arena, 0).statistics.steals, 1);
    arena_destroy(arena);
}

TEST(test_a_bot_needs_a_moment_to_fire_and_then_wins_against_a_statue)
{
    struct arena *arena = arena_create(ROWS("#########", "#A1.a.2B#", "#########"), "{}");
    arena->rules.spawners[0].first_ms = 60000;
    arena_start(arena, "aB", 1);
    for (int32_t tick = 0; tick < arena->rules.tick_hz / 4; tick++) arena_step(arena);
    EXPECT_INT(arena_own(arena, 0).statistics.damage, 0);
    arena_run(arena, 10);
    CU_ASSERT_TRUE(arena_own(arena, 0).statistics.knockouts > 0);
    arena_destroy(arena);
}

TEST(test_a_bot_does_not_fire_at_a_wall)
{
    struct arena *arena = arena_create(screened, "{'abilities': ['attack']}");
    arena_start(arena, "aB", 1);
    while (arena->transfers[TRANSFER_REACH] < 2 && match_tick(arena->match) < 1000) {
        arena_step(arena);
        for (int32_t i = 0; i < arena->events.count; i++)
            CU_ASSERT_NOT_EQUAL(arena->events.items[i].kind, EVENT_ABILITY);
    }
    EXPECT_INT(arena->transfers[TRANSFER_REACH], 2);
    arena_destroy(arena);
}

/* What the bot asks for while the opponent, 4 tiles from its way at the nearest, runs or stays. */
static uint64_t digest_with_opponent(const char *changes, int32_t move_x)
{
    struct arena *arena = arena_create(screened, changes);
    arena_start(arena, "aB", 1);
    arena_move(arena, 1, move_x, 0);
    arena_run(arena, 15);
    uint64_t digest = arena->digest;
    arena_destroy(arena);
    return digest;
}

TEST(test_a_bot_does_not_react_to_what_it_cannot_see)
{
    const char *near_sighted = "{'view_radius': 3}", *far_sighted = "{'view_radius': 0}";
    CU_ASSERT_EQUAL(digest_with_opponent(near_sighted, 0),
                    digest_with_opponent(near_sighted, -127));
    CU_ASSERT_NOT_EQUAL(digest_with_opponent(far_sighted, 0),
                        digest_with_opponent(far_sighted, -127));
}

TEST(test_a_bot_passes_to_a_human_who_runs_ahead)
{
    struct arena *arena = arena_create(hall, "{'abilities': ['pass']}");
    arena_start(arena, "aAB", 1);
    CU_ASSERT_TRUE(arena_run_until(arena, &arena->transfers[TRANSFER_PICKUP], 1, 3));
    arena_move(arena, 1, -MOTION_AXIS_MAX, 0);
    CU_ASSERT_TRUE(arena_run_until(arena, &arena->transfers[TRANSFER_PASS], 1, 3));
    EXPECT_INT(arena_own(arena, 1).flag_count, 1);
    arena_destroy(arena);
}

TEST(test_a_bot_neither_waits_for_nor_passes_to_an_idle_human)
{
    struct arena *arena = arena_create(hall, "{}");
    arena_start(arena, "aAB", 1);
    CU_ASSERT_TRUE(arena_run_until(arena, &arena->transfers[TRANSFER_REACH], 3, 30));
    EXPECT_INT(arena->transfers[TRANSFER_PASS], 0);
    arena_destroy(arena);
}

/* Which way a bot runs between two flags, when a human is close to the nearer one, on the right. */
static int32_t run_between_flags(int32_t human_move_x)
{
    struct arena *arena = arena_create(
        ROWS("###############################################",
             "#Aa...........................1..............a#",
             "#.#############################################",
             "#B2############################################",
             "###############################################"),
        "{'abilities': [],"
        " 'spawners': [{'at': 'a', 'flags': {'standard': 1}, 'every_s': 0.1, 'max': 2}]}");
    arena_start(arena, "AB", 1);
    arena_move(arena, 0, MOTION_AXIS_MAX, 0);
    arena_run(arena, 2);
    arena_move(arena, 0, human_move_x, 0);
    arena_run(arena, 4);
    arena_queue(arena, (struct command){COMMAND_JOIN, 2, .join = {2, 1, 1, true}});
    arena_run(arena, 1);
    int32_t before = arena_own(arena, 2).motion.x;
    arena_run(arena, 1);
    int32_t run = arena_own(arena, 2).motion.x - before;
    arena_destroy(arena);
    return run;
}

TEST(test_a_bot_leaves_a_safe_flag_to_a_human_who_is_going_for_it)
{
    CU_ASSERT_TRUE(run_between_flags(4) < 0);
    CU_ASSERT_TRUE(run_between_flags(0) > 0);
}

TEST(test_a_seat_can_change_hands_and_bots_can_start_in_mid_match)
{
    struct arena *arena = arena_create(hall, "{}");
    arena_start(arena, "AB", 1);
    arena_move(arena, 0, 0, MOTION_AXIS_MAX);
    arena_run(arena, 2);
    EXPECT_INT(arena->bot_commands, 0);

    arena_queue(arena, (struct command){COMMAND_JOIN, 0, .join = {0, 1, 1, true}});
    CU_ASSERT_TRUE(arena_run_until(arena, &arena->transfers[TRANSFER_PICKUP], 1, 5));
    bots_destroy(arena->bots);
    arena->bots = bots_create(&arena->rules, 2);
    CU_ASSERT_TRUE(arena_run_until(arena, &arena->transfers[TRANSFER_REACH], 1, 10));

    arena_queue(arena, (struct command){COMMAND_JOIN, 0, .join = {0, 1, 1, false}});
    arena_step(arena);
    int32_t before = arena->bot_commands;
    arena_run(arena, 2);
    EXPECT_INT(arena->bot_commands, before);
    arena_destroy(arena);
}

TEST(test_a_bot_goes_on_after_its_held_input_is_cleared)
{
    struct arena *arena = arena_create(screened, "{'abilities': []}");
    arena_start(arena, "aB", 1);
    arena_run(arena, 1);
    arena_move(arena, 0, 0, 0);
    CU_ASSERT_TRUE(arena_run_until(arena, &arena->transfers[TRANSFER_REACH], 1, 8));
    arena_destroy(arena);
}

static int32_t damage_dealt_with_lead(const char *seats, int32_t lead)
{
    struct arena *arena = arena_create(ROWS("#########", "#A1.2.aB#", "#########"), "{}");
    arena->rules.tuning.speed_per_s = 1;
    arena->rules.tuning.health = 10000;
    arena_start(arena, seats, 1);
    arena_queue(arena, (struct command){COMMAND_SCORE, .score = {.team = 1, .add = lead}});
    arena_run(arena, 60);
    int32_t damage = arena_own(arena, 0).statistics.damage;
    arena_destroy(arena);
    return damage;
}

TEST(test_bots_ease_off_only_against_humans_who_are_well_behind)
{
    int32_t eased = damage_dealt_with_lead("aB", 2);
    CU_ASSERT_TRUE(eased > 0);
    CU_ASSERT_TRUE(2 * damage_dealt_with_lead("aB", 1) > 3 * eased);
    CU_ASSERT_TRUE(2 * damage_dealt_with_lead("ab", 2) > 3 * eased);
    CU_ASSERT_TRUE(2 * damage_dealt_with_lead("aAB", 2) > 3 * eased);
}

TEST(test_bots_find_their_way_after_travel)
{
    struct arena *arena = arena_create(hall, "{}"), *other = arena_create(screened, "{}");
    arena->rules.ready_timeout_ms = 100;
    arena_start(arena, "aB", 1);
    arena_run(arena, 2);
    arena_queue(arena, (struct command){COMMAND_TRAVEL, .travel = {other->rules.maps[0]}});
    CU_ASSERT_TRUE(arena_run_until(arena, &arena->transfers[TRANSFER_REACH], 2, 30));
    EXPECT_INT(match_map(arena->match)->height, 7);
    arena_destroy(arena);
    arena_destroy(other);
}

TEST(test_a_full_match_repeats_from_its_seed_with_few_commands_and_hardly_a_refusal)
{
    enum { SECONDS = 60, BOTS = 10 };
    struct arena *arena = arena_create(NULL, "{'races': [{'kind': 'timed', 'time_limit_s': 99}]}");
    uint64_t hashes[3], seeds[] = {3, 3, 6};
    for (int i = 0; i < 3; i++) {
        arena_start(arena, "ababababab", seeds[i]);
        arena_run(arena, SECONDS);
        hashes[i] = match_hash(arena->match);
        CU_ASSERT_TRUE(arena->bot_commands < 6 * BOTS * SECONDS);
        CU_ASSERT_TRUE(arena->refusals < arena->bot_commands / 100);
    }
    CU_ASSERT_EQUAL(hashes[0], hashes[1]);
    CU_ASSERT_NOT_EQUAL(hashes[0], hashes[2]);
    arena_destroy(arena);
}
