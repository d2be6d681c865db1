#include "arena.h"

/* Slot 0 has a damaged flag, a buff and a cooldown, and a second flag is due in three seconds. */
static void start_busy(void)
{
    draw(LANE);
    arena.rules.spawners[0].first_ms = 3000;
    arena.rules.spawners[0].max = 2;
    add_step(POTION_ACTION, "add_buff", HASTE, 0);
    add_to_loadout(POTION, 2);
    start("12");
    put(0, 6, 0);
    give_flag(0, GOLD);
    set_health(0, 45);
    handle(0, POTION, ITEM_USE);
    cast(0, ATTACK);
    step();
}

static void expect_as_it_was(void)
{
    int32_t now = match_tick(arena.match);
    struct own_view view = own(0);
    CU_ASSERT(view.flag_count == 1 && view.health == 45 && view.motion.x == centre(6));
    EXPECT_INT(held(0, POTION), 1);
    EXPECT_INT(view.buffs[0].ends_at_tick, now + 2 * HZ);
    EXPECT_INT(view.abilities[ATTACK].ready_at_tick, now + 12);
    EXPECT_INT(common().race_ends_at_tick, now + 60 * HZ - 1);
    CU_ASSERT(heard(EVENT_RACE_STARTED) == 1 && scene()->flag_count == 1);
}

TEST(test_a_resumed_match_waits_counts_down_and_goes_on_from_where_it_was)
{
    start_busy();
    resume(false);
    steps(2 * HZ);
    CU_ASSERT(common().phase == PHASE_WAITING && seen(0).presence == PRESENCE_AWAY);
    arrive(0);
    tell(1, COMMAND_CONNECT);
    steps(2 * HZ);
    EXPECT_INT(common().phase, PHASE_WAITING);
    tell(1, COMMAND_READY);
    step();
    EXPECT_INT(common().phase, PHASE_COUNTDOWN);
    steps(HZ);
    expect_as_it_was();
}

TEST(test_a_carrier_who_is_still_absent_drops_when_play_resumes)
{
    start_busy();
    resume(false);
    arrive(1);
    steps(6 * HZ + 1);
    expect_as_it_was();
    step();
    EXPECT_INT(own(0).flag_count, 0);
    steps(4 * HZ);
    EXPECT_INT(match_outcome(arena.match), OUTCOME_FORFEIT);
}

TEST(test_a_resume_leaves_time_to_return_where_the_rules_allow_no_reconnect)
{
    start_busy();
    arena.rules.reconnect_ms = 0;
    arena.rules.ready_timeout_ms = 20000;
    resume(false);
    steps(19 * HZ);
    arrive(0);
    arrive(1);
    steps(HZ + 1);
    expect_as_it_was();
}

TEST(test_a_resume_does_not_wait_for_one_who_was_away_already)
{
    start_busy();
    tell(1, COMMAND_DISCONNECT);
    step();
    resume(false);
    arrive(0);
    step();
    EXPECT_INT(common().phase, PHASE_COUNTDOWN);
}

TEST(test_a_hand_over_has_no_countdown_and_waits_a_second_at_most)
{
    start_busy();
    resume(true);
    step();
    arrive(0);
    arrive(1);
    step();
    expect_as_it_was();

    resume(true);
    arrive(0);
    steps(HZ);
    EXPECT_INT(common().phase, PHASE_WAITING);
    step();
    expect_as_it_was();
}

TEST(test_a_second_resume_starts_the_wait_anew_and_a_hand_over_does_not_shorten_it)
{
    start_busy();
    for (int32_t i = 0; i < 4; i++) {
        resume(false);
        steps(4 * HZ);
    }
    resume(false);
    step();
    resume(true);
    steps(3 * HZ);
    EXPECT_INT(common().phase, PHASE_WAITING);
    arrive(0);
    arrive(1);
    steps(HZ + 1);
    expect_as_it_was();
}

TEST(test_a_resume_in_a_transition_arrives_and_may_skip_world_numbers)
{
    start_busy();
    order_travel(another_map("pit", "A1a2B"));
    step();
    queue((struct command){COMMAND_RESUME, .resume = {100}});
    step();
    EXPECT_INT(match_world(arena.match), 102);
    arrive(0);
    arrive(1);
    play_on();
    EXPECT_TEXT(match_map(arena.match)->name, "pit");
}

TEST(test_a_resume_late_in_the_first_wait_does_not_cancel_the_match)
{
    draw(LANE);
    arena.rules.join_timeout_ms = 1000;
    create();
    for (int32_t slot = 0; slot < 2; slot++) {
        join(slot, slot + 1);
        tell(slot, COMMAND_CONNECT);
    }
    steps(2 * HZ);
    resume(false);
    steps(2 * HZ);
    arrive(0);
    arrive(1);
    step();
    EXPECT_INT(common().phase, PHASE_COUNTDOWN);
}
