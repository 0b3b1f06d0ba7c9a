// The plain way to find a float formula's worst error: every input in turn, beside the same formula in double.
// Build it with -DFORMULA(x,sqrt)=... and pass the range's ends.
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(int count, char **arguments) {
    if (count != 3) return 2;
    float low = strtof(arguments[1], NULL), high = strtof(arguments[2], NULL);
    uint32_t first, last;
    memcpy(&first, &low, 4);
    memcpy(&last, &high, 4);
    double worst = 0;
    for (uint32_t bits = first; bits <= last; bits++) {
        float x;
        memcpy(&x, &bits, 4);
        double wide = x, real = FORMULA(wide, sqrt);
        double error = fabs((FORMULA(x, sqrtf) - real) / real);
        if (error > worst) worst = error;
    }
    printf("%.17g\n", worst);
}
