// Package analysis lists the tools. Each subject has a package of its own below this one.
package analysis

import (
	"slices"
	"strings"

	"ulpscope/internal/analysis/color"
	"ulpscope/internal/analysis/drift"
	"ulpscope/internal/analysis/floats"
	"ulpscope/internal/analysis/formula"
	"ulpscope/internal/analysis/geo"
	"ulpscope/internal/analysis/level"
	"ulpscope/internal/analysis/packet"
	"ulpscope/internal/analysis/quantize"
	"ulpscope/internal/analysis/rotation"
	"ulpscope/internal/analysis/trace"
	"ulpscope/internal/analysis/world"
	"ulpscope/internal/number"
	"ulpscope/internal/show"
	"ulpscope/internal/tool"
)

// Tools is every tool, in the order of the navigation.
var Tools = slices.Concat(
	quantize.Tools, rotation.Tools, color.Tools, packet.Tools, trace.Tools,
	world.Tools, geo.Tools, drift.Tools, level.Tools,
	floats.Tools, formula.Tools,
)

// Find returns the tool with the name.
func Find(name string) (*tool.Tool, error) {
	names := make([]string, len(Tools))
	for i, candidate := range Tools {
		if candidate.Name == name {
			return candidate, nil
		}
		names[i] = candidate.Name
	}
	return nil, tool.Errorf(tool.CodeNotFound, "tool", "There is no tool called %s. Use %s.", number.Quote(name), show.List(names, "or"))
}

// DoorParams are read by the doors, so no tool may have a parameter of one of these names.
var DoorParams = []string{"output", "out", "as", "require", "strict", "data", "wait", "help", "version", "typed"}

// ParseLink reads the tool and the arguments of a page's or the API's link, from any host.
func ParseLink(link string) (tool.Args, error) { return Parse(tool.SplitLink(link)) }

// Parse reads a query, which may hold DoorParams too, for the named tool. If there is none, the Args have no Tool.
func Parse(toolName, query string) (tool.Args, error) {
	t, err := Find(toolName)
	if err != nil {
		return tool.Args{}, err
	}
	fields := slices.DeleteFunc(strings.Split(query, "&"), func(field string) bool {
		name, _, _ := strings.Cut(field, "=")
		return slices.Contains(DoorParams, name)
	})
	return t.Parse(strings.Join(fields, "&"))
}
