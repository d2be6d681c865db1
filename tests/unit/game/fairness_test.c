/* Each contest is staged between slots 0 and 1 as exact equals, under many seeds. */
#include "arena.h"

enum { SEEDS = 1000, MARGIN = 60 /* nearly four standard deviations */ };

static void expect_even(bool (*slot_0_wins)(void))
{
    int32_t wins = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        draw("A.1...a...2.B\n3...........C");
        arena.rules.teams = 3;
        arena.rules.countdown_ms = 0;
        arena.rules.tuning.strike_grace_ms = 0;
        arena.setup.seed = seed;
        wins += slot_0_wins();
    }
    CU_ASSERT(wins > SEEDS / 2 - MARGIN && wins < SEEDS / 2 + MARGIN);
}

static void run_to_the_middle(void)
{
    hold(0, 1, 0, 0);
    hold(1, -1, 0, 180);
    steps(17);
}

static bool race_for_a_flag(void)
{
    arena.rules.tuning.strike_grace_ms = 1000;
    start("12");
    run_to_the_middle();
    EXPECT_INT(own(0).flag_count + own(1).flag_count, 1);
    return own(0).flag_count == 1;
}

static bool race_for_a_pickup(void)
{
    arena.rules.spawners[0].makes_flags = false;
    arena.choices[0].type = SCRAP;
    start("12");
    run_to_the_middle();
    EXPECT_INT(held(0, SCRAP) + held(1, SCRAP), 1);
    return held(0, SCRAP) == 1;
}

static bool race_to_strike(void)
{
    start("123");
    put(2, 6, 0);
    run_to_the_middle();
    EXPECT_INT(own(2).flag_count, 0);
    return own(0).statistics.steals == 1 && own(1).statistics.steals == 0;
}

static bool share_a_knockout(void)
{
    start("123");
    put(2, 6, 0);
    hold(1, 0, 0, 180);
    set_health(2, 10);
    cast(0, ATTACK);
    cast(1, ATTACK);
    step();
    EXPECT_INT(heard(EVENT_KNOCKOUT), 1);
    return last_event(EVENT_KNOCKOUT).slot == 0;
}

static bool stand_in_one_beam(void)
{
    start("221");
    put(2, 8, 0);
    cast(2, ATTACK);
    step();
    EXPECT_INT(heard(EVENT_DAMAGE), 1);
    return own(0).health < 100;
}

static bool wait_for_one_pass(void)
{
    start("1112");
    give_flag(2, GOLD);
    EXPECT_INT(answer(cast(2, PASS)), REFUSAL_NONE);
    return own(0).flag_count == 1;
}

static bool take_the_forward_start(void)
{
    arena.maps[0] = another_map("two starts", "A11a22B");
    start("12");
    return seen(0).x == centre(2);
}

TEST(test_two_who_touch_one_flag_each_win_half)
{
    expect_even(race_for_a_flag);
}

TEST(test_two_who_touch_one_pickup_each_win_half)
{
    expect_even(race_for_a_pickup);
}

TEST(test_two_who_touch_one_carrier_each_win_half)
{
    expect_even(race_to_strike);
}

TEST(test_equal_hits_share_the_credit_for_knockouts)
{
    expect_even(share_a_knockout);
}

TEST(test_two_in_one_place_are_hit_equally_often)
{
    expect_even(stand_in_one_beam);
}

TEST(test_two_in_one_place_are_passed_to_equally_often)
{
    expect_even(wait_for_one_pass);
}

TEST(test_no_start_point_is_favoured)
{
    expect_even(take_the_forward_start);
}
