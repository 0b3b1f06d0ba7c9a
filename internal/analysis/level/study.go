package level

import (
	"context"
	"errors"
	"io"
	"path"
	"strings"
	"sync"

	"ulpscope/internal/ieee"
	"ulpscope/internal/report"
	"ulpscope/internal/scene"
	"ulpscope/internal/scene/levelfile"
	"ulpscope/internal/scene/sample"
	"ulpscope/internal/tool"
)

// study is all that a page needs, and none of the geometry.
type study struct {
	*scene.Survey
	name   string
	family levelfile.Family
	canOBJ bool

	missing, dropped, notes []string // as in scene.Level
}

// planned is a level with its geometry, which may be far larger than the memo.
type planned struct {
	file *levelfile.File
	plan *scene.Plan
}

func filesOf(a tool.Args, env tool.Env) (tool.Files, error) {
	if a.Text("file") == tool.SampleFile {
		return tool.Files{FS: sample.Files(), Main: sample.Name}, nil
	}
	return env.File(a, "file")
}

func optionsOf(a tool.Args) scene.Options {
	return scene.Options{
		KeepStrays:  a.Text("strays") == "keep",
		SharePivots: a.Text("pivots") == "shared",
		Cluster:     int(a.Int("cluster")),
	}
}

// reading returns a function that reads the level and plans its mend, the first time that it is called.
func reading(work *scene.Work, a tool.Args, files tool.Files) func() (planned, error) {
	return sync.OnceValues(func() (level planned, err error) {
		if level.file, err = levelfile.Open(work, files.FS, files.Main); err == nil {
			level.plan, err = scene.NewPlan(work, level.file.Level, optionsOf(a))
		}
		return level, blameFile(err)
	})
}

// studyKey is all that a study depends on.
type studyKey struct {
	file, format string
	options      scene.Options
}

var studies tool.Memoized[studyKey, *study]

func newStudy(work *scene.Work, level planned, format ieee.Format) (*study, error) {
	survey, err := scene.NewSurvey(work, level.plan, rounder(format))
	if err != nil {
		return nil, err
	}
	file := level.file
	return &study{
		Survey:  survey,
		name:    path.Base(file.Name),
		family:  file.Family,
		canOBJ:  file.CanSave(levelfile.OBJ),
		missing: file.Level.Missing,
		dropped: file.Level.Dropped,
		notes:   file.Level.Notes,
	}, nil
}

// reportOn calls read only if the level's study is not in the memo.
func reportOn(ctx context.Context, work *scene.Work, a tool.Args, env tool.Env, read func() (planned, error)) (*report.Report, error) {
	format := tool.ChosenFormat(a)
	key := studyKey{file: a.Text("file"), format: format.Name, options: optionsOf(a)}
	s, err := studies.Get(ctx, env, key, func() (*study, error) {
		level, err := read()
		if err != nil {
			return nil, err
		}
		return newStudy(work, level, format)
	})
	if err != nil {
		return nil, err
	}
	p, err := newPage(a, s)
	if err != nil {
		return nil, err
	}
	return p.report(), nil
}

func run(ctx context.Context, a tool.Args, env tool.Env) (*report.Report, error) {
	files, err := filesOf(a, env)
	if err != nil {
		return nil, err
	}
	work := scene.NewWork(ctx, func(done float64) { env.Progress(done, nil) })
	return reportOn(ctx, work, a, env, reading(work, a, files))
}

func blameFile(err error) error {
	if fault, ok := errors.AsType[*scene.FileError](err); ok {
		return tool.Invalid("file", "%s", fault.Message)
	}
	return err
}

var contentTypes = map[levelfile.Family]string{levelfile.GLB: "model/gltf-binary", levelfile.OBJ: "model/obj"}

func download(ctx context.Context, a tool.Args, env tool.Env, as string) (tool.File, error) {
	files, err := filesOf(a, env)
	if err != nil {
		return tool.File{}, err
	}
	work, family := scene.NewWork(ctx, nil), levelfile.Family(as)
	read := reading(work, a, files)
	level, err := read()
	if err != nil {
		return tool.File{}, err
	}
	if !level.file.CanSave(family) {
		return tool.File{}, tool.Invalid("file", "Its meshes are compressed with Draco or meshopt, so they cannot become OBJ. "+
			"Download GLB, or export the level without compression.")
	}
	result, err := reportOn(ctx, work, a, env, read)
	name := path.Base(level.file.Name)
	return tool.File{
		Name:        strings.TrimSuffix(name, path.Ext(name)) + "-centred." + as,
		ContentType: contentTypes[family],
		Write:       func(w io.Writer) error { return blameFile(level.file.Save(work, w, level.plan, family, rootScale(a))) },
		Report:      result,
	}, err
}
