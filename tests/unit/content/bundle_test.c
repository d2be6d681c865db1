/* The shipped content, and the bundles that a database keeps from release to release. */

#include <sodium.h>
#include <stdlib.h>

#include "base/file.h"
#include "base/memory.h"
#include "content/fixture.h"
#include "game/items/run_types.h"

static struct content *load_shipped(void)
{
    struct problems problems = {0};
    struct content *content = content_load_folder(NULL, NULL, &problems);
    EXPECT_TEXT(problems.count > 0 ? problems.items[0].message : "", "");
    problems_free(&problems);
    CU_ASSERT_PTR_NOT_NULL_FATAL(content);
    return content;
}

static struct content *load_bundle(const struct buffer *bundle)
{
    struct problems problems = {0};
    struct content *content = content_load_bundle(bundle->bytes, bundle->size, &problems);
    problems_free(&problems);
    CU_ASSERT_PTR_NOT_NULL_FATAL(content);
    return content;
}

TEST(test_shipped_classic_can_be_played_on_a_corridor)
{
    struct content *content = load_shipped();
    struct rules *rules = make_rules(content, "classic", "{'maps': ['duel']}");
    EXPECT_TEXT(reported(), "");
    EXPECT_TEXT(rules->races[1].map->name, "pit");
    EXPECT_TEXT(rules->catalog->items[rules->loadout[0].item].name, "medkit");
    rules_destroy(rules);
    content_release(content);
}

TEST(test_a_bundle_loads_to_the_same_bundle)
{
    struct content *content = load_shipped(), *again = load_bundle(content_bundle(content));
    EXPECT_TEXT((const char *)content_bundle(again)->bytes,
                (const char *)content_bundle(content)->bytes);
    EXPECT_TEXT(content_hash(again), content_hash(content));
    content_release(again);
    content_release(content);
}

TEST(test_content_from_a_bundle_has_the_hash_that_it_is_stored_under)
{
    struct content *content = load_shipped();
    json_t *tree = json_loads((const char *)content_bundle(content)->bytes, 0, NULL);
    char *text = json_dumps(tree, JSON_INDENT(1) | JSON_SORT_KEYS | JSON_REAL_PRECISION(15));
    struct content *again = load_bundle(&(struct buffer){(uint8_t *)text, strlen(text)});

    uint8_t digest[crypto_hash_sha256_BYTES];
    char hash[CONTENT_HASH_LENGTH + 1];
    crypto_hash_sha256(digest, (const uint8_t *)text, strlen(text));
    EXPECT_TEXT(content_hash(again), sodium_bin2hex(hash, sizeof hash, digest, sizeof digest));
    EXPECT_TEXT((const char *)content_bundle(again)->bytes,
                (const char *)content_bundle(content)->bytes);
    content_release(again);
    free(text);
    json_decref(tree);
    content_release(content);
}

TEST(test_a_different_value_gives_a_different_hash)
{
    struct content *one = load_text("buffs.csv", "name,duration_s\nglow,1.125\n");
    struct content *other = load_text("buffs.csv", "name,duration_s\nglow,1.126\n");
    struct content *again = load_bundle(content_bundle(one));
    CU_ASSERT_STRING_NOT_EQUAL(content_hash(one), content_hash(other));
    EXPECT_TEXT(content_hash(again), content_hash(one));
    content_release(one);
    content_release(other);
    content_release(again);
}

/* Journals hold these indexes. The file is as the first release wrote it: never write it anew. */
TEST(test_a_bundle_of_format_1_keeps_its_indexes_and_values)
{
    struct buffer bundle = {0};
    struct error error;
    CU_ASSERT_FATAL(file_read(TESTS_DIR "/unit/content/format_1.bundle", 1 << 20, &bundle, &error));
    struct content *content = load_bundle(&bundle);
    struct rules *rules = make_rules(content, "classic", "{}");
    const struct catalog *catalog = rules->catalog;
    EXPECT_TEXT(catalog->flag_types[2].name, "gold");
    EXPECT_TEXT(catalog->items[7].name, "scrap");
    EXPECT_INT(catalog->items[14].hidden.of[ATTRIBUTE_CRITICAL_RATE], 23);
    EXPECT_TEXT(catalog->equipment_slots[catalog->items[14].slot], "trinket");
    EXPECT_INT(catalog->items[14].slot, 3);
    EXPECT_TEXT(catalog->tags[3], "dashing");
    EXPECT_INT(catalog->abilities[0].cooldown_ms, 400);
    EXPECT_INT(catalog->event_actions[6].effects[1], 12);
    EXPECT_TEXT(catalog->actions[12].run_type->name, "give_item");
    EXPECT_INT(catalog->actions[12].arguments[0], 5);
    EXPECT_INT(rules->spawners[0].choices[1].type, 2);
    EXPECT_INT(rules->tuning.player_radius, 102);
    rules_destroy(rules);
    content_release(content);
    buffer_free(&bundle);
}

TEST(test_a_damaged_or_newer_bundle_is_refused)
{
    static const char *const cases[][2] = {
        {"{\"format\":1,\"fl", "is damaged"},
        {"{\"format\":1,\"flags\":[{},", "is damaged"},
        {"{\"format\":1,\"flags\":{}}", "is damaged"},
        {"{\"format\":1,7:1}", "is damaged"},
        {"{\"format\":1} {", "is damaged"},
        {"", "is damaged"},
        {"{}", "has format 0"},
        {"{\"format\":2,\"flags\":{}}", "has format 2"},
        {"{\"format\":2}", "has format 2, and this release reads 1 to 1"},
        {"{\"format\":1}", "there is no mode"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct problems problems = {0};
        CU_ASSERT_PTR_NULL(content_load_bundle(cases[i][0], strlen(cases[i][0]), &problems));
        EXPECT_CONTAINS(problems.items[0].message, cases[i][1]);
        problems_free(&problems);
    }
}
