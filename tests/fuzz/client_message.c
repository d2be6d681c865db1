/* Any bytes, as either kind of frame: a refusal names its cause, and a command is in range. */
#include <assert.h>

#include "base/text.h"
#include "game/world/motion.h"
#include "sync/client_message.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static const struct item items[] = {{.name = "medkit"}, {.name = "boots"}};
static const struct ability abilities[] = {{.name = "attack"}};
static const int32_t items_by_name[] = {1, 0};
static const struct catalog catalog = {
    .items = items,
    .item_count = 2,
    .items_by_name = items_by_name,
    .abilities = abilities,
    .ability_count = 1,
};

static void check_command(const struct command *command)
{
    assert(command->world >= 0 && command->seq <= INT32_MAX);
    if (command->type == COMMAND_ITEM) assert(command->item.item < catalog.item_count);
    if (command->type != COMMAND_INPUT) return;
    assert(command->input.move_x >= -MOTION_AXIS_MAX && command->input.move_x <= MOTION_AXIS_MAX);
    assert(command->input.move_y >= -MOTION_AXIS_MAX && command->input.move_y <= MOTION_AXIS_MAX);
    assert(command->input.aim >= 0 && command->input.aim < 360);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    for (int binary = 0; binary < 2; binary++) {
        struct client_message message;
        struct error error = {""};
        if (!client_message_read(bytes, size, binary, &catalog, &message, &error) ||
            message.type == CLIENT_UNKNOWN) {
            size_t length = strlen(error.text);
            assert(length > 0 && text_utf8_prefix(error.text, length) == length);
        } else if (message.type == CLIENT_COMMAND) {
            check_command(&message.command);
        }
    }
    return 0;
}
