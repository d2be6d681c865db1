#include "arena.h"

#define YARD "A.1.........2.B\n...............\n......#.......a"

/* Slot 0 at (3, 0) faces slot 1, four tiles to the right. */
static void face_off(const char *teams)
{
    start(teams);
    put(0, 3, 0);
    put(1, 7, 0);
}

TEST(test_an_attack_hits_for_25_and_is_seen_for_its_one_tick)
{
    draw(YARD);
    face_off("12");
    EXPECT_INT(answer(cast(0, ATTACK)), REFUSAL_NONE);
    CU_ASSERT(own(1).health == 75 && own(0).statistics.damage == 25 && is_running(0, ATTACK));
    struct event beam = last_event(EVENT_ABILITY);
    CU_ASSERT(beam.cause == ABILITY_STARTED && beam.other == 1 && beam.x == centre(7) - 102);
    step();
    CU_ASSERT(!is_running(0, ATTACK) && last_event(EVENT_ABILITY).cause == ABILITY_STOPPED);
}

TEST(test_an_attack_cools_down_for_four_tenths_of_a_second)
{
    draw(YARD);
    face_off("12");
    cast(0, ATTACK);
    steps(11);
    EXPECT_INT(own(0).abilities[ATTACK].ready_at_tick, match_tick(arena.match) + 2);
    EXPECT_INT(answer(cast(0, ATTACK)), REFUSAL_COOLDOWN);
    EXPECT_INT(answer(cast(0, ATTACK)), REFUSAL_NONE);
}

static bool hits_at(int32_t x, int32_t y, int32_t aim)
{
    draw(YARD);
    start("12");
    put(0, 3, 2);
    put_at(1, x, y);
    hold(0, 0, 0, aim);
    cast(0, ATTACK);
    step();
    return own(1).health < 100;
}

TEST(test_a_beam_follows_the_aim_and_is_stopped_by_walls)
{
    CU_ASSERT(hits_at(centre(5), centre(2), 0));
    CU_ASSERT(!hits_at(centre(2), centre(2), 0));
    CU_ASSERT(hits_at(centre(5), centre(0), 315));
    CU_ASSERT(hits_at(centre(3) + 102, centre(0), 270));
    CU_ASSERT(!hits_at(centre(3) + 103, centre(0), 270));
    CU_ASSERT(!hits_at(centre(7), centre(2), 0));
    EXPECT_INT(last_event(EVENT_ABILITY).x, 6 * TILE_UNITS);
}

TEST(test_a_beam_reaches_six_tiles)
{
    draw(YARD);
    for (int32_t beyond = 0; beyond < 2; beyond++) {
        face_off("12");
        put_at(1, centre(9) + 102 + beyond, centre(0));
        cast(0, ATTACK);
        step();
        EXPECT_INT(heard(EVENT_DAMAGE), !beyond);
    }
}

TEST(test_a_beam_passes_teammates_and_stops_at_the_first_opponent)
{
    draw(YARD);
    face_off("1221");
    put(2, 6, 0);
    put(3, 4, 0);
    cast(0, ATTACK);
    step();
    CU_ASSERT(own(3).health == 100 && own(2).health == 75 && own(1).health == 100);
}

TEST(test_two_players_who_finish_each_other_both_fall)
{
    draw(YARD);
    face_off("12");
    hold(1, 0, 0, 180);
    for (int32_t slot = 0; slot < 2; slot++) {
        set_health(slot, 25);
        cast(slot, ATTACK);
    }
    step();
    for (int32_t slot = 0; slot < 2; slot++)
        CU_ASSERT(seen(slot).knocked_out && own(slot).statistics.knockouts == 1 &&
                  is_running(slot, ATTACK));
    EXPECT_INT(answer(cast(0, DASH)), REFUSAL_KNOCKED_OUT);
}

TEST(test_immunity_holds_until_its_owner_attacks)
{
    draw(YARD);
    face_off("12");
    set_health(1, 0);
    steps(3 * HZ + 1);
    put(1, 7, 0);
    cast(0, ATTACK);
    steps(12);
    EXPECT_INT(own(1).health, 100);
    cast(0, ATTACK);
    cast(1, ATTACK);
    step();
    CU_ASSERT(own(1).health == 75 && !seen(1).immune);
}

/* The target stands in the beam on one tick, and then runs out of it. */
static bool hits_as_seen(int32_t ticks_since, bool names_tick)
{
    draw(YARD);
    face_off("12");
    put_at(1, centre(7), centre(0) + 100);
    step();
    int32_t seen_tick = match_tick(arena.match);
    hold(1, 0, 1, 0);
    steps(ticks_since);
    cast_with(0, ATTACK, names_tick ? seen_tick : NONE, NONE);
    step();
    return own(1).health < 100;
}

TEST(test_a_beam_is_judged_as_the_client_saw_it_up_to_300_ms_back)
{
    CU_ASSERT(hits_as_seen(0, false));
    CU_ASSERT(!hits_as_seen(1, false));
    CU_ASSERT(hits_as_seen(1, true));
    CU_ASSERT(hits_as_seen(9, true));
    CU_ASSERT(!hits_as_seen(10, true));
}

TEST(test_a_dash_follows_the_move_or_else_the_aim)
{
    draw(YARD);
    face_off("12");
    hold(0, 0, 0, 0);
    hold(1, 1, 0, 180);
    cast(0, DASH);
    cast(1, DASH);
    steps(6);
    CU_ASSERT(seen(0).x == centre(6) && seen(1).x == centre(10) && is_running(0, DASH));
    EXPECT_INT(own(0).mana, 72);
    step();
    CU_ASSERT(seen(0).x == centre(6) && !is_running(0, DASH));
}

TEST(test_a_sprint_runs_until_it_is_stopped_or_the_mana_is_gone)
{
    draw(YARD);
    face_off("12");
    hold(0, 1, 0, 0);
    cast(0, SPRINT);
    steps(HZ);
    CU_ASSERT(seen(0).x == centre(12) && own(0).mana == 50);
    EXPECT_INT(answer(cast(0, SPRINT)), REFUSAL_ALREADY_RUNNING);
    EXPECT_INT(answer(release(0, SPRINT)), REFUSAL_NONE);
    EXPECT_INT(answer(release(0, SPRINT)), REFUSAL_NOT_RUNNING);

    cast(0, SPRINT);
    steps(HZ + 1);
    CU_ASSERT(!is_running(0, SPRINT) && own(0).motion.boost_percent == 0);
    EXPECT_INT(answer(cast(0, DASH)), REFUSAL_NO_MANA);
    steps(10 * HZ);
    EXPECT_INT(own(0).mana, 100);
}

TEST(test_an_ability_started_and_stopped_in_one_tick_is_still_seen)
{
    draw(YARD);
    face_off("12");
    cast(0, SPRINT);
    release(0, SPRINT);
    step();
    CU_ASSERT(is_running(0, SPRINT));
    step();
    CU_ASSERT(!is_running(0, SPRINT));
}

TEST(test_tags_block_a_start_and_stop_a_held_ability)
{
    draw(YARD);
    arena.abilities[ATTACK].blocked_by = 1 << TAG_DASHING;
    arena.abilities[SPRINT].blocked_by = 1 << TAG_CARRYING;
    face_off("12");
    cast(0, DASH);
    cast(1, SPRINT);
    EXPECT_INT(answer(cast(0, ATTACK)), REFUSAL_BLOCKED);
    give_flag(1, STANDARD);
    EXPECT_INT(answer(cast(1, DASH)), REFUSAL_BLOCKED);
    CU_ASSERT(!is_running(1, SPRINT));
}

TEST(test_only_granted_abilities_start_and_only_four_actions_a_tick)
{
    draw(YARD);
    face_off("12");
    EXPECT_INT(answer(cast(0, NONE)), REFUSAL_UNKNOWN_ABILITY);
    EXPECT_INT(answer(cast(0, SPELL)), REFUSAL_NOT_GRANTED);
    for (int32_t i = 0; i < ACTIONS_PER_TICK_MAX; i++) cast(0, SPELL);
    EXPECT_INT(answer(cast(0, ATTACK)), REFUSAL_BLOCKED);
}

TEST(test_an_ability_whose_event_action_refuses_costs_nothing)
{
    draw(YARD);
    arena.rules.races[0].abilities = (struct ability_list){1, {SPELL}};
    add_step(SPELL_ACTION, "add_health", 30, 1);
    face_off("12");
    EXPECT_INT(answer(cast(0, SPELL)), REFUSAL_EFFECT_FAILED);
    EXPECT_INT(own(0).mana, 100);
    set_health(0, 50);
    EXPECT_INT(answer(cast(0, SPELL)), REFUSAL_NONE);
    CU_ASSERT(own(0).health == 80 && own(0).mana == 80);
}

TEST(test_a_pass_goes_to_the_nearest_teammate_or_to_the_one_named)
{
    draw(YARD);
    face_off("1112");
    put(2, 5, 0);
    put(3, 4, 1);
    EXPECT_INT(answer(cast(0, PASS)), REFUSAL_NOT_CARRYING);
    give_flag(0, GOLD);
    set_health(0, 20);
    EXPECT_INT(answer(cast(0, PASS)), REFUSAL_NONE);
    CU_ASSERT(own(2).health == 20 && own(2).flags[0].reason == TRANSFER_PASS);
    CU_ASSERT(own(0).statistics.passes == 1 && last_event(EVENT_ABILITY).other == 2);

    EXPECT_INT(answer(cast_with(2, PASS, NONE, 3)), REFUSAL_NO_TARGET);
    EXPECT_INT(answer(cast_with(2, PASS, NONE, 1)), REFUSAL_NONE);
    EXPECT_INT(own(1).flag_count, 1);
}

TEST(test_a_pass_needs_a_teammate_in_range_in_sight_and_connected)
{
    draw(YARD);
    start("112");
    put(0, 5, 2);
    give_flag(0, GOLD);
    put(1, 7, 2);
    EXPECT_INT(answer(cast(0, PASS)), REFUSAL_NO_TARGET);
    put(0, 0, 1);
    put(1, 7, 1);
    EXPECT_INT(answer(cast(0, PASS)), REFUSAL_NO_TARGET);
    put(1, 6, 1);
    tell(1, COMMAND_DISCONNECT);
    EXPECT_INT(answer(cast(0, PASS)), REFUSAL_NO_TARGET);
    tell(1, COMMAND_CONNECT);
    EXPECT_INT(answer(cast(0, PASS)), REFUSAL_NONE);
}

TEST(test_of_two_passes_to_one_receiver_the_longer_is_refused_and_costs_nothing)
{
    draw(YARD);
    face_off("1112");
    put(2, 6, 0);
    give_flag(0, GOLD);
    give_flag(1, HEAVY);
    uint32_t longer = cast_with(0, PASS, NONE, 2);
    cast_with(1, PASS, NONE, 2);
    EXPECT_INT(answer(longer), REFUSAL_NO_TARGET);
    CU_ASSERT(own(2).flags[0].type == HEAVY && own(0).flag_count == 1 && own(0).mana == 100);
    EXPECT_INT(own(0).abilities[PASS].ready_at_tick, NONE);
}
