/* A bot fetches a flag from the far end of seeded mazes whose corridors are one cell wide. */
#include <stdlib.h>

#include "base/memory.h"
#include "bots/arena.h"
#include "game/numbers.h"

struct maze {
    char cells[MAP_SIDE_MAX][MAP_SIDE_MAX + 1];
    const char *rows[MAP_SIDE_MAX + 1];
};

/* Each room opens to the north or to the west, by lot, which joins them all with no loop. The flag
 * and the bot are in opposite corners. `side` is odd. */
static struct maze *maze_create(int32_t side, uint64_t generator)
{
    struct maze *maze = memory_zeroed(1, sizeof *maze);
    for (int32_t row = 0; row < side; row++)
        maze->rows[row] = memset(maze->cells[row], CELL_WALL, side);
    for (int32_t row = 1; row < side; row += 2) {
        for (int32_t column = 1; column < side; column += 2) {
            bool opens_north = column == 1 || (row > 1 && generator_below(&generator, 2));
            maze->cells[row][column] = CELL_FLOOR;
            if (row > 1 || column > 1)
                maze->cells[row - opens_north][column - !opens_north] = CELL_FLOOR;
        }
    }
    memcpy(&maze->cells[1][side - 5], "1.A", 3);
    maze->cells[1][side - 2] = 'B';
    maze->cells[side - 2][1] = '2';
    maze->cells[side - 2][side - 2] = 'a';
    return maze;
}

static void expect_capture(int32_t side, uint64_t seed, const char *changes, int32_t tiles_per_s,
                           int32_t radius)
{
    struct maze *maze = maze_create(side, seed);
    struct arena *arena = arena_create(maze->rows, changes);
    arena->rules.tuning.speed_per_s = tiles_per_s * TILE_UNITS;
    arena->rules.tuning.player_radius = radius;
    arena_start(arena, "aB", seed);
    CU_ASSERT_TRUE(arena_run_until(arena, &arena->transfers[TRANSFER_REACH], 1, 2 * side));
    arena_destroy(arena);
    free(maze);
}

TEST(test_a_bot_solves_mazes)
{
    for (uint64_t seed = 0; seed < 10; seed++) expect_capture(31, seed, "{}", 6, 102);
}

TEST(test_it_does_so_at_any_tick_rate_speed_and_size)
{
    for (uint64_t seed = 0; seed < 3; seed++) {
        expect_capture(21, seed, "{'tick_hz': 10}", 6, 102);
        expect_capture(21, seed, "{'tick_hz': 19}", 6, 20);
        expect_capture(21, seed, "{'tick_hz': 120}", 6, 102);
        expect_capture(21, seed, "{}", 40, 102);
        expect_capture(21, seed, "{}", 6, MOTION_RADIUS_MAX);
    }
}

TEST(test_it_solves_the_largest_maze)
{
    expect_capture(MAP_SIDE_MAX - 1, 1, "{}", 6, 102);
}
