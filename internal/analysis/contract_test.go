package analysis

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"

	"ulpscope/internal/draw"
	"ulpscope/internal/report"
	"ulpscope/internal/testkit"
	"ulpscope/internal/tool"
)

var identifier = regexp.MustCompile(`^[a-z][a-z0-9_]*$`)

func TestDeclarations(t *testing.T) {
	for _, each := range Tools {
		if each.Label == "" || each.Group == "" || each.Question == "" || each.Summary == "" || len(each.Examples) < 2 {
			t.Errorf("%s lacks a label, a group, a question, a summary or examples", each.Name)
		}
		for i := range each.Params {
			param := &each.Params[i]
			if !identifier.MatchString(param.Name) || slices.Contains(DoorParams, param.Name) || each.Param(param.Name) != param {
				t.Errorf("%s: %q is malformed, reserved or declared twice", each.Name, param.Name)
			}
			if param.Help == "" || param.Label == "" && param.Place&tool.Hidden == 0 {
				t.Errorf("%s: %s lacks its help or its label", each.Name, param.Name)
			}
			if param.Kind.Control == tool.Checkbox && param.Default == "true" {
				t.Errorf("%s: a form could not switch %s off", each.Name, param.Name)
			}
		}
	}
}

// Every example and symptom gives a sound report, whose link gives the same one again. A quick run tries each tool's first.
func TestExamples(t *testing.T) {
	for _, each := range Tools {
		examples := slices.Concat(each.Examples, each.Symptoms)
		if !testkit.Long {
			examples = examples[:1]
		}
		for _, example := range examples {
			t.Run(each.Name+"/"+example.Label, func(t *testing.T) {
				result := compute(t, each.Link(example.Query))
				if warning, found := result.Warning("unknown-param"); found {
					t.Error(warning)
				}
				first, err := json.Marshal(result)
				if again, _ := json.Marshal(compute(t, result.Link)); err != nil || string(again) != string(first) {
					t.Errorf("%s gives another result: %v", result.Link, err)
				}
				checkValues(t, result)
				checkSections(t, result)
				checkGlossary(t, each.Glossary, result)
			})
		}
	}
}

func TestWorkedExamplesReadAsBefore(t *testing.T) {
	for _, each := range Tools {
		t.Run(each.Name, func(t *testing.T) {
			testkit.Golden(t, "testdata/"+each.Name+".txt", compute(t, "/"+each.Name).Document(nil).Text(""))
		})
	}
}

func compute(t *testing.T, link string) *report.Report {
	t.Helper()
	args, err := ParseLink(link)
	if err != nil {
		t.Fatalf("%s: %v", link, err)
	}
	result, err := args.Tool.Compute(t.Context(), args.Query().String(), tool.Env{})
	if err != nil {
		t.Fatalf("%s: %v", link, err)
	}
	return result
}

func checkValues(t *testing.T, result *report.Report) {
	if result.Verdict == "" {
		t.Error("no verdict")
	}
	keys := map[string]bool{}
	for _, value := range result.Values {
		if value.Key != "" && (keys[value.Key] || value.Known == "" || !identifier.MatchString(value.Key)) {
			t.Errorf("%q is repeated or malformed, or does not say how it is known", value.Key)
		}
		keys[value.Key] = true
		checkLink(t, value.Link)
	}
	for _, warning := range result.Warnings {
		checkLink(t, warning.Fix.URL)
	}
}

// checkGlossary holds the reference to what the tool really gives. docs/api.md has the names that all tools share.
func checkGlossary(t *testing.T, glossary tool.Glossary, result *report.Report) {
	check := func(kind string, terms []tool.Term, name string) {
		isExplained := slices.ContainsFunc(terms, func(term tool.Term) bool { return slices.Contains(strings.Fields(term.Name), name) })
		if name != "" && !isExplained && !sharedName.MatchString(name) {
			t.Errorf("the glossary lacks the %s %s", kind, name)
		}
	}
	for _, value := range result.Values {
		check("value", glossary.Values, value.Key)
	}
	for _, table := range result.Tables() {
		check("table", glossary.Tables, table.ID)
	}
	for _, warning := range result.Warnings {
		check("warning", glossary.Warnings, warning.Code)
	}
}

var sharedName = regexp.MustCompile(`^(source_.*|ambiguous-number|suffix-ignored|unknown-param|param-ignored)$`)

func checkLink(t *testing.T, link string) {
	if strings.HasPrefix(link, "/") && !strings.HasPrefix(link, "/api/") && !strings.HasPrefix(link, "/learn") {
		if _, err := ParseLink(link); err != nil {
			t.Errorf("%s: %v", link, err)
		}
	}
}

func checkSections(t *testing.T, result *report.Report) {
	ids := map[string]bool{}
	for _, section := range result.Sections {
		if ids[section.ID] || !identifier.MatchString(strings.ReplaceAll(section.ID, "-", "_")) {
			t.Errorf("the section id %q is repeated or malformed", section.ID)
		}
		ids[section.ID] = true
		for _, block := range append(slices.Clone(section.Blocks()), report.Choices(section.Actions)) {
			switch block := block.(type) {
			case report.Choices:
				for _, link := range block {
					checkLink(t, link.URL)
				}
			case *report.Table:
				for _, row := range block.Rows {
					if checkLink(t, row.Link); len(row.Cells) != len(block.Columns) {
						t.Errorf("%s: a row has %d cells for %d columns", section.ID, len(row.Cells), len(block.Columns))
					}
				}
			case report.Figure:
				checkFigure(t, section.ID, block)
			}
		}
	}
}

func checkFigure(t *testing.T, id string, figure report.Figure) {
	if len(figure.Alt()) < 20 {
		t.Errorf("%s: the text alternative is %q", id, figure.Alt())
	}
	for _, width := range []float64{280, 358, 490, 1020} {
		c := figure.Draw(width)
		if c.Width != width || !(c.Height >= 20 && c.Height < 2000) || len(c.Shapes)+len(c.Frames) == 0 {
			t.Errorf("%s at %v px: the canvas is %v by %v with %d shapes", id, width, c.Width, c.Height, len(c.Shapes))
		}
		for _, shape := range slices.Concat(append(c.Frames, c.Shapes)...) {
			if shape.Kind == draw.Text && shape.Text != "" && !(shape.Y >= 9 && shape.Y <= c.Height) {
				t.Errorf("%s at %v px: %q is clipped", id, width, shape.Text)
			}
		}
	}
}
