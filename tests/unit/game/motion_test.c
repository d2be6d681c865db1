#include "arena.h"

#include "game/world/geometry.h"

enum { RADIUS = 102, RUN = 13108, SIDE = 12 };

static struct motion run_from(const char *rows, struct point from, struct point move, int32_t ticks)
{
    draw(rows);
    struct motion_walls walls = {arena.maps[0]->cells, arena.maps[0]->width, arena.maps[0]->height};
    struct motion motion = {from.x, from.y, .radius = RADIUS, .speed = RUN};
    while (ticks-- > 0) motion_step(&motion, move.x, move.y, &walls);
    return motion;
}

TEST(test_players_run_six_tiles_a_second_at_every_tick_rate)
{
    for (int32_t tick_hz = TICK_HZ_MIN; tick_hz <= TICK_HZ_MAX; tick_hz++) {
        draw(LANE);
        arena.rules.tick_hz = tick_hz;
        start("12");
        hold(0, 1, 0, 0);
        steps(tick_hz);
        EXPECT_INT(seen(0).x, centre(9));
    }
}

TEST(test_a_flood_of_inputs_moves_no_faster)
{
    draw(LANE);
    start("12");
    for (int32_t tick = 0; tick < HZ; tick++) {
        for (int32_t i = 0; i < 5; i++) hold(0, 1000, 0, 0);
        step();
    }
    EXPECT_INT(seen(0).x, centre(9));
}

TEST(test_a_diagonal_is_no_faster_and_half_a_move_is_half_as_fast)
{
    const char *open = "....\n....\n....\n....";
    struct point from = {128, 128};
    struct motion motion = run_from(open, from, (struct point){127, 127}, 10);
    CU_ASSERT(motion.x == 128 + 361 && motion.y == motion.x);
    EXPECT_INT(run_from(open, from, (struct point){64, 0}, 10).x, 128 + 258);
}

TEST(test_a_player_stops_at_a_wall_and_slides_along_it)
{
    struct motion motion =
        run_from("....\n####", (struct point){128, 128}, (struct point){127, 127}, 10);
    CU_ASSERT(motion.x == 128 + 361 && motion.y == TILE_UNITS - RADIUS);
}

TEST(test_a_player_slips_into_a_gap_from_anywhere_in_front_of_it)
{
    const char *door = ".#.\n...\n.#.";
    for (int32_t y = RADIUS; y <= 3 * TILE_UNITS - RADIUS; y++) {
        struct motion motion = run_from(door, (struct point){128, y}, (struct point){127, 0}, 20);
        EXPECT_INT(motion.x > 2 * TILE_UNITS, y >= TILE_UNITS && y <= 2 * TILE_UNITS);
    }
}

TEST(test_no_speed_passes_through_a_wall)
{
    struct motion_walls walls = {"..#.", 4, 1};
    for (int32_t speed = 1; speed <= MOTION_SPEED_MAX; speed *= 2) {
        struct motion motion = {410, 128, .radius = RADIUS, .speed = speed,
                                .boost_percent = INT32_MAX};
        motion_step(&motion, 127, 0, &walls);
        motion_dash(&motion, 0, 0, 0, INT32_MAX, 1);
        motion_step(&motion, 0, 0, &walls);
        EXPECT_INT(motion.x, 2 * TILE_UNITS - RADIUS);
    }
}

static int32_t random_axis(uint64_t *generator)
{
    return clamp(generator_below(generator, 401) - 200, -MOTION_AXIS_MAX, MOTION_AXIS_MAX);
}

/* Random walls around an open first cell, and the same turned half way round. */
static void scatter_walls(uint64_t *generator, char *cells, char *turned)
{
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        cells[i] = i > 0 && generator_below(generator, 5) == 0 ? CELL_WALL : CELL_FLOOR;
        turned[SIDE * SIDE - 1 - i] = cells[i];
    }
}

TEST(test_a_mirrored_run_on_a_mirrored_map_is_exactly_mirrored)
{
    const int32_t far = SIDE * TILE_UNITS;
    for (uint64_t seed = 0; seed < 100; seed++) {
        uint64_t generator = seed;
        char cells[SIDE * SIDE], turned[SIDE * SIDE];
        scatter_walls(&generator, cells, turned);
        struct motion one = {128, 128, .radius = 1 + generator_below(&generator, 128),
                             .speed = 3 * RUN};
        struct motion other = {far - 128, far - 128, .radius = one.radius, .speed = one.speed};
        for (int32_t turn = 0; turn < 100; turn++) {
            int32_t x = random_axis(&generator), y = random_axis(&generator);
            if (turn % 10 == 0) {
                motion_dash(&one, 0, 0, x, 1000, 3);
                motion_dash(&other, 0, 0, x + 180, 1000, 3);
            }
            for (int32_t tick = 0; tick < 5; tick++) {
                motion_step(&one, x, y, &(struct motion_walls){cells, SIDE, SIDE});
                motion_step(&other, -x, -y, &(struct motion_walls){turned, SIDE, SIDE});
            }
        }
        CU_ASSERT(one.x == far - other.x && one.y == far - other.y);
    }
}

TEST(test_sight_is_the_same_both_ways_and_in_a_mirror)
{
    uint64_t generator = 1;
    char cells[SIDE * SIDE], turned[SIDE * SIDE];
    scatter_walls(&generator, cells, turned);
    struct map map = {"", SIDE, SIDE, cells}, mirror = {"", SIDE, SIDE, turned};
    const int32_t far = SIDE * TILE_UNITS;
    int32_t clear_count = 0, mismatches = 0;
    for (int32_t trial = 0; trial < 20000; trial++) {
        /* Half-tile steps make many lines run along borders and through corners. */
        struct point ends[2], turned_ends[2];
        bool touches_wall = false;
        for (int32_t i = 0; i < 2; i++) {
            ends[i].x = 128 * generator_below(&generator, 2 * SIDE);
            ends[i].y = 128 * generator_below(&generator, 2 * SIDE);
            turned_ends[i] = (struct point){far - ends[i].x, far - ends[i].y};
            for (int32_t corner = 0; corner < 4; corner++)
                touches_wall |= !geometry_is_floor(
                    &map, (struct point){ends[i].x - corner % 2, ends[i].y - corner / 2});
        }
        if (touches_wall) continue;
        bool clear = geometry_in_sight(&map, ends[0], ends[1]);
        clear_count += clear;
        mismatches += clear != geometry_in_sight(&map, ends[1], ends[0]);
        mismatches += clear != geometry_in_sight(&mirror, turned_ends[0], turned_ends[1]);
    }
    CU_ASSERT(clear_count > 500);
    EXPECT_INT(mismatches, 0);
}

TEST(test_there_is_no_sight_between_walls_that_meet_at_a_corner)
{
    draw(".#\n#.");
    CU_ASSERT(
        !geometry_in_sight(arena.maps[0], (struct point){128, 128}, (struct point){384, 384}));
}
