#include "arena.h"

#define THREE_TEAMS "A.1...a...2.B\n......3.....C"

static void start_overtime(const char *teams)
{
    arena.rules.race_count = 2;
    arena.rules.races[0].time_limit_ms = 1000;
    start(teams);
    order_score(1, 2);
    order_score(2, 2);
    steps(HZ);
    EXPECT_INT(common().race_kind, RACE_OVERTIME);
}

TEST(test_a_match_waits_counts_down_and_plays)
{
    draw(LANE);
    create();
    join(0, 1);
    join(1, 2);
    arrive(0);
    tell(1, COMMAND_CONNECT);
    steps(10);
    CU_ASSERT(common().phase == PHASE_WAITING && common().phase_ends_at_tick == 5 * HZ);
    CU_ASSERT(seen(0).x == centre(3) && seen(1).x == centre(15) && seen(1).aim == 0);
    EXPECT_INT(scene()->goal_count, 2);

    tell(1, COMMAND_READY);
    step();
    CU_ASSERT(common().phase == PHASE_COUNTDOWN && common().phase_ends_at_tick == 11 + HZ);
    CU_ASSERT(common().race_ends_at_tick == NONE && common().race_ticks_left == 60 * HZ);
    EXPECT_INT(summary()->race_count, 0);

    steps(HZ);
    CU_ASSERT(common().phase == PHASE_PLAYING && common().phase_ends_at_tick == NONE);
    CU_ASSERT(common().race_ends_at_tick == 11 + 61 * HZ && common().race_ticks_left == NONE);
    CU_ASSERT(heard(EVENT_RACE_STARTED) == 1 && summary()->races[0].ended_by == RACE_RUNNING);
}

TEST(test_input_is_held_through_the_countdown_and_actions_are_refused)
{
    draw(LANE);
    create();
    for (int32_t slot = 0; slot < 2; slot++) {
        join(slot, slot + 1);
        arrive(slot);
    }
    hold(0, 1, 0, 90);
    EXPECT_INT(answer(cast(0, ATTACK)), REFUSAL_NOT_PLAYING);
    EXPECT_INT(own(0).motion.speed, 0);
    play_on();
    CU_ASSERT(seen(0).x == centre(3) && seen(0).aim == 90 && own(0).ack == 2);
    step();
    CU_ASSERT(seen(0).x > centre(3));
}

TEST(test_teammates_take_different_starts_and_share_when_they_must)
{
    draw("A11.a.2.B");
    start("11122");
    CU_ASSERT(seen(0).x != seen(1).x && seen(2).x == seen(0).x && seen(3).x == seen(4).x);
}

TEST(test_an_order_that_reaches_the_target_ends_the_race)
{
    draw(LANE);
    start("12");
    order_score(2, 4);
    step();
    EXPECT_INT(match_outcome(arena.match), OUTCOME_NONE);
    order_score(2, 1);
    step();
    CU_ASSERT(summary()->outcome == OUTCOME_WIN && summary()->winner == 2);
    EXPECT_INT(summary()->races[0].ended_by, RACE_END_TARGET);
    EXPECT_TEXT(summary()->races[0].map, "drawn");

    uint64_t final = match_hash(arena.match);
    order_score(1, 9);
    step();
    CU_ASSERT(match_hash(arena.match) == final && step_events()->count == 0);
}

TEST(test_the_leader_wins_when_time_runs_out_and_a_tie_is_a_draw)
{
    for (int32_t lead = 0; lead < 2; lead++) {
        draw(LANE);
        start("12");
        int32_t end_tick = common().race_ends_at_tick;
        order_score(1, lead);
        steps(61 * HZ);
        EXPECT_INT(match_tick(arena.match), end_tick);
        EXPECT_INT(summary()->outcome, lead ? OUTCOME_WIN : OUTCOME_DRAW);
        CU_ASSERT(summary()->winner == lead && summary()->races[0].ended_by == RACE_END_TIME);
    }
}

TEST(test_a_timed_race_has_no_target)
{
    draw(LANE);
    arena.rules.races[0].kind = RACE_TIMED;
    start("12");
    order_score(1, 100);
    steps(60 * HZ - 1);
    EXPECT_INT(match_outcome(arena.match), OUTCOME_NONE);
    step();
    EXPECT_INT(summary()->winner, 1);
}

TEST(test_all_captures_of_a_tick_count_before_the_verdict)
{
    draw(LANE);
    arena.rules.races[0].target_score = 1;
    start("12");
    give_flag(0, STANDARD);
    give_flag(1, STANDARD);
    put(0, 1, 0);
    put(1, 17, 0);
    step();
    EXPECT_INT(match_outcome(arena.match), OUTCOME_DRAW);
}

TEST(test_the_next_race_keeps_scores_but_not_flags_places_or_input)
{
    draw(LANE);
    arena.rules.race_count = 2;
    add_to_loadout(SCRAP, 4);
    start("12");
    int32_t uid = give_flag(0, GOLD);
    hold(0, 1, 0, 45);
    steps(5);
    order_score(1, 5);
    order_score(2, 5);
    step();
    CU_ASSERT(common().race_index == 1 && common().phase == PHASE_COUNTDOWN && score(1) == 5);
    CU_ASSERT(match_world(arena.match) == 1 && scene()->flag_count == 0 && held(0, SCRAP) == 4);

    play_on();
    steps(5);
    CU_ASSERT(seen(0).x == centre(3) && seen(0).aim == 0 && scene()->flags[0].uid > uid);
    EXPECT_INT(common().race_ends_at_tick, match_tick(arena.match) + 10 * HZ - 5);
}

TEST(test_a_race_may_clear_the_scores)
{
    draw(LANE);
    arena.rules.races[1].clear_scores = true;
    start_overtime("12");
    CU_ASSERT(score(1) == 0 && score(2) == 0 && summary()->races[0].teams[0].score == 2);
}

TEST(test_overtime_ends_only_when_a_team_that_was_tied_for_the_lead_scores)
{
    draw(THREE_TEAMS);
    arena.rules.teams = 3;
    start_overtime("123");
    play_on();
    order_score(3, 1);
    order_score(1, 0);
    step();
    EXPECT_INT(match_outcome(arena.match), OUTCOME_NONE);
    order_score(2, 1);
    step();
    CU_ASSERT(summary()->winner == 2 && summary()->race_count == 2);
}

TEST(test_a_score_ordered_before_play_is_judged_when_play_begins)
{
    draw(LANE);
    start_overtime("12");
    order_score(1, 1);
    play_on();
    EXPECT_INT(match_outcome(arena.match), OUTCOME_NONE);
    step();
    EXPECT_INT(summary()->winner, 1);
}

TEST(test_scores_saturate_and_can_be_cleared)
{
    draw(LANE);
    start("12");
    order_score(1, INT32_MIN);
    order_score(1, INT32_MIN);
    order_score(7, 1);
    step();
    EXPECT_INT(score(1), -SCORE_MAX);
    queue((struct command){COMMAND_SCORE, .score = {1, .clear = true}});
    step();
    CU_ASSERT(score(1) == 0 && last_event(EVENT_SCORE).cause == SCORE_CLEARED);
}

TEST(test_an_abort_ends_the_match_with_no_winner)
{
    draw(LANE);
    start("12");
    order_score(1, 2);
    tell(0, COMMAND_ABORT);
    step();
    CU_ASSERT(summary()->outcome == OUTCOME_ABORTED && summary()->winner == 0);
    CU_ASSERT(summary()->races[0].ended_by == RACE_END_MATCH && summary()->teams[0].score == 2);
}
