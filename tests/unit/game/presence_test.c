#include "arena.h"

static void invite_two(void)
{
    draw(LANE);
    create();
    join(0, 1);
    join(1, 2);
}

static void seat_as(int32_t slot, int32_t participant, int32_t team)
{
    queue((struct command){COMMAND_JOIN, slot, .join = {participant, team}});
}

TEST(test_the_first_wait_goes_on_until_two_teams_are_present)
{
    invite_two();
    arrive(0);
    steps(15 * HZ);
    CU_ASSERT(common().phase == PHASE_WAITING && common().phase_ends_at_tick == NONE);
    CU_ASSERT(common().team_count == 2 && seen(1).presence == PRESENCE_INVITED);
    tell(1, COMMAND_CONNECT);
    step();
    EXPECT_INT(common().phase, PHASE_COUNTDOWN);
}

TEST(test_a_match_starts_without_a_latecomer_who_then_is_a_no_show)
{
    invite_two();
    join(2, 2);
    arrive(0);
    arrive(1);
    steps(5 * HZ - 1);
    EXPECT_INT(common().phase, PHASE_WAITING);
    step();
    EXPECT_INT(common().phase, PHASE_COUNTDOWN);
    steps(15 * HZ + 1);
    EXPECT_INT(last_event(EVENT_PLAYER_LEFT).cause, LEFT_NO_SHOW);
    CU_ASSERT(seen(2).slot == NONE && match_outcome(arena.match) == OUTCOME_NONE);
}

TEST(test_a_match_with_no_second_team_is_cancelled)
{
    invite_two();
    arrive(0);
    steps(20 * HZ - 1);
    EXPECT_INT(match_outcome(arena.match), OUTCOME_NONE);
    step();
    CU_ASSERT(summary()->outcome == OUTCOME_CANCELLED && summary()->team_count == 2);
    EXPECT_INT(summary()->participants[0].left_reason, LEFT_NOT);
    EXPECT_INT(summary()->participants[1].left_reason, LEFT_NO_SHOW);
}

TEST(test_a_second_team_that_came_in_time_gets_its_time_to_reconnect)
{
    draw(LANE);
    arena.rules.ready_timeout_ms = 60000;
    create();
    join(0, 1);
    join(1, 2);
    arrive(0);
    tell(1, COMMAND_CONNECT);
    steps(25 * HZ);
    tell(1, COMMAND_DISCONNECT);
    steps(9 * HZ);
    EXPECT_INT(match_outcome(arena.match), OUTCOME_NONE);
    steps(HZ);
    EXPECT_INT(match_outcome(arena.match), OUTCOME_CANCELLED);
}

TEST(test_a_change_of_team_keeps_the_held_input)
{
    draw(LANE);
    start("121");
    hold(2, -1, 0, 135);
    step();
    join(2, 2);
    step();
    int32_t x = seen(2).x;
    step();
    CU_ASSERT(seen(2).team == 2 && seen(2).aim == 135 && seen(2).x < x);
}

TEST(test_a_seat_that_only_a_bot_has_played_leaves_its_player_absent)
{
    draw(LANE);
    start("12");
    join_bot(2, 1);
    step();
    CU_ASSERT(!summary()->participants[2].absent);
    join(2, 1);
    step();
    CU_ASSERT(summary()->participants[2].absent);
    arrive(2);
    step();
    CU_ASSERT(!summary()->participants[2].absent);
}

TEST(test_a_disconnected_player_drops_the_flag_and_keeps_the_rest)
{
    draw(LANE);
    add_to_loadout(SCRAP, 2);
    start("12");
    give_flag(0, GOLD);
    cast(0, SPRINT);
    hold(0, 1, 0, 0);
    step();
    int32_t x = seen(0).x;
    tell(0, COMMAND_DISCONNECT);
    steps(10 * HZ);
    CU_ASSERT(seen(0).presence == PRESENCE_AWAY && seen(0).x == x && !is_running(0, SPRINT));
    CU_ASSERT(own(0).flag_count == 0 && own(0).statistics.drops == 1);

    tell(0, COMMAND_CONNECT);
    steps(HZ);
    CU_ASSERT(seen(0).presence == PRESENCE_CONNECTED && held(0, SCRAP) == 2 && own(0).ack == 0);
}

TEST(test_a_new_socket_clears_held_input_and_keeps_the_flag)
{
    draw(LANE);
    start("12");
    give_flag(0, GOLD);
    hold(0, 1, 0, 0);
    tell(0, COMMAND_CONNECT);
    steps(5);
    CU_ASSERT(seen(0).x == centre(3) && own(0).flag_count == 1);
}

TEST(test_ack_is_the_highest_seq_applied)
{
    draw(LANE);
    start("12");
    queue((struct command){COMMAND_INPUT, 0, 1, 9});
    queue((struct command){COMMAND_ITEM, 0, 1, 8, .item = {NONE}});
    step();
    int32_t tick = match_tick(arena.match);
    step();
    CU_ASSERT(own(0).ack == 9 && own(0).ack_tick == tick);
}

TEST(test_the_last_team_wins_by_forfeit_and_the_result_keeps_those_who_left)
{
    draw(LANE);
    start("12");
    order_score(1, 3);
    tell(0, COMMAND_DISCONNECT);
    steps(10 * HZ + 1);
    CU_ASSERT(summary()->outcome == OUTCOME_FORFEIT && summary()->winner == 2);
    EXPECT_INT(common().team_count, 1);
    CU_ASSERT(summary()->team_count == 2 && summary()->teams[0].score == 3);
    EXPECT_INT(summary()->participants[0].left_reason, LEFT_TIMEOUT);
}

TEST(test_a_match_that_its_humans_left_is_abandoned)
{
    draw(LANE);
    start("12");
    join_bot(2, 1);
    join_bot(3, 2);
    leave(0);
    step();
    EXPECT_INT(match_outcome(arena.match), OUTCOME_NONE);
    leave(1);
    step();
    EXPECT_INT(match_outcome(arena.match), OUTCOME_ABANDONED);
}

TEST(test_a_match_of_bots_plays_to_its_end)
{
    draw(LANE);
    create();
    join_bot(0, 1);
    join_bot(1, 2);
    steps(62 * HZ);
    EXPECT_INT(match_outcome(arena.match), OUTCOME_DRAW);
}

TEST(test_replacing_a_teams_only_player_keeps_the_team_and_its_score)
{
    draw(LANE);
    start("12");
    order_score(2, 2);
    leave(1);
    seat_as(1, 7, 2);
    step();
    CU_ASSERT(match_outcome(arena.match) == OUTCOME_NONE && score(2) == 2);
    CU_ASSERT(seen(1).participant == 7 && seen(1).placed && summary()->participant_count == 8);
    EXPECT_INT(summary()->participants[5].team, 0);
}

TEST(test_a_join_takes_an_occupied_slot_and_one_who_left_cannot_return)
{
    draw(LANE);
    start("12");
    cast(1, ATTACK);
    seat_as(1, 2, 2);
    seat_as(3, 1, 2);
    leave(1); /* names the participant who has gone */
    step();
    EXPECT_INT(summary()->participants[1].left_reason, LEFT_REMOVED);
    CU_ASSERT(seen(1).participant == 2 && seen(3).slot == NONE);
}

TEST(test_changing_team_drops_flags_and_destroys_an_empty_team)
{
    draw("A.1...a...2.B\n......3.....C");
    arena.rules.teams = 3;
    start("123");
    order_score(3, 2);
    give_flag(2, GOLD);
    join(2, 1);
    step();
    CU_ASSERT(seen(2).team == 1 && seen(2).x == centre(2) && own(2).flag_count == 0);
    CU_ASSERT(score(3) == INT32_MIN && last_event(EVENT_PLAYER_JOINED).team == 1);

    join(2, 3);
    step();
    EXPECT_INT(score(3), 0);
}
