# Each line of input names a unit and gives its arguments. Each line of output is its answer.
import struct
import sys
UNITS

words = map(int, sys.stdin.read().split())
output = []

def take(): return next(words)
def take_signed(): return (take() + 2**63) % 2**64 - 2**63

# A caller's float is a double, so give one that only rounds to the float32 meant.
def take_float(): return struct.unpack("<f", struct.pack("<I", take()))[0] * (1 + 2**-30)

def show(n):
    assert isinstance(n, int)
    output.append(f" {n:d}")

def show_float(x):
    assert isinstance(x, float)
    packed = struct.pack("<f", x)
    show(0x7FC00000 if x != x else struct.unpack("<I", packed)[0] if struct.unpack("<f", packed)[0] == x else -1)

GLUE

jobs = [JOBS]
for job in words:
    jobs[job]()
    output.append("\n")
sys.stdout.write("".join(output))
