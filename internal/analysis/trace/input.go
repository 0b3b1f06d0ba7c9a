package trace

import (
	"cmp"
	"context"
	"errors"
	"io/fs"

	"ulpscope/internal/analysis/recorded"
	"ulpscope/internal/show"
	"ulpscope/internal/snapshot/recording"
	"ulpscope/internal/table"
	"ulpscope/internal/tool"
)

// A recordingKey is all that decides how an upload is arranged.
type recordingKey struct {
	id      string
	seed    uint64 // of the sample
	decimal table.Decimal
	options recording.Options
}

var recordings tool.Memoized[recordingKey, *recording.Recording]

// An upload is a recording, with the parameter that named it.
type upload struct {
	*recording.Recording
	param string
	key   recordingKey
}

// open reads the recording that a parameter names.
func (s *study) open(ctx context.Context, param string, progress func(share float64)) (upload, error) {
	a := s.args
	u := upload{param: param, key: recordingKey{id: a.Text(param), decimal: recorded.Decimal(a)}}
	u.key.options = recording.Options{
		TickColumn:   a.Text("tick_column"),
		EntityColumn: a.Text("entity_column"),
		Rate:         a.Float("tick"),
		Entities:     s.entities,
	}
	if u.key.id == tool.SampleFile && param == "test_file" {
		u.key.seed = 1
	}
	var err error
	u.Recording, err = recordings.Get(ctx, s.env, u.key, func() (*recording.Recording, error) {
		t, err := s.read(ctx, u, progress)
		if err != nil {
			return nil, err
		}
		return recording.Arrange(ctx, t, u.key.options)
	})
	if err != nil {
		return u, s.blame(u, err)
	}
	if u.Clock.Rate == 0 {
		u.key.options.Rate = 0 // so that another rate finds the same tuning
	}
	if u.Clock.Ticks <= s.lag {
		return u, tool.Invalid(
			param,
			"The recording ends before any packet has a baseline: it spans %s, and lag is %d. Record for longer, or lower lag.",
			show.Plural(u.Clock.Ticks, "tick"),
			s.lag,
		)
	}
	return u, nil
}

func (s *study) read(ctx context.Context, u upload, progress func(share float64)) (*table.Table, error) {
	if u.key.id == tool.SampleFile {
		return recording.Sample(u.key.seed), nil
	}
	files, err := s.env.File(s.args, u.param)
	if err != nil {
		return nil, err
	}
	name := files.Main
	if name == "" {
		entries, _ := fs.ReadDir(files.FS, ".")
		if len(entries) != 1 || entries[0].IsDir() {
			return nil, tool.Invalid(u.param, "A recording is one file. Add it by itself, plain or in gzip.")
		}
		name = entries[0].Name()
	}
	options := u.key.options.Reading()
	options.Decimal = u.key.decimal
	options.Progress = progress
	return table.Read(ctx, files.FS, name, options)
}

// blame turns a fault in a recording into a refusal of the parameter to change.
func (s *study) blame(u upload, err error) error {
	fault, ok := errors.AsType[*recording.Error](err)
	if !ok {
		return recorded.Blame(u.param, err)
	}
	switch fault.Cause {
	case recording.TooLarge:
		return tool.TooLarge(u.param, "%v", fault)
	case recording.BadTickColumn:
		return tool.Invalid("tick_column", "%v", fault)
	case recording.BadEntityColumn:
		return tool.Invalid("entity_column", "%v", fault)
	case recording.MissingColumn:
		if s.tunesHere() && u.param == "file" {
			return tool.Invalid("fields", "%v", fault)
		}
		if s.given == nil && s.args.Text("file") == tool.SampleFile {
			return tool.Invalid("file", "The second recording lacks the columns of the sample. Add a first one to tune on.")
		}
	case recording.TooFewSlots:
		if s.given != nil && s.given.Model != nil {
			return tool.Invalid(u.param, "%v Raise entities= in the schema's @model line.", fault)
		}
		return tool.Invalid("entities", "%v Raise entities, or leave it out.", fault)
	}
	return tool.Invalid(u.param, "%v", fault)
}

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
