// Package levelfile finds the model in an upload, reads it, and saves it mended as either family of file.
package levelfile

import (
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"ulpscope/internal/scene"
	"ulpscope/internal/scene/gltf"
	"ulpscope/internal/scene/obj"
)

// Family is a kind of file, named by the extension that it is saved with.
type Family string

const (
	GLB Family = "glb"
	OBJ Family = "obj"
)

var families = map[string]Family{".glb": GLB, ".gltf": GLB, ".obj": OBJ}

// File is a model that has been read.
type File struct {
	Name   string
	Family Family
	Level  *scene.Level

	upload *scene.Upload
	gltf   *gltf.File // one of these two is set
	obj    *obj.File
}

// Open reads the model called name. Without a name, it chooses one among the files.
func Open(work *scene.Work, files fs.FS, name string) (*File, error) {
	var others []string
	if name == "" {
		models, err := findModels(files)
		if err != nil {
			return nil, err
		}
		name, others = models[0], models[1:]
	}
	f := &File{Name: name, Family: familyOf(files, name), upload: &scene.Upload{Files: files, Name: name}}
	if err := f.read(work); err != nil {
		return nil, err
	}
	if len(others) > 0 {
		f.Level.Notes = append(f.Level.Notes, fmt.Sprintf("The upload holds %d models, and this is %s. "+
			"To see another, such as %s, upload it without the rest.", 1+len(others), name, others[0]))
	}
	return f, nil
}

func (f *File) read(work *scene.Work) error {
	switch f.Family {
	case GLB:
		file, err := gltf.Read(work, f.upload)
		if err == nil {
			f.Level, f.gltf = file.Level, file
		}
		return err
	case OBJ:
		file, err := obj.Read(work, f.upload)
		if err == nil {
			f.Level, f.obj = file.Level, file
		}
		return err
	}
	return scene.Faultf("%s is not a model that Ulpscope reads. Export the level as .obj, .glb or .gltf.", f.Name)
}

// familyOf trusts a file's first bytes before its name.
func familyOf(files fs.FS, name string) Family {
	head := make([]byte, 4096)
	if file, err := files.Open(name); err == nil {
		n, _ := io.ReadFull(file, head)
		head = head[:n]
		file.Close()
	}
	family, text := families[strings.ToLower(path.Ext(name))], string(head)
	switch {
	case strings.HasPrefix(text, gltf.Magic):
		return GLB
	case family != "":
		return family
	case strings.HasPrefix(text, "{") && strings.Contains(text, `"asset"`):
		return GLB
	case strings.Count("\n"+text, "\nv ") >= 3:
		return OBJ
	}
	return ""
}

// findModels returns the models among the files: the shallowest first, then the largest.
func findModels(files fs.FS) (models []string, err error) {
	sizes := map[string]int64{}
	err = fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
			return err
		case strings.HasPrefix(entry.Name(), ".") || entry.Name() == "__MACOSX":
			if entry.IsDir() {
				return fs.SkipDir
			}
		case entry.Type().IsRegular() && families[strings.ToLower(path.Ext(name))] != "":
			info, err := entry.Info()
			if err != nil {
				return err
			}
			models = append(models, name)
			sizes[name] = info.Size()
		}
		return nil
	})
	if err != nil {
		return nil, scene.Faultf("The upload cannot be listed: %v. Zip it again.", err)
	}
	if len(models) == 0 {
		return nil, scene.Faultf("The upload holds no model. It needs a file that ends in .obj, .glb or .gltf.")
	}
	slices.SortStableFunc(models, func(a, b string) int {
		return cmp.Or(strings.Count(a, "/")-strings.Count(b, "/"), cmp.Compare(sizes[b], sizes[a]))
	})
	return models, nil
}

// CanSave reports whether the model can be saved in a family. Compressed meshes cannot become OBJ.
func (f *File) CanSave(as Family) bool {
	return as == f.Family || !slices.ContainsFunc(f.Level.Objects, func(o scene.Object) bool { return o.Mesh.Sealed })
}

// Save writes the mended model in a family that CanSave allows. To save it again, open it again.
// Unless rootScale is 1, a GLB gets a root node with that scale.
func (f *File) Save(work *scene.Work, w io.Writer, plan *scene.Plan, as Family, rootScale float64) error {
	switch {
	case as == GLB && f.gltf != nil:
		return f.gltf.Rewrite(work, w, plan, rootScale)
	case as == GLB:
		return gltf.Write(work, w, plan, f.upload, rootScale)
	case f.obj != nil:
		return f.obj.Rewrite(work, w, plan)
	}
	return obj.Write(work, w, plan)
}
