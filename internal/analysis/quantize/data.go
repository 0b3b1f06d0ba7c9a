package quantize

import (
	"context"
	"errors"
	"math"
	"slices"

	"ulpscope/internal/analysis/recorded"
	"ulpscope/internal/pace"
	"ulpscope/internal/quant"
	"ulpscope/internal/report"
	"ulpscope/internal/samples"
	"ulpscope/internal/table"
	"ulpscope/internal/tool"
)

var sampleParams = []tool.Param{
	{Name: "samples", Label: "Recorded values", Help: "Values from your game: a CSV or other table, JSON, a log or a printed array.",
		Kind: tool.Upload(recorded.Extensions, "use a sample")},
	{Name: "pasted", Label: "Pasted values", Help: "Recorded values as text, in any form that a file may have.",
		Kind: textArea(), Suggest: "0.5 −1.25 3", When: func(a tool.Args) bool { return !a.Has("samples") },
		ResetBy: []string{"samples"}, Place: tool.More},
	{Name: "column", Label: "Column", Help: "Its name, or its number from 1. Needed only if several hold numbers.",
		Kind: tool.Text(), When: hasRecording, ResetBy: []string{"samples"}},
	{Name: "origin", Label: "Subtract first", Suggest: "0",
		Help: "An origin to take from every recorded value while it is still a double, as your game would before encoding.",
		Kind: tool.Number(tool.Plain, tool.Between(-math.MaxFloat32, math.MaxFloat32)), When: hasRecording,
		ResetBy: []string{"samples", "column"}, Place: tool.More},
	recorded.DecimalParam("samples", "pasted"),
}

func textArea() tool.Kind {
	kind := tool.Text()
	kind.Control = tool.TextArea
	return kind
}

func hasRecording(a tool.Args) bool { return a.Has("samples") || a.Has("pasted") }

// recordingKey is all that a recording depends on.
type recordingKey struct {
	file, pasted string
	column       string
	decimal      table.Decimal
	origin       float64
}

// recording is a column of the user's file, with its values sorted.
type recording struct {
	samples.Recording
	key recordingKey
}

func (r *recording) least() float32 { return r.Values[0] }
func (r *recording) most() float32  { return r.Values[len(r.Values)-1] }

var recordings tool.Memoized[recordingKey, *recording]

// loadSamples returns nil if there is no file. While a large one is read, meanwhile is what to show.
func loadSamples(ctx context.Context, a tool.Args, env tool.Env, meanwhile func() *report.Report) (*recording, error) {
	if !hasRecording(a) {
		return nil, nil
	}
	key := recordingKey{file: a.Text("samples"), column: a.Text("column"), decimal: recorded.Decimal(a)}
	source := "samples"
	if a.Has("pasted") {
		source = "pasted"
		key.pasted = a.Text("pasted")
	}
	if a.Has("origin") {
		key.origin = a.Float("origin")
	}
	loaded, err := recordings.Get(ctx, env, key, func() (*recording, error) {
		read, err := readSamples(ctx, a, env, key, meanwhile)
		if err != nil {
			return nil, err
		}
		loaded := &recording{*read, key}
		loaded.Values, err = quant.Sorted(ctx, read.Values)
		return loaded, err
	})
	if question, ok := errors.AsType[*samples.Question](err); ok {
		refusal := tool.Invalid("column", "%s", question.Message)
		refusal.Fixes = recorded.Offers(question.Choices, columnLink(a))
		return nil, refusal
	}
	return loaded, recorded.Blame(source, err)
}

func readSamples(ctx context.Context, a tool.Args, env tool.Env, key recordingKey, meanwhile func() *report.Report) (*samples.Recording, error) {
	if key.file == tool.SampleFile {
		return samples.Mouse().Less(key.origin), nil
	}
	files := recorded.Pasted(key.pasted)
	if key.file != "" {
		var err error
		if files, err = env.File(a, "samples"); err != nil {
			return nil, err
		}
	}
	env.Progress(0, meanwhile)
	return samples.Read(ctx, files.FS, files.Main, samples.Options{
		Column:   key.column,
		Decimal:  key.decimal,
		Origin:   key.origin,
		Progress: func(share float64) { env.Progress(share, meanwhile) },
	})
}

func columnLink(a tool.Args) func(*table.Column) string {
	return func(c *table.Column) string { return a.With("column", c.Label) }
}

// misses are a codec's real errors on a recording.
type misses struct {
	codec              *quant.Codec
	worst, worstInside float64
	mean, rms, bias    float64
	clamped            int

	// A codec that does not clamp gives a value outside its range a code outside its bits.
	wrapped     int
	wireWorst   float64 // the worst error once every code is cut to the bits sent
	wireWitness float32
}

// received is the code that arrives when only the codec's bits are sent.
func received(c *quant.Codec, code int64) int64 {
	if code >= c.Lowest && code <= c.Highest {
		return code
	}
	lowest := c.Lowest
	if c.Wire.Twos {
		lowest = -1 << (c.Width - 1)
	}
	return lowest + (code-lowest)&(1<<c.Width-1)
}

func (m *misses) add(x float32) {
	c := m.codec
	miss := c.Miss(x)
	size := math.Abs(miss)
	m.worst = max(m.worst, size)
	m.mean += size
	m.rms += float64(miss * miss)
	m.bias += miss
	if c.Covers(x) {
		m.worstInside = max(m.worstInside, size)
	} else {
		m.clamped++
		if code := c.Encode(x); received(c, code) != code {
			m.wrapped++
			size = math.Abs(float64(c.Decode(received(c, code))) - float64(x))
		}
	}
	if size > m.wireWorst {
		m.wireWorst, m.wireWitness = size, x
	}
}

func measure(ctx context.Context, c *quant.Codec, values []float32) (misses, error) {
	m := misses{codec: c}
	for chunk := range slices.Chunk(values, 1<<16) {
		for _, x := range chunk {
			m.add(x)
		}
		if err := pace.Yield(ctx); err != nil {
			return m, err
		}
	}
	n := float64(len(values))
	m.mean /= n
	m.rms = math.Sqrt(m.rms / n)
	m.bias /= n
	return m, nil
}

// percentiles are the shares of the values that each trial range holds.
var percentiles = []float64{100, 99.9, 99, 95, 90}

// dataSummary is what a codec does to a recording, and what the same bits would do over other ranges.
type dataSummary struct {
	*recording
	misses
	trials []trial
}

type trial struct {
	percentile float64
	misses
}

type summaryKey struct {
	recordingKey
	codec string
}

var summaries tool.Memoized[summaryKey, dataSummary]

// summarise returns nil if there is no recording.
func summarise(ctx context.Context, env tool.Env, c *quant.Codec, r *recording) (*dataSummary, error) {
	if r == nil {
		return nil, nil
	}
	summary, err := summaries.Get(ctx, env, summaryKey{r.key, queryOf(c)}, func() (dataSummary, error) {
		own, err := measure(ctx, c, r.Values)
		if err != nil {
			return dataSummary{}, err
		}
		trials, err := r.tryPercentiles(ctx, own)
		return dataSummary{misses: own, trials: trials}, err
	})
	if err != nil {
		return nil, err
	}
	summary.recording = r // added last, so that the cache does not weigh the values again for every codec
	return &summary, nil
}

// tryPercentiles measures the same bits over narrower ranges.
func (r *recording) tryPercentiles(ctx context.Context, own misses) (trials []trial, err error) {
	c := own.codec
	for _, percentile := range percentiles {
		fitted := r.fitPercentile(c, percentile)
		if fitted == nil || len(trials) > 0 && fitted.Spec == trials[len(trials)-1].codec.Spec {
			continue
		}
		m, err := measure(ctx, fitted, r.Values)
		if err != nil {
			return nil, err
		}
		// Over the same range nothing more is clamped, so only a finer codec is worth a row.
		if fitted.Min != c.Min || fitted.Max != c.Max || m.worstInside < own.worstInside {
			trials = append(trials, trial{percentile, m})
		}
	}
	return trials, nil
}

// fitPercentile spends c's bits on the middle of the recording. A symmetric range stays symmetric.
func (r *recording) fitPercentile(c *quant.Codec, percentile float64) *quant.Codec {
	first, last := 0, len(r.Values)-1
	for dropped := range int(float64(len(r.Values)) * (100 - percentile + 1e-9) / 100) {
		if c.Min == -c.Max && -r.Values[first] > r.Values[last] || c.Min != -c.Max && dropped%2 == 1 {
			first++
		} else {
			last--
		}
	}
	span := float64(r.Values[last]) - float64(r.Values[first])
	low, high := roundOutward(r.Values[first], -1, span), roundOutward(r.Values[last], 1, span)
	if c.Min == -c.Max && low < 0 && high > 0 {
		low, high = min(low, -high), max(high, -low)
	}
	if low >= high {
		return nil
	}
	for _, fitted := range inWidth(c, low, high, c.Width) {
		if fitted != nil && !fitted.Wraps() {
			return fitted
		}
	}
	return nil
}
