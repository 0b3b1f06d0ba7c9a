// A sender and a receiver, over a link that loses a tenth of its datagrams and reorders the rest.
//
//     ulpscope trace --file sample --out state.c
//     cc -O2 lossy_link.c -lm && ./a.out
#include <stdio.h>
#include <stdlib.h>

#include "state.c"

enum { KEPT = 32, TICKS = 600, SLOWEST = 5 };

typedef struct {
    int tick; // a game would send 16 bits of it
    int age;  // 0 says that there is no baseline
    size_t size;
    uint8_t payload[STATE_MAX_BYTES];
} Datagram;

// The sender keeps the baselines of its latest packets, and the newest tick that was acknowledged.
static StateBaseline sent[KEPT];
static int acknowledged = -KEPT;

static void send_snapshot(int tick, const StateSnapshot *world, Datagram *d) {
    d->tick = tick;
    d->age = tick - acknowledged < KEPT ? tick - acknowledged : 0;
    const StateBaseline *base = d->age ? &sent[acknowledged % KEPT] : NULL;
    d->size = state_encode(base, d->age, world, &sent[tick % KEPT], d->payload, sizeof d->payload);
}

// The receiver keeps the baselines of what it decoded, and which tick each one is.
static StateBaseline received[KEPT];
static int held[KEPT];

// Acknowledge a packet only if this returns true.
static bool receive_snapshot(const Datagram *d, StateSnapshot *view) {
    int slot = d->tick % KEPT, base_tick = d->tick - d->age;
    if (d->age < 0 || d->age >= KEPT || base_tick < 0 || held[slot] >= d->tick) return false;
    if (d->age && held[base_tick % KEPT] != base_tick) return false;
    const StateBaseline *base = d->age ? &received[base_tick % KEPT] : NULL;
    bool decoded = state_decode(base, d->age, d->payload, d->size, &received[slot], view);
    held[slot] = decoded ? d->tick : -1;
    return decoded;
}

// The game: a quarter of the entities run in circles.
static void simulate(int tick, StateSnapshot *world) {
    for (int e = 0; e < STATE_ENTITIES; e++) {
        StateMessage *m = &world->entity[e];
        float angle = (float)e + (e % 4 == 0 ? (float)tick / 120 : 0), speed = e % 4 == 0 ? 5.0f : 0.0f;
        world->present[e] = true;
        m->pos[0] = 10 * cosf(angle);
        m->pos[1] = 10 * sinf(angle);
        m->vel[0] = -speed * sinf(angle);
        m->vel[1] = speed * cosf(angle);
        m->rot[3] = 1;
        m->health = 100;
        m->on_ground = true;
    }
}

// The tick at which something sent now arrives, or -1.
static int arrival(int tick) { return rand() % 10 == 0 ? -1 : tick + 1 + rand() % SLOWEST; }

int main(void) {
    static StateSnapshot world, view;
    static Datagram flying[TICKS];
    static int arrives[TICKS], ack_arrives[TICKS];
    long bytes = 0, decoded = 0;
    float worst = 0;
    for (int slot = 0; slot < KEPT; slot++) held[slot] = -1;

    for (int tick = 0; tick < TICKS; tick++) {
        for (int t = 0; t < tick; t++) {
            if (ack_arrives[t] == tick && t > acknowledged) acknowledged = t;
            if (arrives[t] != tick || !receive_snapshot(&flying[t], &view)) continue;
            // A game would draw view now, unless it has drawn a later tick.
            ack_arrives[t] = arrival(tick);
            decoded++;
            simulate(t, &world);
            for (int e = 0; e < STATE_ENTITIES; e++) worst = fmaxf(worst, fabsf(view.entity[e].pos[0] - world.entity[e].pos[0]));
        }
        simulate(tick, &world);
        send_snapshot(tick, &world, &flying[tick]);
        arrives[tick] = arrival(tick);
        bytes += (long)flying[tick].size;
    }
    printf("%ld of %d packets decoded, %ld bytes each, positions within %.5f\n", decoded, TICKS, bytes / TICKS, worst);
    return 0;
}
