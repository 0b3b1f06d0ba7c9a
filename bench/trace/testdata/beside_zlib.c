// Prints means over a scene's packets: bytes; microseconds to encode and decode; microseconds for zlib on the XOR of
// the two snapshots, as floats and as packed bits; and zlib's bytes for the latter. zlib's stream is made only once.
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <zlib.h>

#include "state.c"

enum { LAG = 6, KEPT = LAG + 1, PACKED = STATE_ENTITIES * (3 * STATE_LANES + 1) };

static StateSnapshot snapshots[KEPT], view;
static StateBaseline sent[KEPT], received[KEPT];
static uint8_t packed[KEPT][PACKED], packet[STATE_MAX_BYTES], difference[sizeof view + PACKED], deflated[2 * sizeof difference];
static z_stream stream;

static double now(void) {
    struct timespec t;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &t);
    return t.tv_sec * 1e6 + t.tv_nsec / 1e3;
}

static double deflate_xor(const void *a, const void *b, size_t size) {
    for (size_t i = 0; i < size; i++) difference[i] = ((const uint8_t *)a)[i] ^ ((const uint8_t *)b)[i];
    double start = now();
    deflateReset(&stream);
    stream.next_in = difference;
    stream.avail_in = size;
    stream.next_out = deflated;
    stream.avail_out = sizeof deflated;
    if (deflate(&stream, Z_FINISH) != Z_STREAM_END) exit(1);
    return now() - start;
}

// Reads a tick, and returns the size of its packed form.
static size_t load(FILE *in, StateSnapshot *s, uint8_t *bits) {
    size_t at = 0;
    memset(bits, 0, PACKED);
    for (int e = 0; e < STATE_ENTITIES; e++) {
        int32_t row[1 + STATE_LANES];
        if (fread(row, sizeof row, 1, in) != 1) exit(1);
        s->present[e] = row[0] != 0;
        state_unpack(row + 1, &s->entity[e]);
        for (int i = 0; i < STATE_LANES; i++) {
            for (int bit = 0; bit < state_length(state_sizes[i] - 1); bit++, at++) bits[at / 8] |= (row[1 + i] >> bit & 1) << at % 8;
        }
    }
    return (at + 7) / 8;
}

int main(int argc, char **argv) {
    FILE *in = fopen("lanes", "rb");
    if (argc < 2 || !in || deflateInit(&stream, Z_DEFAULT_COMPRESSION) != Z_OK) return 1;
    int ticks = atoi(argv[1]);
    double sums[6] = {0};
    for (int tick = 0; tick < ticks; tick++) {
        int next = tick % KEPT, base = (tick + 1) % KEPT;
        size_t packed_size = load(in, &snapshots[next], packed[next]);
        double start = now();
        size_t size = state_encode(tick < LAG ? NULL : &sent[base], LAG, &snapshots[next], &sent[next], packet, sizeof packet);
        double middle = now();
        if (!state_decode(tick < LAG ? NULL : &received[base], LAG, packet, size, &received[next], &view)) return 1;
        if (tick < LAG) continue;
        sums[2] += now() - middle;
        sums[1] += middle - start;
        sums[0] += size;
        sums[3] += deflate_xor(&snapshots[next], &snapshots[base], sizeof view);
        sums[4] += deflate_xor(packed[next], packed[base], packed_size);
        sums[5] += stream.total_out;
    }
    for (int i = 0; i < 6; i++) printf("%f ", sums[i] / (ticks - LAG));
}
