package reference

import (
	"encoding/json"
	"regexp"
	"testing"

	"ulpscope/internal/analysis"
)

func TestOpenAPIHasEveryParameterAndNoLooseReference(t *testing.T) {
	encoded, err := json.Marshal(OpenAPI())
	var api struct {
		Paths map[string]struct {
			Get struct{ Parameters []struct{ Name string } }
		}
		Components struct{ Schemas map[string]any }
	}
	if err != nil || json.Unmarshal(encoded, &api) != nil {
		t.Fatal(err)
	}
	for _, each := range analysis.Tools {
		listed := api.Paths["/api/v1/"+each.Name].Get.Parameters
		for i, param := range each.Params {
			if i >= len(listed) || listed[i].Name != param.Name {
				t.Errorf("%s lacks %s", each.Name, param.Name)
			}
		}
	}
	for _, m := range regexp.MustCompile(`#/components/schemas/(\w+)`).FindAllSubmatch(encoded, -1) {
		if api.Components.Schemas[string(m[1])] == nil {
			t.Errorf("no schema %s", m[1])
		}
	}
}
