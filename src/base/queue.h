/* A bounded first-in, first-out queue of pointers between threads. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define QUEUE_FOR_EVER INT64_MAX

struct queue *queue_create(size_t capacity);
void queue_destroy(struct queue *queue);

/* Never waits. False if the queue is full or closed, and then the item is still the caller's. */
bool queue_push(struct queue *queue, void *item);

/* Waits for an item until a monotonic deadline. NULL at the deadline, or once closed and empty. */
void *queue_pop(struct queue *queue, int64_t deadline_ns);

void queue_close(struct queue *queue);
bool queue_is_closed(struct queue *queue);
