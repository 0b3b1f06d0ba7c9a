// Each line of input names a unit and gives its arguments. Each line of output is its answer.
UNITS
#include <stdio.h>
#include <string.h>

static uint64_t next(void) {
    unsigned long long n = 0;
    return scanf("%llu", &n) == 1 ? n : 0;
}
static float next_float(void) {
    uint32_t pattern = (uint32_t)next();
    float x;
    memcpy(&x, &pattern, sizeof x);
    return x;
}
static void show(uint64_t n) { printf(" %llu", (unsigned long long)n); }
static void show_float(float x) {
    uint32_t pattern;
    memcpy(&pattern, &x, sizeof x);
    show((pattern & 0x7FFFFFFF) > 0x7F800000 ? 0x7FC00000 : pattern);
}

GLUE

static void (*const jobs[])(void) = {JOBS};

int main(void) {
    for (unsigned job; scanf("%u", &job) == 1; puts("")) jobs[job]();
    return 0;
}
