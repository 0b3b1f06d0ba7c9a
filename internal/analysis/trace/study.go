package trace

import (
	"cmp"
	"context"
	"errors"

	"ulpscope/internal/report"
	"ulpscope/internal/show"
	"ulpscope/internal/snapshot"
	"ulpscope/internal/snapshot/recording"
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

// A ladder is the traffic of each technique.
type ladder struct {
	rungs [replay.Techniques]replay.Traffic
	whole bool // every tick was sent
}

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
		{0.25, s.openRecordings}, {0.45, s.fit}, {0.65, s.measure}, {0.75, s.climb}, {0.95, s.weighTradeoffs}, {1, s.meetBudget},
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

func (s *study) openRecordings(ctx context.Context, progress func(done float64)) error {
	var params []string
	if s.tunesHere() || !s.args.Has("test_file") {
		params = append(params, "file")
	}
	if s.args.Has("test_file") {
		params = append(params, "test_file")
	}
	var uploads []upload
	for i, param := range params {
		u, err := s.open(ctx, param, func(share float64) { progress((float64(i) + share) / float64(len(params))) })
		if err != nil {
			return err
		}
		uploads = append(uploads, u)
	}
	s.tuning, s.testing = uploads[0], uploads[len(uploads)-1]
	s.entities = cmp.Or(s.entities, max(s.tuning.Roster.Slots, s.testing.Roster.Slots))
	for _, u := range uploads {
		if int64(u.Clock.Ticks)*int64(s.entities) > recording.MaxStatuses {
			return tool.TooLarge(
				u.param,
				"%s of %s pass the limit of a billion, multiplied. Use a shorter recording, or fewer slots.",
				show.Plural(u.Clock.Ticks, "tick"),
				show.Plural(s.entities, "slot"),
			)
		}
	}
	return nil
}

// fit finds the fields if none were given, and tunes them if they have no tuning.
func (s *study) fit(ctx context.Context, progress func(done float64)) error {
	schema, err := s.chooseFields()
	if err != nil {
		return err
	}
	if s.tuningFeed, err = replay.Bind(s.tuning.Recording, schema); err != nil {
		return s.blame(s.tuning, err)
	}
	feed := s.tuningFeed
	if s.testing != s.tuning {
		if feed, err = replay.Bind(s.testing.Recording, schema); err != nil {
			return s.blame(s.testing, err)
		}
	}
	if s.tunesHere() {
		key := studyKey{tuning: s.tuning.key, schema: schema.Text(), lag: s.lag, entities: s.entities}
		model, err := models.Get(
			ctx,
			s.env,
			key,
			func() (*snapshot.Model, error) { return s.tune(ctx, s.tuningFeed, tune.Thorough, progress) },
		)
		if err != nil {
			return err
		}
		feed = feed.With(model)
	}
	s.feed = feed
	return nil
}

func (s *study) chooseFields() (schema *snapshot.Schema, err error) {
	if s.given != nil {
		for _, f := range s.given.Fields {
			t := tolerance{field: f.Name, size: f.Bound()}
			if f.Circular || f.Rotation != nil {
				t.measure = degrees
			}
			s.tolerances = append(s.tolerances, t)
		}
		return s.given, nil
	}
	if s.groups, err = tune.Groups(s.tuning.Recording); err != nil {
		return nil, s.blame(s.tuning, err)
	}
	if s.tolerances, err = assign(tool.Get[[]tolerance](s.args, "tolerances"), s.groups); err != nil {
		refusal := tool.Invalid("tolerances", "%v", err)
		refusal.Fixes = []report.Link{{Label: "Clear the tolerances", URL: s.args.With("tolerances", "")}}
		return nil, refusal
	}
	if s.tuning.key.id == tool.SampleFile {
		s.tolerances[0].measure, s.tolerances[1].measure = length, speed
	}
	return s.fields(s.tolerances)
}

// fields writes the schema for other tolerances, without tuning.
func (s *study) fields(tolerances []tolerance) (*snapshot.Schema, error) {
	if s.given != nil {
		return tune.Refit(s.feed, sizes(tolerances))
	}
	schema, err := tune.Fields(s.groups, sizes(tolerances), s.args.Float("headroom"))
	if err != nil {
		return nil, s.tooWide()
	}
	return schema, nil
}

func (s *study) tooWide() error {
	if s.given != nil {
		return tool.TooLarge(
			"fields",
			"These fields leave no room for their tuning within a schema's 16 KiB. Use shorter names, or fewer fields.",
		)
	}
	return tool.TooLarge(
		"file",
		"The recording has too many columns: a schema is limited to %d numbers an entity, and 16 KiB. Record fewer, or list those to send in fields.",
		snapshot.MaxLanes,
	)
}

func (s *study) tune(
	ctx context.Context,
	feed *replay.Feed,
	effort tune.Effort,
	progress func(done float64),
) (*snapshot.Model, error) {
	model, err := tune.Tune(ctx, feed, tune.Options{Entities: s.entities, Lag: s.lag, Effort: effort}, progress)
	if errors.Is(err, tune.ErrTooWide) {
		return nil, s.tooWide()
	}
	return model, err
}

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

func (s *study) climb(ctx context.Context, progress func(done float64)) (err error) {
	const mostValues = 4_000_000
	s.ladder, err = ladders.Get(ctx, s.env, s.key(), func() (*ladder, error) {
		course := replay.Excerpt(s.feed, s.lag, mostValues)
		rungs, err := replay.Climb(ctx, s.feed, course, progress)
		return &ladder{rungs, course.Whole}, err
	})
	return err
}

// bytesPerSecond is what one client receives, headers included.
func (s *study) bytesPerSecond(payload float64) float64 {
	return (payload + float64(s.args.Int("overhead"))) * s.args.Float("tick")
}

// totalPerSecond is for all clients. It divides last, so that a whole result is exact and meets a budget that equals it.
func (s *study) totalPerSecond() float64 {
	packets := float64(max(s.measured.Packets, 1))
	bytes := float64(s.measured.Bytes) + float64(packets*float64(s.args.Int("overhead")))
	return bytes * s.args.Float("tick") * float64(s.args.Int("clients")) / packets
}

// lineRate gives a bandwidth as links are sold.
func lineRate(bytesPerSecond float64) string {
	bits := show.Bytes(8 * bytesPerSecond)
	return bits[:len(bits)-1] + "bit/s"
}
