package main

import "strings"

// coldPackages hold no inner loop. Compiling them without inlining takes a tenth off the engine's download.
const coldPackages = `
	archive/... crypto/... encoding/csv encoding/json encoding/xml fmt go/... image/... log/... net/... os
	reflect regexp/... text/... time vendor/... github.com/... golang.org/... ulpscope/web/...`

// ownColdPackages are the same, below ulpscope/internal.
const ownColdPackages = `
	analysis/... export expr figure formula formula/cure formula/syntax frame job learn number pages printer program
	quant/codegen quant/color quant/packet quant/pick report scene/gltf site snapshot/recording snapshot/source
	snapshot/tune store tool`

func buildArguments(out string) []string {
	// templ imports net/http, of which the engine uses nothing; the tag leaves out its largest part.
	arguments := []string{"build", "-trimpath", "-ldflags=-s", "-tags=nethttpomithttp2", "-o", out}
	for pattern := range strings.FieldsSeq(coldPackages) {
		arguments = append(arguments, "-gcflags="+pattern+"=-l")
	}
	for pattern := range strings.FieldsSeq(ownColdPackages) {
		arguments = append(arguments, "-gcflags=ulpscope/internal/"+pattern+"=-l")
	}
	return append(arguments, "ulpscope/cmd/engine")
}
