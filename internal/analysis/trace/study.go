package trace

import (
	"context"

	"ulpscope/internal/report"
	"ulpscope/internal/show"
	"ulpscope/internal/snapshot"
	"ulpscope/internal/snapshot/replay"
	"ulpscope/internal/snapshot/tune"
	"ulpscope/internal/tool"
)

// A study is the work behind a page. Its stages fill it in from the top, and a page can be made after any of them.
type study struct {
	args     tool.Args
	env      tool.Env
	lag      int
	entities int              // 0 until it is known
	given    *snapshot.Schema // nil if the fields come from the recording

	// The two are the same without a test_file.
	tuning, testing upload

	groups     []tune.Group // nil with a given schema
	tolerances []tolerance  // by field
	tuningFeed *replay.Feed
	feed       *replay.Feed // of the testing recording, and tuned
	measured   *replay.Measurement
	ladder     *ladder
	opened     *replay.Contents
	tradeoffs  *tradeoffs
	proposal   *proposal
	finished   bool
}

// A studyKey is all that the measurements of a schema depend on.
type studyKey struct {
	tuning, testing recordingKey
	schema          string
	lag, entities   int
}

var (
	models       tool.Memoized[studyKey, *snapshot.Model]
	measurements tool.Memoized[studyKey, *replay.Measurement]
	ladders      tool.Memoized[studyKey, *ladder]
)

func run(ctx context.Context, a tool.Args, env tool.Env) (*report.Report, error) {
	s := &study{args: a, env: env, lag: int(a.Int("lag"))}
	if err := s.takeSchema(); err != nil {
		return nil, err
	}
	if !a.Has("file") && !a.Has("test_file") {
		return codeOnly(a, s.given), nil
	}
	// Each stage ends at about this share of the time.
	stages := []struct {
		end  float64
		work func(context.Context, func(done float64)) error
	}{
		{0.25, s.openRecordings},
		{0.45, s.fit},
		{0.65, s.measure},
		{0.75, s.climb},
		{0.95, s.weighTradeoffs},
		{1, s.meetBudget},
	}
	start := 0.0
	for _, stage := range stages {
		progress := func(done float64) {
			var build func() *report.Report
			if s.testing.Recording != nil {
				build = s.report
			}
			env.Progress(start+(stage.end-start)*done, build)
		}
		progress(0)
		if err := stage.work(ctx, progress); err != nil {
			return nil, err
		}
		start = stage.end
	}
	s.finished = true
	return s.report(), nil
}

func (s *study) takeSchema() error {
	a := s.args
	if a.Has("entities") {
		s.entities = int(a.Int("entities"))
	}
	if !a.Has("fields") {
		return nil
	}
	s.given = tool.Get[*snapshot.Schema](a, "fields")
	switch model := s.given.Model; {
	case model == nil && !a.Has("file"):
		return tool.Invalid(
			"file",
			"This schema has no tuning yet, which needs a recording. Add one that has the columns in from=.",
		)
	case model != nil && s.entities != 0 && s.entities != model.Entities:
		return tool.Invalid(
			"entities",
			"The schema is tuned for %s. Leave entities out, or change it in the schema's @model line.",
			show.Plural(model.Entities, "slot"),
		)
	case model != nil:
		s.entities = model.Entities
	}
	return nil
}

func (s *study) tunesHere() bool { return s.given == nil || s.given.Model == nil }

func (s *study) key() studyKey {
	return studyKey{s.tuning.key, s.testing.key, s.feed.Schema.Text(), s.lag, s.entities}
}

func (s *study) measure(ctx context.Context, progress func(done float64)) (err error) {
	s.measured, err = measurements.Get(ctx, s.env, s.key(), func() (*replay.Measurement, error) {
		return replay.Measure(ctx, s.feed, s.lag, progress)
	})
	if err != nil || !s.args.Has("at") {
		return err
	}
	contents, err := replay.Inspect(ctx, s.feed, s.lag, s.openedTick())
	s.opened = &contents
	return err
}

func (s *study) openedTick() int { return min(int(s.args.Int("at")), s.testing.Clock.Ticks-1) }
