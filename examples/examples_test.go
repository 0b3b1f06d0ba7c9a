package examples_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"ulpscope/examples"
	"ulpscope/internal/analysis/trace"
	"ulpscope/internal/report"
	"ulpscope/internal/testkit"
	"ulpscope/internal/tool"
)

// folder writes files, and returns a function that runs a program beside them.
func folder(t *testing.T, files map[string]string) (dir string, run func(name string, args ...string) string) {
	dir = t.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir, func(name string, args ...string) string {
		t.Helper()
		cmd := exec.CommandContext(t.Context(), name, args...)
		cmd.Dir = dir
		output, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%s: %v\n%s", name, err, output)
		}
		return string(output)
	}
}

func result(t *testing.T, dir, query, key string) string {
	t.Helper()
	env := tool.Env{Open: func(id string) (tool.Files, error) { return tool.Files{FS: os.DirFS(dir), Main: id}, nil }}
	r, err := trace.Trace.Compute(t.Context(), query, env)
	if err != nil {
		t.Fatal(err)
	}
	value, _ := r.Value(key)
	if lazy, ok := value.Data.(report.Lazy); ok {
		return lazy()
	}
	return fmt.Sprint(value.Data)
}

func TestLossyLinkDeliversWhatItDoesNotLose(t *testing.T) {
	gcc := testkit.Program(t, "gcc")
	_, run := folder(t, map[string]string{"state.c": result(t, "", "file=sample", "source_c"), "lossy_link.c": examples.Trace("lossy_link.c")})
	run(gcc, "-Wall", "-Wextra", "-Werror", "lossy_link.c", "-lm")
	var decoded, bytes int
	var worst float64
	output := run("./a.out")
	_, err := fmt.Sscanf(output, "%d of 600 packets decoded, %d bytes each, positions within %f", &decoded, &bytes, &worst)
	if err != nil || decoded < 510 || bytes > 100 || worst > 0.001 || worst == 0 {
		t.Errorf("%s%v", output, err)
	}
}

// This stands in for Unity with the few types that the recorder uses, in a culture that has a decimal comma.
const unityStandIn = `
using System.Reflection;
namespace UnityEngine {
    public class MonoBehaviour {}
    public struct Vector3 { public float x, y, z; }
    public struct Quaternion { public float x, y, z, w; }
    public class Transform { public Vector3 position; public Quaternion rotation = new Quaternion { z = 0.6f, w = 0.8f }; }
    public static class Application { public const string persistentDataPath = "."; }
    static class Player {
        static void Main() {
            System.Globalization.CultureInfo.CurrentCulture = new System.Globalization.CultureInfo("de-DE");
            var recorder = new TraceRecorder { bodies = new[] { new Transform(), null, new Transform() } };
            System.Action<string> call = name => typeof(TraceRecorder).GetMethod(name, BindingFlags.NonPublic | BindingFlags.Instance).Invoke(recorder, null);
            call("OnEnable");
            for (int tick = 0; tick < 20; tick++) { recorder.bodies[2].position.x += 0.25f; call("FixedUpdate"); }
            call("OnDisable");
        }
    }
}`

func TestUnityRecorderWritesWhatTraceReads(t *testing.T) {
	mcs, mono := testkit.Program(t, "mcs"), testkit.Program(t, "mono")
	dir, run := folder(t, map[string]string{"unity.cs": unityStandIn, "recorder.cs": examples.Trace("TraceRecorder.cs")})
	run(mcs, "-out:game.exe", "unity.cs", "recorder.cs")
	run(mono, "game.exe")
	schema := result(t, dir, "file=trace.csv", "schema")
	for _, want := range []string{"pos fixed min=-5 max=10 ", "rot quat-smallest-three", "entities=3"} {
		if !strings.Contains(schema, want) {
			t.Errorf("no %q in\n%s", want, schema)
		}
	}
}
