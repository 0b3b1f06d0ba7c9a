// The plain way to find a formula's worst error: every float input in turn, beside the same formula in double.
// Build it with -DNARROW=float or _Float16 and -DFORMULA(x,T)=..., in which T is the type of each value.
// Pass the range's ends.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tgmath.h>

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
        NARROW narrow = x;
        double wide = x, real = FORMULA(wide, double);
        double error = fabs((FORMULA(narrow, NARROW) - real) / real);
        if (error > worst) worst = error;
    }
    printf("%.17g\n", worst);
}
