package number

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"ulpscope/internal/testkit"
)

// Wireshark, lldb, WinDbg, Visual Studio and C# are not run: their rows follow the layouts that those programs print.
var pastedDumps = map[string][]string{
	"cdcccc3d": {
		"CD CC CC 3D", "cdcccc3d", "cd:cc:cc:3d", "CD-CC-CC-3D", `\xcd\xcc\xcc\x3d`, `"\xcd\xcc\xcc\x3d"`, "'cdcccc3d'",
		"0xcd,0xcc,0xcc,0x3d", "{cd, cc, cc, 3d}", "205, 204, 204, 61", "[205 204 204 61]", "[-51, -52, -52, 61]",
		"bytes.fromhex('cdcccc3d')", "bytes([205, 204, 204, 61])", "array([205, 204, 204,  61], dtype=uint8)",
		"array('B', [205, 204, 204, 61])", ">>> struct.pack('<f', 0.1)\nb'\\xcd\\xcc\\xcc='", "new Uint8Array([205, 204, 204, 61])",
		"new byte[] { 0xCD, 0xCC, 0xCC, 0x3D }", "byte[4] { 205, 204, 204, 61 }", "var b = new byte[4] { 205, 204, 204, 61 };",
		"{byte[4]}\r\n    [0]: 205\r\n    [1]: 204\r\n    [2]: 204\r\n    [3]: 61",
		"\t\t[0]\t205 'Í'\tunsigned char\n\t\t[1]\t204 'Ì'\tunsigned char\n\t\t[2]\t204 'Ì'\tunsigned char\n\t\t[3]\t61 '='\tunsigned char",
		"0x00eff8a4 {205 'Í', 204 'Ì', 204 'Ì', 61 '='}", "{(byte) 0xcd, (byte) 0xcc, (byte) 0xcc, 61}", "vec![205u8, 204, 204, 61]",
		"[]byte{0xcd, 0xcc, 0xcc, 0x3d}", "char peer0_0[] = { /* Packet 1 */\n0xcd, 0xcc, 0xcc, 0x3d };",
		"uint8_t b[4] = {0xcd, 0xcc, 0xcc, 0x3d};", `(char[4]) $0 = "\xcd\xcc\xcc="`,
		"(uint8_t[4]) $0 = ([0] = 0xcd, [1] = 0xcc, [2] = 0xcc, [3] = 0x3d)",
		"(lldb) memory read -c4 &f\n0x16fdff3ac: cd cc cc 3d                                      ...=",
		"dev@box:~/game$ xxd save.bin\r\n00000000: cdcc cc3d  ...=\r\ndev@box:~/game$ ",
		"0x16fdff3ac: 0x3dcccccd", "0x4030 <f>:     -51     -52     -52     61", "0x4030 <f>: -51 -52 -52 61",
		"0x00EFF8A4  cd cc cc 3d  ÍÌÌ=", "0x000000A1B2CFF8A4  3dcccccd  ÍÌÌ=", "0000   cd cc cc 3d",
	},
	"33331340": {
		"33 33 13 40", "[51, 51, 19, 64]", "0x4030 <f>:\t51\t51\t19\t64", "0x7ffc1230:     51      51      19      64",
		"0x16fdff3ac: 33 33 13 40                                      33.@", "0000000  51  51  19  64\n0000004",
	},
	"6162206364206566": {"0x00EFF8A4  61 62 20 63 64 20 65 66  ab cd ef", "6162  2063  6420  6566", "61622063  64206566"},
	"cdcccc3d0000803f000020c0db0f494061626364": {
		"0000   cd cc cc 3d 00 00 80 3f 00 00 20 c0 db 0f 49 40   ...=...?.. ...I@\n" +
			"0010   61 62 63 64                                       abcd",
		"00000000  cd cc cc 3d 00 00 80 3f  00 00 20 c0 db 0f 49 40   ...=...? .. ...I@\n" +
			"00000010  61 62 63 64                                        abcd",
		"0:000> db rsp L14\n000000a1`b2cff8a0  cd cc cc 3d 00 00 80 3f-00 00 20 c0 db 0f 49 40  ...=...?.. ...I@\n" +
			"000000a1`b2cff8b0  61 62 63 64                                      abcd",
		"0012ff00  3dcccccd 3f800000 c0200000 40490fdb\n0012ff10  64636261",
		"\t0x0000:  cdcc cc3d 0000 803f 0000 20c0 db0f 4940\n\t0x0010:  6162 6364",
		// A one-line field has joined these.
		"00000000: cdcc cc3d 0000 803f 0000 20c0 db0f 4940  ...=...?.. ...I@ 00000010: 6162 6364          abcd",
		"00000000  cd cc cc 3d 00 00 80 3f  00 00 20 c0 db 0f 49 40  |...=...?.. ...I@| 00000010  61 62 63 64    |abcd| 00000014",
	},
}

func TestPastedDumps(t *testing.T) {
	for want, texts := range pastedDumps {
		for _, text := range texts {
			if dump, err := ReadDump(text); err != nil || fmt.Sprintf("%x", dump.Bytes) != want {
				t.Errorf("%q gives %x, %v; want %s", text, dump.Bytes, err, want)
			}
		}
	}
}

func TestDumpsThatCannotBeReadWholeAreRefused(t *testing.T) {
	for text, says := range map[string]string{
		"":                                      "not a run of bytes",
		"0000803":                               "not a run of bytes",
		"00 00 8g 3f":                           "8g",
		"0x3f800000":                            "whole word",
		"[1, 2, 300, 4]":                        "300",
		"[0.5, 1.5]":                            "0.5",
		`b'\q'`:                                 "escape",
		"0x4010 <f>:\t0315\t0314":               "octal",
		"0000000 146315 036714":                 "not a byte",
		"0x4010 <f>:\t0.1\t1":                   "not an address followed by bytes",
		"0x4010:\t1\t2\t3\t4\n0x4020:\t5":       "wider than a byte",
		"0000   cd cc cc 3d\nFrame 2: 60 bytes": "Frame 2",
		"0012ff00  ?? ?? ?? ??  ????":           "not a run of bytes",
		"{0x0 <repeats 99999999999 times>}":     "64 KiB",
		"00000000  00 00\n*\nfffffff0":          "64 KiB",
		"0000   cd cc cc 3d   ...= 0004   00 00 80 3f   ...?": "own line",
	} {
		if dump, err := ReadDump(text); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("%q gives %x, %v; want a refusal that says %q", text, dump.Bytes, err, says)
		}
	}
}

func TestADoubtfulDumpSaysSo(t *testing.T) {
	for text, want := range map[string]Note{
		"[51, 51, 19, 64]":                         {Code: "ambiguous-number", New: "51 51 19 64"},
		"0 0 80 40":                                {Code: "ambiguous-number", New: "00 00 80 40"},
		"[0, 0, 128, 63]":                          {},
		"<Buffer cd cc cc 3d ... 39 more bytes>":   {Code: "bytes-missing"},
		"00000000: cdcc cc3d\n00000020: 0000 803f": {Code: "bytes-missing"},
	} {
		dump, err := ReadDump(text)
		var got Note
		if dump.Notes != nil {
			got = Note{Code: dump.Notes[0].Code, New: dump.Notes[0].New}
		}
		if err != nil || got != want {
			t.Errorf("%q: %+v, %v", text, dump.Notes, err)
		}
	}
}

// awkwardBytes mixes noise with what misleads a reader: text that looks like a dump, and runs that are abbreviated.
func awkwardBytes(rng *rand.Rand, size int) []byte {
	data := []byte{0xcd, 0xcc, 0xcc, 0x3d}
	for len(data) < size {
		phrases := []string{"ab cd ef 12 ", "dead", "  00 ", "|", "'", `"\`, "0000: ", strings.Repeat("\x00", 48)}
		data = append(data, phrases[rng.IntN(len(phrases))]...)
		for range rng.IntN(6) {
			data = append(data, byte(rng.Uint32()))
		}
	}
	data[size-1] = 0x3f // gdb leaves a string's closing zero out
	return data[:size]
}

func TestDumpsFromRealPrograms(t *testing.T) {
	if testing.Short() {
		t.Skip("runs other programs")
	}
	commands := map[string][][]string{
		"xxd":     {{}, {"-g1"}, {"-e"}, {"-a"}, {"-p"}, {"-i"}, {"-b"}, {"-u", "-c8", "-g4"}},
		"hexdump": {{}, {"-C"}, {"-Cv"}, {"-x"}},
		"od":      {{"-tx1"}, {"-Ax", "-tx1z"}, {"-An", "-tx1", "-v"}, {"-tu1"}, {"-x"}},
		"python3": {
			{"-Sc", "import sys; print(open(sys.argv[1], 'rb').read())"},
			{"-Sc", "import sys; print(bytearray(open(sys.argv[1], 'rb').read()))"},
			{"-Sc", "import sys; print(list(open(sys.argv[1], 'rb').read()))"},
		},
	}
	for name, variants := range commands {
		t.Run(name, func(t *testing.T) {
			program := testkit.Program(t, name)
			rng := rand.New(rand.NewPCG(1, 2))
			for _, size := range []int{4, 8, 21, 89, 160} {
				data := awkwardBytes(rng, size)
				file := saved(t, "data.bin", data)
				for _, flags := range variants {
					readsBack(t, printed(t, program, append(flags, file)...), data)
				}
			}
		})
	}
	data := awkwardBytes(rand.New(rand.NewPCG(3, 4)), 48)
	t.Run("node", func(t *testing.T) {
		script := `const b = require("fs").readFileSync(process.argv[1]), u = new Uint8Array(b);
			for (const form of [b, u, u.buffer, [...b], JSON.stringify(b), b.toString("hex")]) console.log(form, "\f")`
		all := printed(t, testkit.Program(t, "node"), "-e", script, saved(t, "data.bin", data))
		for text := range strings.SplitSeq(strings.TrimSuffix(all, "\f\n"), "\f") {
			readsBack(t, text, data)
		}
	})
	t.Run("gdb", func(t *testing.T) {
		list := strings.ReplaceAll(fmt.Sprintf("% #x", data), " ", ",")
		source := saved(t, "data.c", []byte("unsigned char data[] = {"+list+"};"))
		printed(t, testkit.Program(t, "gcc"), "-g", "-c", source, "-o", source+".o")
		args := []string{"-q", "-nx", "-batch", source + ".o"}
		for _, command := range []string{
			"x/48xb", "x/48db", "x/48ub", "x/48tb", "x/48cb", "x/24xh", "x/12xw", "x/6xg", "p", "p/x", "p/d", "p/u",
		} {
			args = append(args, "-ex", command+" data", "-ex", `echo \f`)
		}
		all := printed(t, testkit.Program(t, "gdb"), args...)
		for text := range strings.SplitSeq(strings.TrimSuffix(all, "\f"), "\f") {
			readsBack(t, text, data)
		}
	})
}

func saved(t *testing.T, name string, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func printed(t *testing.T, program string, args ...string) string {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), program, args...).Output()
	if err != nil {
		t.Fatalf("%s %q: %v", program, args, err)
	}
	return string(out)
}

func readsBack(t *testing.T, text string, want []byte) {
	t.Helper()
	if dump, err := ReadDump(text); err != nil || !bytes.Equal(dump.Bytes, want) || dump.Notes != nil {
		t.Errorf("%s\ngives %x, %v, %v\nwant  %x", text, dump.Bytes, dump.Notes, err, want)
	}
}

func FuzzReadDump(f *testing.F) {
	for _, texts := range pastedDumps {
		for _, text := range texts {
			f.Add(text)
		}
	}
	f.Add("0000000 0000 0000\n*\n0000010 0064\n0000011")
	f.Fuzz(func(t *testing.T, text string) {
		dump, err := ReadDump(text)
		if err != nil {
			return
		}
		again, err := ReadDump(fmt.Sprintf("% x", dump.Bytes))
		if err != nil || dump.Source == "" || !bytes.Equal(again.Bytes, dump.Bytes) {
			t.Errorf("%q gives %+v, which does not read back: %v", text, dump, err)
		}
	})
}
