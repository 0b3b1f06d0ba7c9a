package trace

import (
	"context"
	"errors"

	"ulpscope/internal/report"
	"ulpscope/internal/snapshot"
	"ulpscope/internal/snapshot/replay"
	"ulpscope/internal/snapshot/tune"
	"ulpscope/internal/tool"
)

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
		model, err := models.Get(ctx, s.env, key, func() (*snapshot.Model, error) {
			return s.tune(ctx, s.tuningFeed, tune.Thorough, progress)
		})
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
		"The recording has too many columns: a schema is limited to %d numbers an entity, and 16 KiB. "+
			"Record fewer, or list those to send in fields.",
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
