/* What the cells of tables mean, and what is said about wrong ones. */
#include "base/memory.h"
#include "content/fixture.h"
#include "content/tables/table.h"
#include "game/items/run_types.h"

#define ACTIONS "id,name,kind,run_type,parameters\n2,heal,,add_health,amount=5\n"
#define ITEMS "name,type,slot,event_action,attack,hidden_speed\n"

TEST(test_parameters_are_read_as_their_run_type_declares)
{
    struct embedded_file files[] = {
        TEXT_FILE("items.csv", "name,type\nscrap,material\nspare part,material\n"),
        TEXT_FILE("actions.csv", ACTIONS "3,pay,Effect,take_item,\"Count = 2, item=spare part\"\n"
                                         "4,light,2,5,\"buff=glow; seconds=1,5\"\n"
                                         "5,boom,,damage,amount=9 radius=0.5\n"
                                         "6,free,condition,has_tag,tag=Carrying present=no\n"),
    };
    struct rules *rules = basic_rules(load_with(files, COUNT_OF(files), NULL), "{}");
    const struct action *actions = rules->catalog->actions;
    EXPECT_INT(actions[0].arguments[1], 1); /* strict, by default */
    EXPECT_INT(actions[1].arguments[0], 1);
    EXPECT_INT(actions[1].arguments[1], 2);
    EXPECT_TEXT(actions[2].run_type->name, "add_buff");
    EXPECT_INT(actions[2].arguments[1], 1500);
    EXPECT_INT(actions[3].arguments[1], TILE_UNITS / 2);
    EXPECT_INT(actions[4].arguments[0], TAG_CARRYING);
    EXPECT_INT(actions[4].arguments[1], 0);
    rules_destroy(rules);
}

TEST(test_actions_are_named_by_name_or_by_key)
{
    struct embedded_file files[] = {
        TEXT_FILE("event_actions.csv", "id,name,condition_2,effect_1,effect_8,key\n"
                                       "7,mend,10100001,20100002.0,heal,30000007\n"),
        TEXT_FILE("items.csv", "name,type,event_action\nscrap,consumable,30000007\n"),
    };
    struct rules *rules = basic_rules(load_with(files, COUNT_OF(files), NULL), "{}");
    const struct event_action *event = &rules->catalog->event_actions[0];
    EXPECT_INT(event->condition_count, 1);
    EXPECT_INT(event->conditions[0], 0);
    EXPECT_INT(event->effect_count, 2);
    CU_ASSERT(event->effects[0] == 1 && event->effects[1] == 1);
    EXPECT_INT(rules->catalog->items[0].event_action, 0);
    rules_destroy(rules);
}

TEST(test_equipment_has_a_slot_and_two_sets_of_attributes)
{
    struct rules *rules = basic_rules(load_text("items.csv", "name,type,slot,speed,hidden_attack\n"
                                                             "skates,equipment,Feet,20,7\n"
                                                             "boots,equipment,feet,,\n"),
                                      "{}");
    const struct catalog *catalog = rules->catalog;
    EXPECT_INT(catalog->equipment_slot_count, 1);
    EXPECT_INT(catalog->items[0].visible.of[ATTRIBUTE_SPEED], 20);
    EXPECT_INT(catalog->items[0].visible.of[ATTRIBUTE_ATTACK], 0);
    EXPECT_INT(catalog->items[0].hidden.of[ATTRIBUTE_ATTACK], 7);
    EXPECT_INT(catalog->items[1].event_action, NONE);
    EXPECT_INT(catalog->items_by_name[0], 1);
    rules_destroy(rules);
}

TEST(test_each_fault_is_named_with_its_place)
{
    static const char *const cases[][3] = {
        {"flags.csv", NULL, "flags.csv: this file is missing"},
        {"flags.csv", "name,score,max_health,color\nplain,1,1,\n",
         "flags.csv:1:4: unknown column \"color\"; did you mean \"colour\"?"},
        {"flags.csv", "name,score\nplain,1\n",
         "flags.csv:1:1: the column \"max_health\" is missing"},
        {"flags.csv", "name,score,max_health\nplain,,5\n", "2:2: score: this cell is empty"},
        {"flags.csv", "name,score,max_health\nplain,1,4294967297\n",
         "2:3: max_health: 4294967297 is out of range: it must be from 1 to 1000000"},
        {"flags.csv", "name,score,max_health,colour\nplain,1,1,red\n", "\"red\" is not a colour"},
        {"buffs.csv", "name,duration_s\nglow,1\n\nglow,2\n",
         "4:1: name: duplicate name \"glow\": row 2"},
        {"buffs.csv", "name,duration_s\nglow,86401\n", "from 0.001 to 86400 seconds"},
        {"buffs.csv", "name,duration_s\n\"a\nb\",1\n", "has a line break"},
        {"actions.csv", ACTIONS "2,cure,,add_health,amount=1\n", "3:1: id: duplicate id 2: row 2"},
        {"actions.csv", ACTIONS "100000,x,,level,min=1\n", "3:1: id: 100000 is out of range"},
        {"actions.csv", ACTIONS "3,42,,level,min=1\n", "would be taken for a key"},
        {"actions.csv", ACTIONS "3,x,,add_helth,\n",
         "3:4: run_type: \"add_helth\" is unknown; did"},
        {"actions.csv", ACTIONS "3,x,effect,level,min=1\n", "the kind of \"level\" is condition"},
        {"actions.csv", ACTIONS "3,x,,has_item,item=scarp\n",
         "3:5: parameters: there is no item \"scarp\" in items.csv; did you mean \"scrap\"?"},
        {"actions.csv", ACTIONS "3,x,,has_item,count=2\n", "has_item needs item="},
        {"actions.csv", ACTIONS "3,x,,add_mana,amont=2\n", "did you mean \"amount\"?"},
        {"actions.csv", ACTIONS "3,x,,add_mana,50\n", "as in amount=50"},
        {"actions.csv", ACTIONS "3,x,,add_mana,amount=1 amount=2\n", "amount is given twice"},
        {"actions.csv", ACTIONS "3,x,,level,min=5 max=2\n", "this can never hold"},
        {"event_actions.csv", "id,name,condition_1\n1,mend,heal\n",
         "2:3: condition_1: \"heal\" is an effect, and this column takes a condition"},
        {"event_actions.csv", "id,name,Condition 9\n1,mend,strong\n", "at most 8 conditions"},
        {"event_actions.csv", "id,name,effect_1\n1,mend,20100003\n", "has the key 20100003"},
        {"event_actions.csv", "id,name,effect_1\n1,mend,2.01E+07\n", "no action \"2.01E+07\""},
        {"event_actions.csv", "id,name,key\n1,mend,30000002\n", "this row's key is 30000001"},
        {"abilities.csv", "name,kind\nattack,beam\n", "a beam needs a range"},
        {"abilities.csv", "name,kind,range,held\nhop,dash,1,yes\n", "cannot be held"},
        {"abilities.csv", "name,kind,power\nrun,boost,1001\n", "at most 1000 percent"},
        {"items.csv", ITEMS "x,equipment,,,,\n", "2:3: slot: equipment needs one"},
        {"items.csv", ITEMS "x,equipment,hand,mend,,\n",
         "2:4: event_action: unequipping cannot undo"},
        {"items.csv", ITEMS "x,equipment,hand,,,5\n", "2:6: hidden_speed: speed cannot be hidden"},
        {"items.csv", ITEMS "x,equipment,hand,,10001,\n", "from -10000 to 10000 percent"},
        {"items.csv", ITEMS "x,consumable,,,,\n", "a consumable needs one"},
        {"items.csv", ITEMS "x,material,,mend,,\n", "a material has no use of its own"},
        {"items.csv", ITEMS "x,material,,,5,\n", "2:5: attack: only equipment has one"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        EXPECT_CONTAINS(refusal_of(cases[i][0], cases[i][1]), cases[i][2]);
}

TEST(test_all_problems_come_at_once_in_order_and_without_echoes)
{
    struct embedded_file files[] = {
        TEXT_FILE("flags.csv", ""), /* the mode's use of "plain" is not a second problem */
        TEXT_FILE("buffs.csv", "duration_s,name\nsoon,\n"),
        TEXT_FILE("actions.csv", "id,name,run_type\n2,heal,cure\n"), /* nor is that of "heal" */
    };
    CU_ASSERT_PTR_NULL(load_with(files, COUNT_OF(files), NULL));
    static const char *const starts[] = {
        "actions.csv:2:3: ", "buffs.csv:2:1: ", "buffs.csv:2:2: ", "flags.csv:1:1: "};
    const char *line = reported();
    for (size_t i = 0; i < COUNT_OF(starts) && *line; i++, line = strchr(line, '\n') + 1)
        EXPECT_INT(strncmp(line, starts[i], strlen(starts[i])), 0);
    EXPECT_CONTAINS(reported(), starts[3]);
    EXPECT_TEXT(line, "");
}

TEST(test_likely_slips_are_warnings)
{
    struct embedded_file files[] = {
        TEXT_FILE("abilities.csv", "name,kind,grants,blocked_by\nhide,event,hidden,hiden\n"),
        TEXT_FILE("actions.csv", ACTIONS "3,any,,level,\n"),
        TEXT_FILE("item.csv", ""),
    };
    struct content *content = load_with(files, COUNT_OF(files), NULL);
    CU_ASSERT_PTR_NOT_NULL(content);
    EXPECT_CONTAINS(reported(), "abilities.csv:2:4: warning: no buff or ability grants the tag "
                                "\"hiden\"; did you mean \"hidden\"?");
    EXPECT_CONTAINS(reported(), "actions.csv:3:5: warning: parameters: this always holds");
    EXPECT_CONTAINS(reported(), "did you mean \"items.csv\"?");
    content_release(content);
}

/* `row` has a %d for the row's number, and may have a second. */
static const char *refusal_of_many(const char *path, const char *header, const char *row, int count)
{
    struct buffer text = {0};
    buffer_add_text(&text, header);
    for (int i = 0; i < count; i++) buffer_format(&text, row, i, i);
    const char *refusal = refusal_of(path, buffer_text(&text));
    buffer_free(&text);
    return refusal;
}

TEST(test_tags_slots_and_rows_stop_at_their_limits)
{
    const char *buffs = "name,duration_s,tags\n", *items = "name,type,slot\n";
    int spare_tags = TAGS_MAX - BUILTIN_TAG_COUNT;
    EXPECT_TEXT(refusal_of_many("buffs.csv", buffs, "b%d,1,t%d\n", spare_tags), "it was accepted");
    EXPECT_CONTAINS(refusal_of_many("buffs.csv", buffs, "b%d,1,t%d\n", spare_tags + 1),
                    "one tag too many");
    EXPECT_TEXT(refusal_of_many("items.csv", items, "i%d,equipment,s%d\n", EQUIPMENT_SLOTS_MAX),
                "it was accepted");
    EXPECT_CONTAINS(
        refusal_of_many("items.csv", items, "i%d,equipment,s%d\n", EQUIPMENT_SLOTS_MAX + 1),
        "one slot too many");
    EXPECT_TEXT(refusal_of_many("buffs.csv", buffs, "b%d,1\n", TABLE_ROWS_MAX + 1),
                "buffs.csv:100002:1: too many rows: a table may have 100000\n");
}

TEST(test_a_flood_of_problems_is_counted_not_listed)
{
    const char *refusal =
        refusal_of_many("buffs.csv", "name,duration_s\n", "b%d,never\n", ERRORS_MAX + 25);
    EXPECT_TEXT(strstr(refusal, "and 25"), "and 25 more\n");
}

TEST(test_every_table_fits_a_sheet)
{
    for (int id = 0; id < TABLE_COUNT; id++)
        CU_ASSERT(tables[id].column_count <= TABLE_COLUMNS_MAX);
}
