/* Bots judge items by their steps, so these tests use items that no content has. */
#include "bots/arena.h"
#include "game/items/run_types.h"

static const char *const corridor[] = {"###########", "#A1..b..a.#", "#########.#",
                                       "#B2.......#", "###########", NULL};

/* The built-in catalog, with its items and actions replaced by one item that has up to two steps.
 */
struct design {
    struct catalog catalog;
    struct item item;
    struct event_action steps;
    struct action actions[2];
};

static struct action action_of(const char *run_type, int32_t first, int32_t second)
{
    const struct run_type *found = run_types;
    while (strcmp(found->name, run_type) != 0) found++;
    return (struct action){1, run_type, "", found, {first, second}};
}

/* How many times a bot that is given one of the item uses it, in ten seconds of fetching flags. */
static int32_t uses_of(struct action condition, struct action effect)
{
    struct arena *arena = arena_create(corridor, "{}");
    struct design design = {
        *arena->rules.catalog,
        {"novelty", "", "", ITEM_CONSUMABLE, .max_stack = 1, .event_action = 0},
        {1, "use", "", .condition_count = 1, .effect_count = 1, .conditions = {0}, .effects = {1}},
        {condition, effect},
    };
    design.catalog.items = &design.item;
    design.catalog.event_actions = &design.steps;
    design.catalog.actions = design.actions;
    arena->rules.catalog = &design.catalog;
    arena->rules.loadout[0] = (struct item_stack){0, 1};
    arena->rules.loadout_count = 1;

    arena_start(arena, "aB", 1);
    arena_run(arena, 10);
    EXPECT_INT(arena->refusals, 0);
    int32_t uses = arena->items[ITEM_USED];
    arena_destroy(arena);
    return uses;
}

TEST(test_a_bot_uses_a_new_item_if_it_helps_and_its_conditions_hold)
{
    struct action always = action_of("level", 0, LEVEL_MAX), bonus = action_of("add_score", 1, 0);
    EXPECT_INT(uses_of(always, bonus), 1);
    EXPECT_INT(uses_of(action_of("level", 5, LEVEL_MAX), bonus), 0);
    EXPECT_INT(uses_of(action_of("has_item", 0, 2), bonus), 0);
    EXPECT_INT(uses_of(action_of("has_tag", TAG_CARRYING, true), bonus), 1);
}

TEST(test_a_bot_keeps_an_item_that_would_harm_it_or_be_wasted)
{
    struct action always = action_of("level", 0, LEVEL_MAX);
    EXPECT_INT(uses_of(always, action_of("add_score", -1, 0)), 0);
    EXPECT_INT(uses_of(always, action_of("damage", 10, 0)), 0);
    EXPECT_INT(uses_of(always, action_of("add_health", 50, true)), 0);
}

TEST(test_a_wounded_bot_heals_itself)
{
    struct arena *arena =
        arena_create(ROWS("########", "#A12.aB#", "########"), "{'loadout': {'medkit': 1}}");
    arena->rules.tuning.speed_per_s = 1;
    arena->rules.tuning.immunity_ms = 0;
    arena_start(arena, "Ab", 1);
    int32_t attack = arena_own(arena, 0).abilities[0].ability;
    while (arena_own(arena, 1).health > 50 && match_tick(arena->match) < 100) {
        arena_queue(arena,
                    (struct command){COMMAND_ABILITY, 0, .ability = {attack, false, NONE, NONE}});
        arena_step(arena);
    }
    CU_ASSERT_TRUE(arena_run_until(arena, &arena->items[ITEM_USED], 1, 2));
    EXPECT_INT(arena_own(arena, 1).health, 100);
    arena_destroy(arena);
}

TEST(test_a_bot_collects_equipment_and_wears_it)
{
    struct arena *arena = arena_create(
        corridor, "{'spawners': [{'at': 'a', 'flags': {'standard': 1}, 'first_s': 600, 'max': 1},"
                  " {'at': 'b', 'items': {'boots': 1}, 'first_s': 3, 'max': 1}]}");
    arena_start(arena, "aB", 1);
    CU_ASSERT_TRUE(arena_run_until(arena, &arena->items[ITEM_EQUIPPED], 1, 8));
    EXPECT_INT(arena_own(arena, 0).equipment_count, 1);
    arena_destroy(arena);
}
