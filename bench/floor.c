/* The benchmark's floor: what the kernel charges for Flagrun's traffic. One thread on bare epoll
 * reads each input, and writes each player a frame of a given size at every tick, with the matches'
 * ticks spread evenly. There is no game, no encoding, no journal and no library.
 *
 * It trusts its one client, the generator, and listens on loopback alone. */
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/listener.h"
#include "base/memory.h"
#include "base/text.h"

enum {
    TICK_HZ = 30,
    MATCH_PLAYERS = 10,
    MATCHES_MAX = 10000,
    STATE_BYTES_MAX = 8192,
    EVENTS_MAX = 256,
    INPUT_HEADER_BYTES = 6, /* opcode, a length under 126, mask */
};

struct player {
    int descriptor;
    bool playing;
    uint32_t inputs;
};

struct floor {
    int poller, listener, metronome;
    struct player *players; /* match by match, in order of arrival */
    int64_t player_count, match_count, next_match;
    uint8_t frame[4 + STATE_BYTES_MAX];
    size_t header_size, frame_size;
};

static void watch(const struct floor *floor, int descriptor, void *tag)
{
    struct epoll_event event = {.events = EPOLLIN, .data.ptr = tag};
    epoll_ctl(floor->poller, EPOLL_CTL_ADD, descriptor, &event);
}

static void seat(struct floor *floor)
{
    int descriptor = accept4(floor->listener, NULL, NULL, SOCK_NONBLOCK);
    if (descriptor < 0 || floor->player_count == floor->match_count * MATCH_PLAYERS) {
        fputs("bench_floor: no room for another socket\n", stderr);
        exit(EXIT_FAILURE);
    }
    setsockopt(descriptor, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    struct player *player = &floor->players[floor->player_count++];
    player->descriptor = descriptor;
    watch(floor, descriptor, player);
}

/* The generator writes its handshake, and each input, in one piece. */
static void hear(struct player *player)
{
    static const char upgrade[] = "HTTP/1.1 101 Switching Protocols\r\n\r\n";
    static uint8_t bytes[65536];
    ssize_t size = recv(player->descriptor, bytes, sizeof bytes, 0);
    if (size <= 0) {
        close(player->descriptor);
        player->playing = false;
    } else if (!player->playing) {
        player->playing = send(player->descriptor, upgrade, sizeof upgrade - 1, MSG_NOSIGNAL) > 0;
    } else {
        for (ssize_t at = 0; at + 1 < size; at += INPUT_HEADER_BYTES + (bytes[at + 1] & 0x7f))
            player->inputs++;
    }
}

/* A state starts with the count of inputs read, which serves as its acknowledgement. */
static void tick(struct floor *floor)
{
    uint64_t beats = 0;
    if (read(floor->metronome, &beats, sizeof beats) < 0) return;
    if (beats > (uint64_t)floor->match_count) beats = floor->match_count;
    for (; beats > 0; beats--) {
        const struct player *players = &floor->players[floor->next_match * MATCH_PLAYERS];
        floor->next_match = (floor->next_match + 1) % floor->match_count;
        for (const struct player *player = players; player < players + MATCH_PLAYERS; player++) {
            if (!player->playing) continue;
            memcpy(floor->frame + floor->header_size, &player->inputs, sizeof player->inputs);
            send(player->descriptor, floor->frame, floor->frame_size, MSG_NOSIGNAL);
        }
    }
}

static void prepare_frame(struct floor *floor, int64_t size)
{
    uint8_t header[] = {0x82, size < 126 ? size : 126, size >> 8, size & 0xff};
    floor->header_size = size < 126 ? 2 : 4;
    floor->frame_size = floor->header_size + size;
    memcpy(floor->frame, header, floor->header_size);
}

static void serve(struct floor *floor)
{
    struct epoll_event events[EVENTS_MAX];
    for (;;) {
        int count = epoll_wait(floor->poller, events, EVENTS_MAX, -1);
        for (int i = 0; i < count; i++) {
            if (events[i].data.ptr == &floor->listener)
                seat(floor);
            else if (events[i].data.ptr == &floor->metronome)
                tick(floor);
            else
                hear(events[i].data.ptr);
        }
    }
}

int main(int count, char **words)
{
    static struct floor floor;
    int64_t state_bytes;
    if (count != 3 || !text_to_integer(words[1], 1, MATCHES_MAX, &floor.match_count) ||
        !text_to_integer(words[2], sizeof(uint32_t), STATE_BYTES_MAX, &state_bytes)) {
        fputs("usage: bench_floor MATCHES STATE_BYTES\n", stderr);
        return EXIT_FAILURE;
    }
    int port = 0;
    struct error error;
    floor.listener = listener_open("127.0.0.1", &port, "another run", &error);
    if (floor.listener < 0) {
        fprintf(stderr, "bench_floor: %s\n", error.text);
        return EXIT_FAILURE;
    }
    floor.players = memory_zeroed(floor.match_count * MATCH_PLAYERS, sizeof(struct player));
    prepare_frame(&floor, state_bytes);

    struct timespec beat = clock_timespec(NS_PER_S / TICK_HZ / floor.match_count);
    floor.metronome = timerfd_create(CLOCK_MONOTONIC, TFD_NONBLOCK);
    timerfd_settime(floor.metronome, 0, &(struct itimerspec){beat, beat}, NULL);
    floor.poller = epoll_create1(0);
    watch(&floor, floor.listener, &floor.listener);
    watch(&floor, floor.metronome, &floor.metronome);
    printf("ready: ws://127.0.0.1:%d\n", port);
    fflush(stdout);
    serve(&floor);
}
