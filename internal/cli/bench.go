package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"runtime"
	"strings"
	"text/tabwriter"

	"ulpscope/internal/number"
	"ulpscope/internal/quant"
	"ulpscope/internal/quant/speed"
	"ulpscope/internal/show"
	"ulpscope/internal/tool"
)

const (
	usualCodecs = "range,affine,affine-tflite,symmetric"
	maxRuns     = 10_000
)

func bench(ctx context.Context, args []string, c console) error {
	f := newFlags("bench", "Usage: ulpscope bench [CODEC...] [flags]\n\n"+
		"Times encode and decode on this machine, for the Go that quantize hands out, and compares each codec with the first.")
	list := f.String("codecs", "", "The scalar codecs to time, separated by commas, or all. Default: "+usualCodecs)
	runs := f.Int("runs", 301, "How many times to time each. More runs tell smaller differences from noise.")
	output := f.String("output", "text", "text or json.")
	plain, helped, err := f.parse(args, c)
	if helped || err != nil {
		return err
	}
	if *runs < speed.MinRuns || *runs > maxRuns {
		return tool.Invalid("runs", "%d will not do. Use %d to %s.", *runs, speed.MinRuns, show.Count(maxRuns))
	}
	writers := map[string]func(io.Writer, int, []speed.Result) error{"text": writeTimings, "json": writeTimingsJSON}
	write, known := writers[strings.ToLower(*output)]
	if !known {
		return tool.Invalid("output", "%s is not one of the choices. Use text or json.", number.Quote(*output))
	}
	results, err := speed.Measure(ctx, chosenCodecs(*list+" "+strings.Join(plain, " ")), *runs)
	if err != nil {
		return err
	}
	return write(c.out, *runs, results)
}

func chosenCodecs(list string) (names []string) {
	for name := range strings.FieldsSeq(strings.ReplaceAll(list, ",", " ")) {
		if !strings.EqualFold(name, "all") {
			names = append(names, name)
			continue
		}
		for _, kind := range quant.Kinds {
			names = append(names, kind.Name)
		}
	}
	if names == nil {
		return chosenCodecs(usualCodecs)
	}
	return names
}

func writeTimingsJSON(out io.Writer, runs int, results []speed.Result) error {
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	return encoder.Encode(map[string]any{"go": runtime.Version(), "arch": runtime.GOARCH, "runs": runs, "codecs": results})
}

func writeTimings(out io.Writer, runs int, results []speed.Result) error {
	baseline := results[0]
	w := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	if len(results) > 1 {
		fmt.Fprintf(w, "%s\n\n", speedVerdict(results[1], baseline))
	}
	fmt.Fprintf(w, "codec\tstep\tns a value\tmiddle half of runs\tagainst %s (95%% interval)\n", baseline.Codec)
	for i, result := range results {
		for step, t := range []speed.Timing{result.Encode, result.Decode, result.Both} {
			against := ""
			if i > 0 {
				against = fmt.Sprintf("%.2f× (%.2f to %.2f), %s", t.Ratio, t.RatioLow, t.RatioHigh, speedWord(t))
			}
			heading := [...]string{result.Codec + "\tencode", "\tdecode", "\tboth"}[step]
			fmt.Fprintf(w, "%s\t%.2f\t%.2f to %.2f\t%s\n", heading, t.Median, t.Low, t.High, against)
		}
	}
	fmt.Fprintf(w, "\nMedians of %d interleaved runs, under %s on %s. A difference is noise unless its whole interval lies beyond %s.\n",
		runs, runtime.Version(), runtime.GOARCH, show.Percent(speed.Placement))
	fmt.Fprintln(w, "This is scalar Go, with the data in cache. Another compiler, or vector code, can rank them differently.")
	return w.Flush()
}

func speedWord(t speed.Timing) string {
	switch {
	case t.Noise:
		return "noise"
	case t.Ratio < 1:
		return "faster"
	}
	return "slower"
}

func speedVerdict(result, baseline speed.Result) string {
	times := fmt.Sprintf("%.2f ns against %.2f ns to encode and decode a value", result.Both.Median, baseline.Both.Median)
	if result.Both.Noise {
		return fmt.Sprintf("The difference between %s and %s is noise here: %s.", result.Codec, baseline.Codec, times)
	}
	return fmt.Sprintf("%s is %s than %s here: %s.", result.Codec, speedWord(result.Both), baseline.Codec, times)
}
