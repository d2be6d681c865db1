#include "game/items/run_types.h"

#include <stddef.h>

enum { AMOUNT_MAX = 1000000, BOUND_MAX = 1000000000, DAY_MS = 24 * 60 * 60 * 1000 };

/* clang-format off */
#define MIN            {"min", PARAMETER_NUMBER, 0, BOUND_MAX, true, 0}
#define MAX            {"max", PARAMETER_NUMBER, 0, BOUND_MAX, true, BOUND_MAX}
#define AMOUNT         {"amount", PARAMETER_NUMBER, 1, AMOUNT_MAX, false, 0}
#define SIGNED_AMOUNT  {"amount", PARAMETER_NUMBER, -AMOUNT_MAX, AMOUNT_MAX, false, 0}
#define COUNT          {"count", PARAMETER_NUMBER, 1, AMOUNT_MAX, true, 1}
#define PRESENT        {"present", PARAMETER_NUMBER, 0, 1, true, 1}
#define STRICT         {"strict", PARAMETER_NUMBER, 0, 1, true, 1}
#define RADIUS         {"radius", PARAMETER_TILES, 0, MAP_SIDE_MAX * TILE_UNITS, true, 0}
#define SECONDS        {"seconds", PARAMETER_SECONDS, 0, DAY_MS, true, 0}
#define TAG            {"tag", PARAMETER_TAG, 0, 0, false, 0}
#define ITEM           {"item", PARAMETER_ITEM, 0, 0, false, 0}
#define BUFF           {"buff", PARAMETER_BUFF, 0, 0, false, 0}
#define ABILITY        {"ability", PARAMETER_ABILITY, 0, 0, false, 0}

const struct run_type run_types[] = {
    {"level",          ACTION_CONDITION, 1, {MIN, MAX},              false, NULL, NULL},
    {"health",         ACTION_CONDITION, 2, {MIN, MAX},              false, NULL, NULL},
    {"mana",           ACTION_CONDITION, 3, {MIN, MAX},              false, NULL, NULL},
    {"carrying",       ACTION_CONDITION, 4, {MIN, MAX},              false, NULL, NULL},
    {"has_tag",        ACTION_CONDITION, 5, {TAG, PRESENT},          false, NULL, NULL},
    {"has_item",       ACTION_CONDITION, 6, {ITEM, COUNT},           false, NULL, NULL},

    {"add_health",     ACTION_EFFECT,    1, {AMOUNT, STRICT},        false, NULL, NULL},
    {"add_mana",       ACTION_EFFECT,    2, {SIGNED_AMOUNT, STRICT}, false, NULL, NULL},
    {"add_max_health", ACTION_EFFECT,    3, {SIGNED_AMOUNT},         true,  NULL, NULL},
    {"damage",         ACTION_EFFECT,    4, {AMOUNT, RADIUS},        false, NULL, NULL},
    {"add_buff",       ACTION_EFFECT,    5, {BUFF, SECONDS},         true,  NULL, NULL},
    {"remove_buff",    ACTION_EFFECT,    6, {BUFF},                  false, NULL, NULL},
    {"give_item",      ACTION_EFFECT,    7, {ITEM, COUNT},           false, NULL, NULL},
    {"take_item",      ACTION_EFFECT,    8, {ITEM, COUNT},           false, NULL, NULL},
    {"add_score",      ACTION_EFFECT,    9, {SIGNED_AMOUNT},         false, NULL, NULL},
    {"grant_ability",  ACTION_EFFECT,   10, {ABILITY},               true,  NULL, NULL},
    {"remove_ability", ACTION_EFFECT,   11, {ABILITY},               false, NULL, NULL},
};
/* clang-format on */

const int32_t run_type_count = sizeof run_types / sizeof run_types[0];
