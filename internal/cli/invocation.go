package cli

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"ulpscope/internal/export"
	"ulpscope/internal/number"
	"ulpscope/internal/reference"
	"ulpscope/internal/show"
	"ulpscope/internal/tool"
)

// invocation is a tool's command line, read.
type invocation struct {
	tool    *tool.Tool
	given   tool.Query
	files   *inputs
	output  string
	out, as string
	data    *string
	links   addresses
	budgets []budget
	strict  bool
}

func (in *invocation) flags() *flags {
	t := in.tool
	f := newFlags(t.Name, fmt.Sprintf("Usage: ulpscope %s [flags]\n\n%s With no flag it shows a worked example.", t.Name, t.Summary))
	for i, described := range reference.Describe(t).Params {
		in.paramFlags(f, &t.Params[i], described.Description())
	}
	f.StringVar(&in.output, "output", "", show.List(export.Outputs(), "or")+". Default: text, or what --out's extension says.")
	outHelp := "Write the output to this file."
	if t.Downloads != nil {
		outHelp = "Write the mended file here, as " + show.List(t.Downloads, "or") + " by its extension."
	}
	f.StringVar(&in.out, "out", "", outHelp)
	f.StringVar(&in.as, "as", "", "The one table or chart to write as csv or svg, or the type of file for --out.")
	const requireHelp = "A budget such as 'max_error<=0.12', on a value key or on TABLE.ROW.COLUMN, with <=, <, >=, > or =. " +
		"Repeatable. A miss exits 1."
	f.Func("require", requireHelp, func(text string) error {
		parsed, err := parseBudget(text)
		in.budgets = append(in.budgets, parsed)
		return err
	})
	f.BoolVar(&in.strict, "strict", false, "Exit 1 if there is any warning.")
	in.links = f.addressFlags()
	in.data = f.dataFlag()
	return f
}

// paramFlags declares a parameter's flag, and for one of several lines a second flag that reads it from a file.
func (in *invocation) paramFlags(f *flags, param *tool.Param, help string) {
	name := strings.TrimPrefix(param.Flag(), "--")
	set := func(text string) error {
		in.given = append(in.given.Without(param.Name), tool.Pair{Name: param.Name, Text: text})
		return nil
	}
	if param.Kind.Control == tool.Checkbox {
		f.BoolFunc(name, help, set)
	} else {
		f.Func(name, help, set)
	}
	f.Lookup(name).DefValue = param.Default
	f.order = append(f.order, name)
	if param.Kind.Control != tool.TextArea {
		return
	}
	f.Func(name+"-file", "Read --"+name+" from this file.", func(path string) error {
		text, err := in.files.readText(path)
		if err != nil {
			return err
		}
		return set(text)
	})
	f.order = append(f.order, name+"-file")
}

// takePath lets `ulpscope level map.obj` stand for `--file map.obj`.
func (in *invocation) takePath(plain []string) error {
	if len(plain) == 0 {
		return nil
	}
	file := slices.IndexFunc(in.tool.Params, func(p tool.Param) bool { return p.Kind.Control == tool.FileDrop })
	looksLikePath := len(plain) == 1 && filepath.Ext(plain[0]) != ""
	if !looksLikePath || file < 0 || in.given.Get(in.tool.Params[file].Name) != "" {
		const message = "%s belongs to no flag. Put quotes around a value that has spaces; `ulpscope %s --help` lists the flags."
		return fmt.Errorf(message, number.Quote(plain[0]), in.tool.Name)
	}
	in.given = in.given.With(in.tool.Params[file].Name, plain[0])
	return nil
}

// arguments lays the flags over a link's parameters.
func (in *invocation) arguments(linked tool.Query) (tool.Args, error) {
	query := linked
	for _, pair := range in.given {
		for _, rival := range in.tool.Params {
			if oneOf := in.tool.Param(pair.Name).OneOf; oneOf != "" && rival.OneOf == oneOf {
				query = query.Without(rival.Name)
			}
		}
	}
	for _, pair := range in.given {
		if in.tool.Param(pair.Name).Kind.Control == tool.FileDrop && pair.Text != "" {
			id, err := in.files.add(pair.Name, pair.Text)
			if err != nil {
				return tool.Args{}, err
			}
			pair.Text = id
		}
		query = query.With(pair.Name, pair.Text)
	}
	args, err := in.tool.Parse(query.String())
	if err != nil || in.given == nil {
		return args, err
	}
	// A flag may put some of the link out of use, as a new codec does in the form. Only unused flags deserve a warning.
	for _, pair := range linked {
		if in.tool.Param(pair.Name) != nil && !args.Applies(pair.Name) && in.given.Get(pair.Name) == "" {
			query = query.Without(pair.Name)
		}
	}
	return in.tool.Parse(query.String())
}

// destination works out the form of the output, and the type of file that the tool is to make, if any.
func (in *invocation) destination() (request export.Request, download string, err error) {
	extension := strings.ToLower(filepath.Ext(in.out))
	byExtension := export.OutputFor(extension)
	if request, err = in.links.request(); err != nil {
		return request, "", err
	}
	request.Output = cmp.Or(strings.ToLower(in.output), byExtension, "text")
	request.As = in.as
	request.Piped = in.out == ""
	if export.IsSource(byExtension) && request.Output != byExtension {
		const message = "A %s file holds source code, but --output asks for %s. Drop --output, or choose another name."
		return request, "", tool.Invalid("out", message, extension, request.Output)
	}
	if types := in.tool.Downloads; in.out != "" && types != nil && byExtension == "" {
		download = strings.ToLower(cmp.Or(in.as, strings.TrimPrefix(extension, ".")))
		request.As, request.Piped = "", true
		if !slices.Contains(types, download) {
			return request, "", tool.Invalid("out", "The name does not say which type to write. End it in .%s.", strings.Join(types, " or ."))
		}
	}
	return request, download, request.Check()
}
