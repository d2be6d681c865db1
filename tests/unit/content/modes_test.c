/* Modes, a lobby's changes to them, and maps. */
#include <pthread.h>

#include "base/memory.h"
#include "content/fixture.h"

#define FLAG_SPAWNER "{'at': 'a', 'flags': {'plain': 1}"

static struct content *small_set(void)
{
    return load_with(NULL, 0, NULL);
}

static const char *refusal_of_changes(const char *changes)
{
    struct content *content = small_set();
    struct rules *rules = make_rules(content, "basic", changes);
    rules_destroy(rules);
    content_release(content);
    return rules ? "it was accepted" : reported();
}

static const char *refusal_of_map(const char *changes, const char *json)
{
    struct rules *rules = basic_rules(small_set(), changes);
    struct map *map = make_map(rules, json);
    map_destroy(map);
    rules_destroy(rules);
    return map ? "it was accepted" : reported();
}

TEST(test_keys_that_are_left_out_have_defaults)
{
    struct rules *rules = basic_rules(small_set(), "{}");
    EXPECT_TEXT(rules->mode, "basic");
    EXPECT_INT(rules->teams, 2);
    EXPECT_INT(rules->tick_hz, 30);
    EXPECT_INT(rules->rematch_ms, NONE);
    EXPECT_INT(rules->races[0].kind, RACE_REGULAR);
    EXPECT_INT(rules->races[0].abilities.count, 1); /* attack, the one usual ability here */
    EXPECT_INT(rules->spawners[0].every_ms, NONE);
    EXPECT_INT(rules->spawners[0].max, 1);
    EXPECT_INT(rules->tuning.speed_per_s, 6 * TILE_UNITS);
    EXPECT_INT(rules->tuning.player_radius, 102);
    EXPECT_INT(rules->tuning.pickup_lockout_ms, 1500);
    rules_destroy(rules);
}

TEST(test_each_key_of_a_lobby_replaces_the_modes)
{
    struct rules *rules = basic_rules(
        small_set(), "{'tick_hz': 60.0, 'countdown_s': 0.25, 'view_radius': 7.5, 'abilities': [],"
                     " 'keep': ['buffs'], 'loadout': {'scrap': 25}, 'tuning': {'health': 7},"
                     " 'races': [{'kind': 'timed'}, {'abilities': ['attack'], 'clear_scores': true,"
                     "            'map': {'rows': ['B2a1A']}}]}");
    EXPECT_INT(rules->tick_hz, 60);
    EXPECT_INT(rules->countdown_ms, 250);
    EXPECT_INT(rules->view_radius, 1920);
    EXPECT_INT(rules->keep, KEEP_BUFFS);
    EXPECT_INT(rules->loadout[0].count, 25);
    EXPECT_INT(rules->tuning.health, 7);
    EXPECT_INT(rules->tuning.mana, 100);
    EXPECT_INT(rules->races[0].abilities.count, 0);
    CU_ASSERT_PTR_NULL(rules->races[0].map);
    EXPECT_INT(rules->races[1].abilities.count, 1);
    CU_ASSERT(rules->races[1].clear_scores);
    EXPECT_TEXT(rules->races[1].map->cells, "B2a1A");
    EXPECT_TEXT(rules->maps[0]->name, "lane");
    rules_destroy(rules);
}

TEST(test_the_order_of_weights_does_not_change_the_rules)
{
    struct content *content =
        load_text("flags.csv", "name,score,max_health\n"
                               "plain,1,1\n\"the \"\"big\"\"\",2,1\nnone,3,1\n");
    struct rules *rules = basic_rules(
        content,
        "{'spawners': [{'at': 'a', 'flags': {'none': 0, 'the \\'big\\'': 2, 'plain': 5}}]}");
    EXPECT_INT(rules->spawners[0].choice_count, 2);
    EXPECT_INT(rules->spawners[0].choices[0].weight, 5);
    EXPECT_INT(rules->spawners[0].choices[1].type, 1);
    rules_destroy(rules);
}

TEST(test_bad_rules_name_the_field_and_the_cause)
{
    static const char *const cases[][2] = {
        {"[]", "rules: must be an object, not a list"},
        {"{'tick_hertz': 9}", "rules.tick_hertz: unknown key; did you mean \"tick_hz\"?"},
        {"{'name': 'x'}", "cannot rename"},
        {"{'tick_hz': 121}", "rules.tick_hz: 121 is out of range: it must be from 10 to 120"},
        {"{'tick_hz': 30.5}", "30.5 is not a whole number"},
        {"{'tick_hz': '30'}", "must be a number, not text"},
        {"{'countdown_s': -0.0001}", "out of range"},
        {"{'countdown_s': 1e300}", "out of range"},
        {"{'team_size': 33}", "2 teams of 33 make 66 players, and a match may have 64"},
        {"{'teams': 3}", "rules.maps[0]: the map \"lane\" has no start point for team 3"},
        {"{'maps': ['lame']}", "there is no map \"lame\"; did you mean \"lane\"?"},
        {"{'maps': []}", "rules.maps: has 0 entries"},
        {"{'races': [{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{}]}", "from 1 to 16"},
        {"{'races': [{}, {'kind': 'sudden'}]}", "rules.races[1].kind: \"sudden\" is unknown; use"},
        {"{'races': [7]}", "rules.races[0]: must be an object"},
        {"{'abilities': ['attack', 'attack']}", "listed twice"},
        {"{'keep': ['flags']}", "rules.keep[0]"},
        {"{'loadout': {'scrap': 161}}", "fills 17 stacks, and an inventory has 16"},
        {"{'tuning': {'player_radius': 0.6}}", "to 0.5 tiles"},
        {"{'tuning': {'rewind_s': 0.4}}", "rules.tuning.rewind_s"},
        {"{'spawners': [{'at': 'z', 'flags': {'plain': 1}}]}", "not a letter from a to h"},
        {"{'spawners': [{'at': 'a'}]}", "needs either \"flags\" or \"items\""},
        {"{'spawners': [" FLAG_SPAWNER ", 'items': {'scrap': 1}}]}", "and not both"},
        {"{'spawners': [{'at': 'a', 'flags': {'plain': 0}}]}", "a weight above 0"},
        {"{'spawners': [{'at': 'b', 'flags': {'plain': 1}}]}", "no flag spawn point (\"b\")"},
        {"{'spawners': [" FLAG_SPAWNER ", 'max': 64}, " FLAG_SPAWNER "}]}", "adds up to 65 flags"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        EXPECT_CONTAINS(refusal_of_changes(cases[i][0]), cases[i][1]);

    struct content *content = small_set();
    CU_ASSERT_PTR_NULL(make_rules(content, "basik", "{}"));
    EXPECT_TEXT(reported(), "mode: there is no mode \"basik\"; did you mean \"basic\"?\n");
    content_release(content);
}

TEST(test_problems_in_files_have_a_line_and_a_column)
{
    const char *refusal =
        refusal_of("modes/basic.json", "{\"description\": \"\\\", [{\",\n"
                                       " \"maps\": [\"lane\"], \"races\": [{}, {\"kind\": 3}],\n"
                                       " \"spawners\": [{\"flags\": {\"plain\": 1}}]}");
    EXPECT_CONTAINS(refusal, "modes/basic.json:2:43: races[1].kind: must be text, not a number");
    EXPECT_CONTAINS(refusal, "modes/basic.json:3:15: spawners[0].at: is missing");
    EXPECT_CONTAINS(refusal_of("maps/lane.json", "{\"rows\": [\n\"A1é2B\"]}"),
                    "maps/lane.json:2:4: rows[0]: unknown character \"é\" in column 3");
    EXPECT_CONTAINS(refusal_of("maps/lane.json", "{\n\"rows\": [],\n}"),
                    "maps/lane.json:3:1: this is not valid JSON");
    EXPECT_CONTAINS(refusal_of("modes/basic.json", NULL), "there is no mode");
}

TEST(test_an_idle_spawner_only_warns)
{
    struct content *content =
        load_text("modes/basic.json", "{\"maps\": [\"lane\"], \"races\": [{}], \"spawners\": ["
                                      "{\"at\": \"a\", \"flags\": {\"plain\": 1}},"
                                      "{\"at\": \"b\", \"items\": {\"scrap\": 1}}]}");
    CU_ASSERT_PTR_NOT_NULL(content);
    EXPECT_CONTAINS(reported(), "warning: spawners[1]: the map \"lane\" has no \"b\"");
    content_release(content);
}

TEST(test_a_map_lists_its_points_by_mark_and_writes_itself_back)
{
    struct rules *rules = basic_rules(small_set(), "{}");
    struct map *map = make_map(rules, "{'name': 'two', 'rows': ['B2a1', '1#.A']}");
    char marks[8] = "";
    for (int32_t i = 0; i < map->point_count; i++) marks[i] = map->points[i].mark;
    EXPECT_TEXT(marks, "112ABa");
    CU_ASSERT(map->points[0].column == 3 && map->points[1].row == 1);

    struct buffer json = {0};
    map_write_json(map, &json);
    EXPECT_TEXT(buffer_text(&json), "{\"name\":\"two\",\"rows\":[\"B2a1\",\"1#.A\"]}");
    buffer_free(&json);
    map_destroy(map);

    map = make_map(rules, "'lane'");
    rules_destroy(rules); /* a map outlives its rules and their content */
    EXPECT_TEXT(map->cells, "A1a2B");
    map_destroy(map);
}

TEST(test_a_map_that_cannot_be_played_is_refused_with_the_reason)
{
    static const char *const cases[][2] = {
        {"5", "map: must be a map's name or a map object"},
        {"{}", "map.rows: is missing"},
        {"{'rows': ['A1a2B'], 'size': 5}", "map.size: unknown key"},
        {"{'rows': ['A1a2B', '###']}", "map.rows[1]: is 3 cells wide, but the first row is 5"},
        {"{'rows': ['A1a 2B']}", "unknown character \" \" in column 4"},
        {"{'rows': ['A1aB']}", "no start point for team 2"},
        {"{'rows': ['1a2B']}", "no goal for team 1"},
        {"{'rows': ['A1.2B']}", "no flag spawn point"},
        {"{'rows': ['A1b2B']}", "no flag spawn point (\"a\")"},
        {"{'rows': ['A#1a2B']}", "goal \"A\" at row 1, column 1 is walled off"},
        {"{'rows': ['A1a#2B']}", "start \"2\" at row 1, column 5 is walled off from every flag"},
        {"{'rows': ['A1a2B#', '#####a']}", "point \"a\" at row 2, column 6 is walled off"},
        {"{'rows': ['A1a2B#3a']}", "point \"a\" at row 1, column 8 is walled off"},
        {"{'rows': ['A1a#a2B']}", "it was accepted"},   /* a lane for each team */
        {"{'rows': ['A1a2B#3#C']}", "it was accepted"}, /* team 3 does not play */
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        EXPECT_CONTAINS(refusal_of_map("{}", cases[i][0]), cases[i][1]);
}

static const char *refusal_of_size(int width, int height, char filler)
{
    struct buffer json = {0};
    buffer_add_text(&json, "{'rows': [");
    for (int row = 0; row < height; row++) {
        buffer_add_text(&json, row > 0 ? ",'" : "'");
        for (int i = 0; i < width; i++)
            buffer_add_byte(&json, row == 0 && i < 5 ? "A1a2B"[i] : filler);
        buffer_add_byte(&json, '\'');
    }
    buffer_add_text(&json, "]}");
    const char *refusal = refusal_of_map("{}", buffer_text(&json));
    buffer_free(&json);
    return refusal;
}

TEST(test_a_map_has_a_largest_size_and_number_of_goal_cells)
{
    EXPECT_TEXT(refusal_of_size(MAP_SIDE_MAX, MAP_SIDE_MAX, '1'), "it was accepted");
    EXPECT_CONTAINS(refusal_of_size(MAP_SIDE_MAX + 1, 1, '.'), "is 257 cells wide");
    EXPECT_CONTAINS(refusal_of_size(5, MAP_SIDE_MAX + 1, '.'), "has 257 entries");
    EXPECT_TEXT(refusal_of_size(GOAL_CELLS_MAX + 3, 1, 'A'), "it was accepted");
    EXPECT_CONTAINS(refusal_of_size(GOAL_CELLS_MAX + 4, 1, 'A'), "has 65 goal cells");
}

static void *make_many_rules(void *content)
{
    for (int i = 0; i < 100; i++) {
        struct problems problems = {0};
        struct rules *rules = rules_create(content, "basic", NULL, &problems);
        problems_free(&problems);
        if (!rules) return NULL;
        rules_destroy(rules);
    }
    return content;
}

TEST(test_threads_make_rules_from_one_content)
{
    struct content *content = small_set();
    pthread_t threads[4];
    for (size_t i = 0; i < COUNT_OF(threads); i++)
        pthread_create(&threads[i], NULL, make_many_rules, content);
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        void *result;
        pthread_join(threads[i], &result);
        CU_ASSERT_PTR_NOT_NULL(result);
    }
    content_release(content);
}
