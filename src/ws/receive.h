/* What clients say: pieces become messages, which are counted, read and acted on. */
#pragma once

#include "ws/client.h"

/* For the RECEIVE callback: part or all of one frame's payload. */
void receive_piece(struct client *client, const uint8_t *bytes, size_t size);

void receive_pong(struct client *client);
