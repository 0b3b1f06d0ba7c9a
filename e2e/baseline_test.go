package e2e

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"ulpscope/internal/testkit"
)

// firstRelease is the commit of release 1.0.0, which the server's benchmarks stand beside.
const firstRelease = "3c09f37"

// eachVersion runs a benchmark on release 1.0.0 and on this tree.
func eachVersion(b *testing.B, run func(b *testing.B, server *program)) {
	for _, version := range []struct {
		name   string
		binary func(testing.TB) string
	}{{"1.0.0", firstReleaseBinary}, {"now", binary}} {
		b.Run(version.name, func(b *testing.B) {
			run(b, serve(b, version.binary(b)))
		})
	}
}

func serve(t testing.TB, binary string) *program {
	return launch(t, exec.Command(binary, "--addr", "127.0.0.1:0", "--data", t.TempDir()))
}

func firstReleaseBinary(t testing.TB) string {
	t.Helper()
	path := filepath.Join(scratch, "ulpscope-1.0.0.exe")
	if _, err := os.Stat(path); err == nil {
		return path
	}
	const script = `git archive "$1" | tar -x -C "$2" && cd "$2" && go build -o "$3" ./cmd/web`
	build := exec.Command(testkit.Program(t, "sh"), "-c", script, "sh", firstRelease, t.TempDir(), path)
	build.Dir = testkit.Root(t)
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	return path
}

// cpuTime returns the processor time that a server has used, in all its threads. It needs Linux.
func (p *program) cpuTime(t testing.TB) time.Duration {
	t.Helper()
	threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", p.Process.Pid))
	if threads == nil {
		t.Skip("needs /proc")
	}
	var total time.Duration
	for _, thread := range threads {
		stat, _ := os.ReadFile(thread)
		running, _, _ := bytes.Cut(stat, []byte(" "))
		nanoseconds, _ := strconv.ParseInt(string(running), 10, 64)
		total += time.Duration(nanoseconds)
	}
	return total
}

// peakMiB returns the most memory that a server has held, or 0 where that cannot be told.
func (p *program) peakMiB() float64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.Process.Pid))
	_, rest, found := strings.Cut(string(status), "VmHWM:")
	if !found {
		return 0
	}
	kibibytes, _ := strconv.ParseFloat(strings.Fields(rest)[0], 64)
	return kibibytes / 1024
}
